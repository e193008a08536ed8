package e2e

import (
	"context"
	"errors"
	"testing"

	"bunco/test/testwait"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A window is a private one, with its own cookies and its own process. Starting
// that is slow, so a window passes from one test's phone to another's.
type window struct {
	ctx     context.Context
	close   func()
	altered bool // in a way that release does not undo
}

var spareWindows = make(chan *window, 16)

func takeWindow(t *testing.T) *window {
	t.Helper()
	select {
	case w := <-spareWindows:
		return w
	default:
	}
	// It is not a tab, which could be hidden and give up its stream.
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	must(t, chromedp.Do(ctx))
	w := &window{ctx: ctx, close: cancel}
	must(t, errors.Join(
		// With these on, the browser reports every request, node and style sheet.
		call(w, network.Disable, cdp.Empty{}), call(w, css.Disable, cdp.Empty{}), call(w, dom.Disable, cdp.Empty{}),
		call(w, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: readerScript}),
	))
	return w
}

// release keeps the window for another phone, if it can be made as good as new.
// What pages have stored can stay, since it is filed under their port and their event.
func (w *window) release(t *testing.T) {
	t.Helper()
	if t.Failed() || w.altered {
		w.close()
		return
	}
	must(t, errors.Join(
		call(w, runtime.Evaluate, runtime.EvaluateParams{Expression: leaveWithoutAsking}),
		call(w, page.Navigate, page.NavigateParams{URL: "about:blank"}),
		call(w, network.ClearBrowserCookies, cdp.Empty{}),
	))
	select {
	case spareWindows <- w:
	default:
		w.close()
	}
}

// leaveWithoutAsking stops a page with unsaved typing from asking whether to stay.
const leaveWithoutAsking = `void Object.defineProperties(BeforeUnloadEvent.prototype, { preventDefault: { value() {} }, returnValue: { set() {} } })`

func call[P, R any](w *window, c cdp.Command[P, R], params P) error {
	ctx, cancel := context.WithTimeout(w.ctx, testwait.Limit())
	defer cancel()
	_, err := chromedp.Run(ctx, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, c, params) })
	return err
}
