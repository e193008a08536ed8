package e2e

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bunco/test/testwait"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed testdata/reader.js
var readerScript string

// A screen is a size in CSS pixels.
type screen struct{ width, height int64 }

var (
	narrowest = screen{320, 568}
	common    = screen{360, 740}
	small     = screen{375, 667}
	handheld  = screen{390, 844}
	projector = screen{1024, 768}
	smallTV   = screen{1280, 720}
	laptop    = screen{1280, 800}
	bigTV     = screen{1920, 1080}
)

// A phone is one person's browser, with its own cookies. Its methods wait for
// what they need, and fail the test if it never comes.
type phone struct {
	t      *testing.T
	ctx    context.Context
	window *window
	site   *site
	owner  string
	screen screen
	steps  int    // taps, and fields filled, so far
	motion string // the value of prefers-reduced-motion
}

// phone hands someone a new phone. Any script error or CSP violation on it fails the test.
func (s *site) phone(owner string) *phone {
	s.t.Helper()
	w := takeWindow(s.t)
	ctx, cancel := context.WithCancel(w.ctx)
	// Drawing tumbling dice without a GPU would take most of a test's time.
	p := &phone{t: s.t, ctx: ctx, window: w, site: s, owner: owner, motion: "reduce"}
	messages, quiet := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(quiet)
		for m, err := range messages {
			if err != nil {
				return
			}
			if strings.Contains(m.String(), "too old for the scripts") {
				continue
			}
			// Refusals and lost connections are logged as errors too, and are no fault.
			if m.IsException() || m.Type == chromedp.ConsoleError && m.Source != "network" {
				s.t.Errorf("on %s’s phone, at %s:%d: %s", owner, m.URL, m.Line+1, m)
			}
		}
	}()
	s.t.Cleanup(func() {
		cancel()
		<-quiet
		w.release(s.t)
	})
	p.resize(handheld)
	p.prefer("light")
	return p
}

// preload runs a script in every page from now on, before the page's own.
func (p *phone) preload(script string) {
	p.t.Helper()
	p.window.altered = true
	command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// laptop is a phone with a laptop's screen.
func (s *site) laptop(owner string) *phone {
	s.t.Helper()
	p := s.phone(owner)
	p.resize(laptop)
	return p
}

func attempt[T any](p *phone, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, testwait.Limit())
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](p *phone, action chromedp.Action[T]) T {
	p.t.Helper()
	v, err := attempt(p, action)
	if err != nil {
		p.t.Fatalf("on %s’s phone: %v", p.owner, err)
	}
	return v
}

func command[P, R any](p *phone, c cdp.Command[P, R], params P) R {
	p.t.Helper()
	return run(p, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, c, params) })
}

func evaluate[T any](p *phone, script string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// ask calls a function of reader.js. Between two pages the answer is the zero value.
func ask[T any](p *phone, function string, args ...any) T {
	v, _ := attempt(p, chromedp.Evaluate[T](fmt.Sprintf("reader.%s(...%s ?? [])", function, encode(p.t, args))))
	return v
}

// waitTo waits for something, and says what the page shows if it does not happen.
func (p *phone) waitTo(what string, happened func() bool) {
	p.t.Helper()
	if !eventually(happened) {
		p.screenshot("failed-" + p.owner)
		p.t.Fatalf("%s waited in vain to %s. The page at %s says:\n%s", p.owner, what, p.address(), p.text())
	}
}

// open goes to a link, or to a path on the site.
func (p *phone) open(link string) *phone {
	p.t.Helper()
	if strings.HasPrefix(link, "/") {
		link = p.site.url + link
	}
	if fault := command(p, page.Navigate, page.NavigateParams{URL: link}).ErrorText; fault != "" {
		p.t.Fatalf("%s cannot open %s: %s", p.owner, link, fault)
	}
	got := evaluate[struct{ Secure, Hidden bool }](p, "reader.load().then(() => ({ secure: isSecureContext, hidden: document.hidden }))")
	if got.Hidden || got.Secure != strings.HasPrefix(link, "https:") {
		p.t.Fatalf("%s is hidden, or is wrongly taken for secure or not: %+v", link, got)
	}
	return p
}

// see waits until the page shows each of the texts.
func (p *phone) see(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.waitTo(fmt.Sprintf("see %q", text), func() bool { return ask[bool](p, "sees", text) })
	}
}

// seeNo waits until the page does not show a text.
func (p *phone) seeNo(text string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("see no %q", text), func() bool { return ask[bool](p, "lacks", text) })
}

type point struct{ X, Y float64 }

// tap presses the button, link or choice whose label is, or starts with, the text.
func (p *phone) tap(label string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("tap %q", label), func() bool { return p.tapIfThere(label) })
}

// tapIn is tap within the part of the page that a CSS selector finds.
func (p *phone) tapIn(part, label string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("tap %q in %s", label, part), func() bool { return p.touch(ask[*point](p, "controlIn", part, label)) })
}

// tapIfThere presses the first of the labels that can be pressed right now.
func (p *phone) tapIfThere(labels ...any) bool {
	p.t.Helper()
	return p.touch(ask[*point](p, "control", labels...))
}

// settle waits until the page has had the answer to everything that it sent.
func (p *phone) settle() {
	p.t.Helper()
	evaluate[chromedp.Void](p, "reader.settled()")
}

func (p *phone) touch(at *point) bool {
	p.t.Helper()
	if at != nil {
		p.steps++
		run(p, chromedp.MouseClickXY(at.X, at.Y))
	}
	return at != nil
}

// fill types into the field with a label, over what was there.
func (p *phone) fill(label, text string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("type in %q", label), func() bool {
		return p.touch(ask[*point](p, "field", label)) && ask[bool](p, "clear", label)
	})
	command(p, input.InsertText, input.InsertTextParams{Text: text})
}

// pick sets a date or a time, as the browser's own picker does.
func (p *phone) pick(label, value string) {
	p.t.Helper()
	p.steps++
	p.waitTo(fmt.Sprintf("pick %q", label), func() bool { return ask[bool](p, "pick", label, value) })
}

// choose picks an option from the list with a label.
func (p *phone) choose(label, option string) {
	p.t.Helper()
	p.steps++
	p.waitTo(fmt.Sprintf("choose %q for %q", option, label), func() bool { return ask[bool](p, "choose", label, option) })
}

// attach chooses a file for the field with a label.
func (p *phone) attach(label, name, content string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("choose a file for %q", label), func() bool { return ask[bool](p, "attach", label, name, content) })
}

// download returns the file behind a link.
func (p *phone) download(label string) string {
	p.t.Helper()
	p.see(label)
	return evaluate[string](p, "reader.download("+encode(p.t, label)+")")
}

// press sends keys to whatever has the focus: letters, or those of package kb.
func (p *phone) press(keys ...string) {
	p.t.Helper()
	for _, key := range strings.Join(keys, "") {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		// Sent apart, as chromedp sends it, the character would arrive even when the page cancels the key.
		if len(events) == 3 {
			down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
		}
		command(p, input.DispatchKeyEvent, down)
		command(p, input.DispatchKeyEvent, up)
	}
}

// focused returns the name of whatever has the keyboard.
func (p *phone) focused() string { return ask[string](p, "focused") }

// tabTo presses Tab until the name of what has the keyboard starts with the label.
func (p *phone) tabTo(label string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("reach %q with Tab", label), func() bool {
		for range 20 {
			if strings.HasPrefix(p.focused(), label) {
				return true
			}
			p.press(kb.Tab)
		}
		return false
	})
}

// seeIn waits until the elements that a CSS selector finds say just these things.
func (p *phone) seeIn(selector string, texts ...string) {
	p.t.Helper()
	p.waitTo(fmt.Sprintf("see %q in %s", texts, selector), func() bool { return slices.Equal(p.texts(selector), texts) })
}

// value returns what is in the field with a label.
func (p *phone) value(label string) string {
	p.t.Helper()
	var value *string
	p.waitTo(fmt.Sprintf("read %q", label), func() bool {
		value = ask[*string](p, "value", label)
		return value != nil
	})
	return *value
}

// text returns all that the page shows now.
func (p *phone) text() string { return ask[string](p, "text") }

// texts returns the words of each visible element that a CSS selector finds.
func (p *phone) texts(selector string) []string { return ask[[]string](p, "texts", selector) }

// address returns what the address bar shows after the host.
func (p *phone) address() string {
	p.t.Helper()
	return strings.TrimPrefix(run(p, chromedp.Location()), p.site.url)
}

func (p *phone) cookie(name string) string {
	p.t.Helper()
	for _, c := range command(p, network.GetCookies, network.GetCookiesParams{}).Cookies {
		if c.Name == name {
			return c.Value
		}
	}
	p.t.Fatalf("%s’s phone has no cookie %s", p.owner, name)
	return ""
}

// loadedAt returns a value that changes whenever the page is loaded again.
func (p *phone) loadedAt() float64 {
	p.t.Helper()
	return evaluate[float64](p, "performance.timeOrigin")
}

func (p *phone) goOffline() {
	p.t.Helper()
	p.connect(false)
	// Chromium's offline mode spares the connections that are already open.
	command(p, page.StopLoading, cdp.Empty{})
}

func (p *phone) goOnline() {
	p.t.Helper()
	p.connect(true)
}

func (p *phone) connect(online bool) {
	p.t.Helper()
	p.window.altered = true
	command(p, network.Enable, network.EnableParams{})
	command(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: !online, DownloadThroughput: -1, UploadThroughput: -1}},
	})
	command(p, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: !online, DownloadThroughput: -1, UploadThroughput: -1})
}

func (p *phone) resize(to screen) {
	p.t.Helper()
	p.screen = to
	command(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: to.width, Height: to.height, DeviceScaleFactor: 1, Mobile: to.width < projector.width,
	})
}

// prefer sets the colour scheme, "light" or "dark".
func (p *phone) prefer(scheme string) {
	p.t.Helper()
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: p.motion},
	}})
}

// allowMotion turns the animations on, as most people have them.
func (p *phone) allowMotion() {
	p.t.Helper()
	p.motion = "no-preference"
	p.prefer("light")
}
