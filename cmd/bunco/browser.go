package main

import (
	"os"
	"runtime"
	"time"

	"github.com/cli/browser"
)

// openBrowser shows the site on a desktop. Anywhere else it does nothing.
func openBrowser(url string) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return
	}
	opened := make(chan struct{})
	go func() {
		defer close(opened)
		_ = browser.OpenURL(url) // the address has been printed
	}()
	select {
	case <-opened:
	case <-time.After(5 * time.Second): // xdg-open may not return until the browser is closed
	}
}
