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

	storageFlags
	onlineFlags
	upkeepFlags
}

// startedWithoutArgs reports whether the program was started as a double-click starts it.
func startedWithoutArgs() bool { return len(os.Args) == 1 }

func (c serveCmd) Run() error {
	ctx, stop := signalContext()
	defer stop()
	context.AfterFunc(ctx, stop) // so a second signal ends the process at once
	data, err := c.location()
	if err != nil {
		return err
	}
	if data.dir == "" {
		return c.serve(ctx, data, nil)
	}
	// The folder is locked before a port is chosen, or a running Bunco would be mistaken for another program.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		folder, err := server.LockFolder(data.dir)
		if err == nil {
			return errors.Join(c.serve(ctx, data, folder), folder.Unlock())
		}
		if !errors.Is(err, server.ErrFolderHeld) || !startedWithoutArgs() || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
		// After two double-clicks, the first may still be starting.
		if url := server.Announced(data.dir); url != "" {
			fmt.Printf("Bunco is already running, at %s\nYou can close this window. Leave the first one open.\n", url)
			openBrowser(url)
			return nil
		}
	}
}

// serve runs the site until ctx is done. With PostgreSQL there is no folder.
func (c serveCmd) serve(ctx context.Context, data location, folder *server.Folder) error {
	config := c.config()
	config.Addr, config.DataDir, config.Database, config.Upkeep = c.Addr, data.dir, data.database, c.upkeep()
	banner := startupBanner{data: data, colour: isatty.IsTerminal(os.Stdout.Fd()) && runtime.GOOS != "windows"}
	switch wanted := data.port(); {
	case c.Addr != "":
	case c.Domain != "":
		config.Addr = ":443"
	case c.PublicURL != "" || len(c.TrustedProxies) > 0 || data.database != "":
		config.Addr = fmt.Sprintf(":%d", wanted) // a proxy would not follow it to another port
	default:
		port := freePort(ctx, wanted)
		config.Addr = fmt.Sprintf(":%d", port)
		if port != wanted {
			banner.movedFrom = wanted
		}
	}
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	banner.addr, banner.publicURL, banner.ownHTTPS = s.Addr, cmp.Or(s.HTTPS(), config.PublicURL), s.HTTPS() != ""
	if folder != nil {
		if banner.movedFrom != 0 {
			err = data.rememberPort(s.Addr.Port())
		}
		// Neither file is needed to serve, so a failure is only logged.
		if err = errors.Join(err, folder.Announce(banner.url())); err != nil {
			config.Log.Warn("cannot note the site's address in the data folder", "error", err)
		}
	}
	tuneMemory()
	banner.write(os.Stdout)
	if startedWithoutArgs() {
		go openBrowser(banner.url())
	}
	return s.Serve(ctx)
}
