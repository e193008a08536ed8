package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bunco/test/testport"
	"bunco/test/testwait"
)

// A webkit is one person's window of WebKitGTK, driven by WebDriver.
type webkit struct {
	t       *testing.T
	site    *site
	session string // its address
}

// webkit starts a browser on a display of its own.
func (s *site) webkit(size screen) *webkit {
	t := s.t
	t.Helper()
	for _, name := range []string{"WebKitWebDriver", "Xvfb"} {
		if _, err := exec.LookPath(name); err != nil {
			skip(t, name+" is not on PATH: install webkit2gtk-driver and xvfb")
		}
	}
	port, home := fmt.Sprint(testport.Reserve(t).Port()), t.TempDir()
	driver := exec.CommandContext(context.WithoutCancel(t.Context()), "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	driver.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "DISPLAY=:" + virtualDisplay(t), "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory"}
	runUntilCleanup(t, driver)

	w := &webkit{t: t, site: s, session: "http://127.0.0.1:" + port}
	var err error
	if !eventually(func() bool { err = w.try(http.MethodGet, "/status", nil, nil); return err == nil }) {
		t.Fatalf("WebKitWebDriver does not answer: %v", err)
	}
	var made struct {
		SessionID    string
		Capabilities struct{ BrowserVersion string }
	}
	must(t, w.try(http.MethodPost, "/session", fields{"capabilities": fields{}}, &made))
	t.Log("WebKitGTK", made.Capabilities.BrowserVersion)
	w.session += "/session/" + made.SessionID
	t.Cleanup(func() { _ = w.try(http.MethodDelete, "", nil, nil) }) // the display's end closes it otherwise
	must(t, w.try(http.MethodPost, "/window/rect", fields{"width": size.width, "height": size.height}, nil))
	return w
}

// virtualDisplay starts an X server, and returns the number that it chose.
func virtualDisplay(t *testing.T) string {
	t.Helper()
	xvfb := exec.CommandContext(context.WithoutCancel(t.Context()), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24")
	out, err := xvfb.StdoutPipe()
	must(t, err)
	runUntilCleanup(t, xvfb)
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(number)
}

func runUntilCleanup(t *testing.T, program *exec.Cmd) {
	t.Helper()
	must(t, program.Start())
	t.Cleanup(func() {
		// A kill would leave Xvfb's socket behind, and a shell's background job ignores an interrupt.
		_ = program.Process.Signal(syscall.SIGTERM)
		_ = program.Wait()
	})
}

// try sends one command, and decodes its value into result.
func (w *webkit) try(method, path string, params fields, result any) error {
	var body io.Reader
	if params != nil {
		body = strings.NewReader(encode(w.t, params))
	}
	ctx, cancel := context.WithTimeout(context.Background(), testwait.Limit())
	defer cancel()
	r, err := http.NewRequestWithContext(ctx, method, w.session+path, body)
	if err != nil {
		return err
	}
	answer, err := w.site.client.Do(r)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err != nil {
		return err
	}
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s", method, path, bytes.TrimSpace(text))
	}
	return json.Unmarshal(text, &struct{ Value any }{result})
}

func (w *webkit) evaluate(result any, expression string, args ...any) error {
	return w.try(http.MethodPost, "/execute/sync", fields{"script": "return " + expression, "args": append([]any{}, args...)}, result)
}

// open goes to a path on the site, and from then on notes the page's script errors.
func (w *webkit) open(path string) *webkit {
	w.t.Helper()
	must(w.t, w.try(http.MethodPost, "/url", fields{"url": "http://" + w.site.config.Addr + path}, nil))
	must(w.t, w.try(http.MethodPost, "/execute/sync", fields{"args": []any{}, "script": readerScript + `
		window.faults = [];
		for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
			addEventListener(type, (e) => faults.push(String(e.message ?? e.reason ?? e.violatedDirective)));
		}`}, nil))
	return w
}

// wantScriptsRan fails if a script threw, or if a form loaded a new page as it does without scripts.
func (w *webkit) wantScriptsRan() {
	w.t.Helper()
	var faults []string
	must(w.t, w.evaluate(&faults, `window.faults ?? ["the page was loaded again"]`))
	if len(faults) > 0 {
		w.t.Errorf("in WebKit: %q", faults)
	}
}

func (w *webkit) waitTo(what string, happened func() bool) {
	w.t.Helper()
	if !eventually(happened) {
		var text string
		err := w.evaluate(&text, "document.body.innerText")
		w.screenshot("failed")
		w.t.Fatalf("WebKit waited in vain to %s. The page says:\n%s", what, cmp.Or(text, fmt.Sprint(err)))
	}
}

func (w *webkit) see(text string) {
	w.t.Helper()
	w.waitTo(fmt.Sprintf("see %q", text), func() (seen bool) { return w.evaluate(&seen, "reader.sees(...arguments)", text) == nil && seen })
}

func (w *webkit) tapIn(part, label string) {
	w.t.Helper()
	w.waitTo(fmt.Sprintf("tap %q in %s", label, part), func() bool { return w.tapIfThere(part, label) })
}

func (w *webkit) tapIfThere(part, label string) bool {
	w.t.Helper()
	var at *point
	// A redraw between finding a control and pressing it would spoil the press, as it does a person's.
	if w.evaluate(nil, "reader.settled().then(reader.still)") != nil || w.evaluate(&at, "reader.pause(), reader.controlIn(...arguments)", part, label) != nil || at == nil {
		return false
	}
	must(w.t, w.try(http.MethodPost, "/actions", fields{"actions": []fields{{"type": "pointer", "id": "finger", "actions": []fields{
		{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}}, nil))
	return true
}

// screenshot saves what shows without scrolling, if pictures were asked for.
func (w *webkit) screenshot(name string) {
	w.t.Helper()
	if dir := os.Getenv("BUNCO_SCREENSHOTS"); dir != "" {
		var png []byte
		// The picture is of the last frame that was drawn.
		must(w.t, w.evaluate(nil, "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"))
		must(w.t, w.try(http.MethodGet, "/screenshot", nil, &png))
		must(w.t, os.MkdirAll(dir, 0o750))
		must(w.t, os.WriteFile(filepath.Join(dir, w.t.Name()+"-"+name+".png"), png, 0o600))
	}
}
