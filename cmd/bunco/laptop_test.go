package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/event/access"
	"bunco/internal/server/api"
)

// A laptop is the real server on a data folder, and one browser that hosts all its events.
type laptop struct {
	*testing.T
	dir     string
	url     string
	server  *exec.Cmd
	browser *http.Client
}

func newBrowser() *http.Client {
	jar, _ := cookiejar.New(nil) // it fails only on options
	return &http.Client{Jar: jar}
}

func newLaptop(t *testing.T) *laptop {
	l := &laptop{T: t, dir: t.TempDir(), browser: newBrowser()}
	l.up()
	t.Cleanup(l.kill)
	return l
}

func (l *laptop) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *laptop) command() *exec.Cmd { return serve(l.T, "--addr", "127.0.0.1:0", "--data", l.dir) }

func (l *laptop) up() {
	l.Helper()
	var complaints bytes.Buffer
	l.server = l.command()
	l.server.Stderr = &complaints
	if l.url, _ = start(l.T, l.server); l.url == "" {
		l.Fatalf("the server did not start: %v\n%s", l.server.Wait(), &complaints)
	}
}

func (l *laptop) kill() {
	_ = l.server.Process.Kill() // it may have gone already
	_ = l.server.Wait()
}

func (l *laptop) send(method, path, body string) (status int, answer string) {
	l.Helper()
	req, err := http.NewRequestWithContext(l.Context(), method, l.url+path, strings.NewReader(body))
	l.must(err)
	res, err := l.browser.Do(req)
	l.must(err)
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	l.must(err)
	return res.StatusCode, string(text)
}

func (l *laptop) want(status int, method, path, body string) string {
	l.Helper()
	got, answer := l.send(method, path, body)
	if got != status {
		l.Fatalf("%s %s %s: got %d, want %d\n%.2000s", method, path, body, got, status, answer)
	}
	return answer
}

func (l *laptop) get(path string) string {
	l.Helper()
	return l.want(http.StatusOK, http.MethodGet, path, "")
}

func eventPath(e api.Created) string { return api.Prefix + "/events/" + string(e.ID) }

func (l *laptop) act(e api.Created, action string) {
	l.Helper()
	l.want(http.StatusOK, http.MethodPost, eventPath(e)+"/actions", action)
}

// begin starts an event with the server's dice, whose one round outlasts any test.
func (l *laptop) begin(title, turnTime string) (e api.Created) {
	l.Helper()
	l.must(json.Unmarshal([]byte(l.want(http.StatusCreated, http.MethodPost, api.Prefix+"/events", `{"title":"`+title+`","dice":"rolled",
		"rules":{"round_ends":"timer","round_time":"24h","turn_time":"`+turnTime+`","roll_gap":"0s"},"players":["Ann","Bea","Cy","Di"]}`)), &e))
	l.get(access.LinkPath(e.ID, e.HostToken))
	l.act(e, `{"type":"next-round"}`)
	return e
}

// rollForAnyone is the host's to do when turns have no time limit.
const rollForAnyone = `{"type":"roll","table":1}`

func awaitLine(t *testing.T, lines *bufio.Scanner, text string) {
	t.Helper()
	for lines.Scan() {
		if strings.Contains(lines.Text(), text) {
			return
		}
	}
	t.Fatalf("no line came with %q (%v)", text, lines.Err())
}
