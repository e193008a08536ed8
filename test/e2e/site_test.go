package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/server"
	"bunco/internal/server/api"
	"bunco/test/testport"
	"bunco/test/testwait"
)

// A site is the whole program, running on loopback with its own data folder.
type site struct {
	t      *testing.T
	url    string // as phones know it
	config server.Config
	client *http.Client
	stop   func()
}

// newSite starts the program, after any changes to its configuration.
func newSite(t *testing.T, changes ...func(*site)) *site {
	t.Helper()
	browser(t)
	s := &site{t: t, client: &http.Client{Timeout: testwait.Limit(), Transport: &http.Transport{}}}
	addr := testport.Reserve(t)
	s.url = fmt.Sprintf("http://%s:%d", hostName, addr.Port())
	s.config = server.Config{Addr: addr.String(), DataDir: t.TempDir(), Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	for _, change := range changes {
		change(s)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

func newPublicSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t)
	s.url = strings.Replace(s.url, hostName, publicName, 1)
	return s
}

// start runs the program. After a stop, it has the same port and data as before.
func (s *site) start() {
	s.t.Helper()
	running, err := server.Open(s.t.Context(), s.config)
	must(s.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- running.Serve(ctx) }()
	s.stop = sync.OnceFunc(func() {
		s.client.CloseIdleConnections()
		cancel()
		if err := <-stopped; err != nil {
			s.t.Errorf("the server stopped with: %v", err)
		}
	})
}

// call uses the API, as another program would.
func (s *site) call(method, path, token, body string) []byte {
	s.t.Helper()
	r, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+s.config.Addr+api.Prefix+path, strings.NewReader(body))
	must(s.t, err)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Authorization", "Bearer "+token)
	answer, err := s.client.Do(r)
	must(s.t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	must(s.t, err)
	if answer.StatusCode >= http.StatusMultipleChoices {
		s.t.Fatalf("%s %s %s: %s: %s", method, path, body, answer.Status, text)
	}
	return text
}

func decode[T any](t *testing.T, text []byte) (v T) {
	t.Helper()
	must(t, json.Unmarshal(text, &v))
	return v
}

func encode(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	must(t, err)
	return string(text)
}

// fields is a JSON object.
type fields = map[string]any

// An event is a test's own view of an event, apart from what the pages say.
type event struct {
	site      *site
	id, token string
	made      api.Created // only if it was made through the API
}

// create makes an event through the API, for rules that the site does not offer.
func (s *site) create(plan fields) *event {
	s.t.Helper()
	made := decode[api.Created](s.t, s.call(http.MethodPost, "/events", "", encode(s.t, plan)))
	return &event{s, string(made.ID), string(made.HostToken), made}
}

// eventOn returns the event whose page a phone is showing.
func (s *site) eventOn(p *phone) *event {
	s.t.Helper()
	id, _, _ := strings.Cut(strings.TrimPrefix(p.address(), "/e/"), "/")
	token, _, _ := strings.Cut(p.cookie("bunco_"+id), ".")
	return &event{site: s, id: id, token: token}
}

// page returns the address of one of the event's pages.
func (e *event) page(path string) string { return "/e/" + e.id + "/" + path }

func (e *event) hostLink() string  { return "/go/" + e.id + "/" + string(e.made.HostToken) }
func (e *event) watchLink() string { return "/go/" + e.id + "/" + string(e.made.WatchToken) }
func (e *event) joinLink() string  { return "/j/" + string(e.made.JoinCode) }

// playerLink returns the personal link of the nth to sign up, from 0.
func (e *event) playerLink(nth int) string {
	return "/go/" + e.id + "/" + string(e.made.Players[nth].Token)
}

func (e *event) get(path string) []byte {
	e.site.t.Helper()
	return e.site.call(http.MethodGet, "/events/"+e.id+path, e.token, "")
}

// act does something as the host, without a page.
func (e *event) act(action fields) {
	e.site.t.Helper()
	e.site.call(http.MethodPost, "/events/"+e.id+"/actions", e.token, encode(e.site.t, action))
}

func (e *event) state() api.State {
	e.site.t.Helper()
	return decode[api.State](e.site.t, e.get(""))
}

// replay downloads the record and plays it again.
func (e *event) replay() *game.State {
	e.site.t.Helper()
	replayed, err := game.Replay(bytes.NewReader(e.get("/record")))
	must(e.site.t, err)
	return replayed
}

// rolls returns every roll in the record.
func (e *event) rolls() (rolls []record.Roll) {
	e.site.t.Helper()
	must(e.site.t, record.Read(bytes.NewReader(e.get("/record")), func(entry record.Entry) error {
		if roll, ok := entry.Fact.(record.Roll); ok {
			rolls = append(rolls, roll)
		}
		return nil
	}))
	return rolls
}
