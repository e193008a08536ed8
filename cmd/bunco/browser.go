package main

import (
	"os"
	"runtime"

	"github.com/cli/browser"
)

// openBrowser shows the site on a desktop. Anywhere else the printed address must do.
func openBrowser(url string) {
	desktop := runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
	if desktop {
		go func() { _ = browser.OpenURL(url) }()
	}
}
