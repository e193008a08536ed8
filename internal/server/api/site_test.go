package api_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"bunco/internal/server"
	"bunco/internal/server/api"
	"bunco/internal/server/limit"
	"bunco/test/testwait"
)

// A site is the whole program, on loopback with a data folder of its own.
type site struct {
	*testing.T
	dir, url string
	client   *http.Client
	stop     func()
	limits   *limit.Set
}

func start(t *testing.T) *site { return startWith(t, nil) }

func startWith(t *testing.T, limits *limit.Set) *site {
	t.Parallel()
	s := &site{T: t, dir: t.TempDir(), limits: limits}
	s.open()
	return s
}

func (s *site) open() {
	ctx, cancel := context.WithCancel(context.Background())
	running, err := server.Open(ctx, server.Config{Addr: "127.0.0.1:0", DataDir: s.dir, Limits: s.limits, Log: slog.New(slog.NewTextHandler(failOnLog{s.T}, &slog.HandlerOptions{Level: slog.LevelWarn}))})
	if err != nil {
		cancel()
		s.Fatal(err)
	}
	done := make(chan error, 1)
	go func() { done <- running.Serve(ctx) }()
	client := &http.Client{Transport: &http.Transport{}, Timeout: testwait.Limit()}
	s.url, s.client = "http://"+running.Addr.String(), client
	s.stop = sync.OnceFunc(func() {
		client.CloseIdleConnections()
		cancel()
		if err := <-done; err != nil {
			s.Errorf("stopping the server: %v", err)
		}
	})
	s.Cleanup(s.stop)
}

func (s *site) restart() {
	s.stop()
	s.open()
}

// Nothing that a caller sends should be trouble for the server.
type failOnLog struct{ *testing.T }

func (t failOnLog) Write(line []byte) (int, error) {
	t.Errorf("the server logged: %s", line)
	return len(line), nil
}

type answer struct {
	t      *testing.T
	asked  string
	status int
	header http.Header
	body   string
}

func (s *site) request(method, path, token, body string, headers ...string) *http.Request {
	r, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

// call may be used from any goroutine. It holds every exchange to the OpenAPI document.
func (s *site) call(method, path, token, body string, headers ...string) answer {
	s.Helper()
	a := answer{t: s.T, asked: method + " " + path + " " + body[:min(len(body), 200)]}
	r := s.request(method, path, token, body, headers...)
	res, err := s.client.Do(r)
	if err != nil {
		s.Errorf("%s: %v", a.asked, err)
		return a
	}
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	if err != nil {
		s.Errorf("%s: %v", a.asked, err)
	}
	a.status, a.header, a.body = res.StatusCode, res.Header, string(text)
	s.checkDescribed(r, body, a)
	return a
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: got %d %s, want %d", a.asked, a.status, a.body, status)
	}
	return a
}

func (a answer) refused(status int, code string) api.Problem {
	a.t.Helper()
	p := decode[api.Problem](a.t, a.is(status).body)
	if p.Code != code || p.Status != status || p.Detail == "" {
		a.t.Errorf("%s: got %+v, want %d %s and a detail", a.asked, p, status, code)
	}
	equal(a.t, "Content-Type", a.header.Get("Content-Type"), "application/problem+json")
	return p
}

// added lists the types of the entries in an action's answer.
func (a answer) added() string {
	a.t.Helper()
	var types []string
	for _, e := range a.entries() {
		types = append(types, e.Type)
	}
	return strings.Join(types, " ")
}

func (a answer) entries() []entry {
	a.t.Helper()
	return decode[struct{ Entries []entry }](a.t, a.is(http.StatusOK).body).Entries
}

func decode[T any](t *testing.T, text string) T {
	t.Helper()
	var v T
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// together sends n requests at once.
func together(n int, send func(i int) answer) []answer {
	answers := make([]answer, n)
	var all sync.WaitGroup
	for i := range answers {
		all.Go(func() { answers[i] = send(i) })
	}
	all.Wait()
	return answers
}
