// Package e2e plays the whole program in a real browser. A test starts a site,
// hands out phones, and does what people would do on them.
//
//	BUNCO_CHROMIUM     the browser to use, in place of those on PATH
//	BUNCO_SCREENSHOTS  a folder for a picture of every page that is inspected, and the PDFs
//	BUNCO_WHOLE_NIGHT  plays all 20 rounds of the online hall event, not 6 short ones
//	CI                 makes a missing browser or axe-core a failure, not a skip
package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"bunco/test/testwait"

	"github.com/chromedp/chromedp"
)

// hostName stands for a laptop on a hall's Wi-Fi. Unlike localhost it is not a
// secure context, so pages get only what they would get there.
const hostName = "hall-laptop.test"

// publicName stands for a server that guests can reach from their homes. It too is loopback.
const publicName = "bunco.example"

var errNoChromium = errors.New("no Chromium or Chrome on PATH: install one, or set BUNCO_CHROMIUM")

var (
	// The headless shell is Chromium without its windows and menus, and takes a third of the time.
	headlessShells = []string{"chromium-headless-shell", "chrome-headless-shell"}
	fullBrowsers   = []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	}
)

var stopShared = func() {}

func TestMain(m *testing.M) {
	defer func() { stopShared() }()
	m.Run()
}

var sharedChromium = sync.OnceValues(func() (ctx context.Context, err error) {
	ctx, stopShared, err = startChromium(slices.Concat(headlessShells, fullBrowsers))
	return ctx, err
})

// startChromium starts the first of the programs that is installed.
func startChromium(names []string) (context.Context, func(), error) {
	path, err := findChromium(names)
	if err != nil {
		return nil, func() {}, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+hostName+" 127.0.0.1, MAP "+publicName+" 127.0.0.1, MAP * ~NOTFOUND"),
		chromedp.Flag("ignore-certificate-errors-spki-list", testKey()),
		// As root, Chromium will not start with its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// These save starting processes and passing messages between them.
		chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("disable-software-rasterizer", true),
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("audio-buffer-size", "8192"),
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		chromedp.Flag("disable-features", "Translate,RenderDocument,BackForwardCache,SpareRendererForSitePerProcess,AudioServiceOutOfProcess"),
		// A page is gone before optimising its scripts would pay.
		chromedp.Flag("js-flags", "--no-opt --no-maglev"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	stop := func() {
		_ = chromedp.Cancel(ctx) // asks the browser to quit, since a kill may reach only the script that started it
		cancel()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		return nil, stop, fmt.Errorf("start %s: %w", path, err)
	}
	return ctx, stop, nil
}

func findChromium(names []string) (string, error) {
	if path := os.Getenv("BUNCO_CHROMIUM"); path != "" {
		return path, nil
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoChromium
}

// browser returns the one Chromium that the tests share.
func browser(t *testing.T) context.Context {
	t.Helper()
	ctx, err := sharedChromium()
	mustStart(t, err)
	return ctx
}

// fullBrowser starts a Chromium for one test, which needs what the headless shell lacks.
func fullBrowser(t *testing.T) context.Context {
	t.Helper()
	ctx, stop, err := startChromium(fullBrowsers)
	t.Cleanup(stop)
	mustStart(t, err)
	return ctx
}

func mustStart(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, errNoChromium) {
		skip(t, err.Error())
	}
	must(t, err)
}

func skip(t *testing.T, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually reports whether something came true before patience ran out.
func eventually(happened func() bool) bool {
	deadline := time.Now().Add(testwait.Limit())
	for pause := 2 * time.Millisecond; !happened(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
