package main

import (
	"context"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/mattn/go-isatty"

	"bunco/internal/lan"
	"bunco/internal/qrcode"
	"bunco/internal/server"
)

type serveCmd struct {
	Addr string `default:":2121" placeholder:"HOST:PORT" help:"Where to listen. By default, port 2121 on every network."`
	Data string `placeholder:"DIR" help:"Where events are kept. By default, your user's data folder."`
	DB   string `placeholder:"URL" help:"A PostgreSQL database to keep them in instead, as postgres://USER:PASSWORD@HOST/DATABASE."`

	internet
}

func (c serveCmd) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so a second signal ends the process at once
	dir, err := dataDir(c.Data)
	if err != nil {
		return err
	}
	config := c.config()
	config.Addr, config.DataDir, config.Database = c.Addr, dir, c.DB
	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	if url := s.HTTPS(); url != "" {
		fmt.Printf("Bunco is running at %s\nPress Ctrl+C to stop. Nothing will be lost.\n", url)
		return s.Serve(ctx)
	}
	greet(os.Stdout, s.Addr, dir, isatty.IsTerminal(os.Stdout.Fd()) && runtime.GOOS != "windows")
	if len(os.Args) == 1 {
		openBrowser(ownURL(s.Addr))
	}
	return s.Serve(ctx)
}

func dataDir(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "bunco"), nil
	}
	base, err := os.UserConfigDir()
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("cannot find your data folder, so please give one with --data: %w", err)
	}
	return filepath.Join(base, "bunco"), nil
}

func ownURL(addr netip.AddrPort) string {
	if addr.Addr().IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port())
	}
	return "http://" + addr.String()
}

func greet(w io.Writer, addr netip.AddrPort, dir string, colour bool) {
	fmt.Fprintf(w, "Bunco is running. Leave this window open while you play.\n\n")
	fmt.Fprintf(w, "  On this computer:  %s\n", ownURL(addr))
	others := lan.Addresses(addr)
	if len(others) == 0 {
		fmt.Fprintf(w, "  Phones cannot reach it: it is not listening on any Wi-Fi or other network.\n")
	} else {
		url := "http://" + others[0].String()
		fmt.Fprintf(w, "  On phones on the same Wi-Fi:  %s\n", url)
		for _, other := range others[1:] {
			fmt.Fprintf(w, "    or, if that does not open:  http://%s\n", other)
		}
		if code, err := qrcode.Text(url, colour); err == nil {
			fmt.Fprint(w, "\n", code)
		}
	}
	fmt.Fprintf(w, "\n  Events are kept in %s\n  Press Ctrl+C to stop. Nothing will be lost.\n", dir)
}
