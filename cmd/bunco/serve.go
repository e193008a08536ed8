package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/mattn/go-isatty"

	"bunco/internal/server"
)

type serveCmd struct {
	Addr string `placeholder:"HOST:PORT" help:"Where to listen. By default, port 2121 on every network, or 443 with --domain."`

	storage
	internet
}

// plain reports whether the program was started as a double-click starts it.
func plain() bool { return len(os.Args) == 1 }

func (c serveCmd) Run() error {
	ctx, stop := untilStopped()
	defer stop()
	context.AfterFunc(ctx, stop) // so a second signal ends the process at once
	kept, err := c.place()
	if err != nil {
		return err
	}
	if kept.dir == "" {
		return c.serve(ctx, kept, nil)
	}
	// The folder comes before the port, or our own first server would pass for another program.
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		folder, err := server.LockFolder(kept.dir)
		if err == nil {
			return errors.Join(c.serve(ctx, kept, folder), folder.Unlock())
		}
		if !errors.Is(err, server.ErrFolderHeld) || !plain() || ctx.Err() != nil || time.Now().After(giveUp) {
			return err
		}
		// After two double-clicks, the first may still be starting.
		if url := server.Announced(kept.dir); url != "" {
			fmt.Printf("Bunco is already running, at %s\nYou can close this window. Leave the first one open.\n", url)
			openBrowser(url)
			return nil
		}
	}
}

// serve runs the site until ctx is done. With PostgreSQL there is no folder.
func (c serveCmd) serve(ctx context.Context, kept place, folder *server.Folder) error {
	config := c.config()
	config.Addr, config.DataDir, config.Database = c.Addr, kept.dir, kept.database
	hello := greeting{kept: kept, colour: isatty.IsTerminal(os.Stdout.Fd()) && runtime.GOOS != "windows"}
	switch wanted := kept.port(); {
	case c.Addr != "":
	case c.Domain != "":
		config.Addr = ":443"
	case c.PublicURL != "" || len(c.TrustedProxies) > 0 || kept.database != "":
		config.Addr = fmt.Sprintf(":%d", wanted) // a proxy would not follow it to another port
	default:
		port := freePort(ctx, wanted)
		if config.Addr = fmt.Sprintf(":%d", port); port != wanted {
			hello.movedFrom = wanted
		}
	}
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	hello.addr, hello.publicURL, hello.ownHTTPS = s.Addr, cmp.Or(s.HTTPS(), config.PublicURL), s.HTTPS() != ""
	if folder != nil {
		if hello.movedFrom != 0 {
			err = kept.rememberPort(s.Addr.Port())
		}
		// The party can go on without either.
		if err = errors.Join(err, folder.Announce(hello.url())); err != nil {
			config.Log.Warn("cannot note the site's address in the data folder", "error", err)
		}
	}
	tuneMemory()
	hello.write(os.Stdout)
	if plain() {
		go openBrowser(hello.url())
	}
	return s.Serve(ctx)
}
