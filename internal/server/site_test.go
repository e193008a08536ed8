package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"bunco/internal/live"
	"bunco/internal/server"
	"bunco/internal/store"
	"bunco/test/testwait"
)

// The site knows itself by this name, so that its pages draw their QR codes.
// Every request goes to loopback.
const (
	publicHost = "bunco.example.org"
	publicURL  = "https://" + publicHost
)

// A site is the whole program, with a data folder of its own.
type site struct {
	url    string
	client *http.Client
	events *live.Service
	store  *store.Store
	other  live.Created

	mu      sync.Mutex
	parties []*party
	found   map[string]bool // the secrets seen so far by those who may see them
}

// newSite searches the log for every event's secrets when the test is over.
func newSite(t *testing.T) *site {
	t.Helper()
	var log bytes.Buffer
	ctx, stop := context.WithCancel(context.Background())
	running, err := server.Open(ctx, server.Config{
		Addr: "127.0.0.1:0", DataDir: t.TempDir(), PublicURL: publicURL, SMTP: closedPostOffice(t), MailFrom: "bunco@example.org",
		DiscordURL: busyDiscord(t),
		Log:        slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	if err != nil {
		stop()
		t.Fatal(err)
	}
	s := &site{url: "http://" + running.Addr.String(), found: map[string]bool{}, client: &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: testwait.Limit(),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	s.events, s.store = running.Parts()
	done := make(chan error, 1)
	go func() { done <- running.Serve(ctx) }()
	t.Cleanup(func() {
		s.client.CloseIdleConnections()
		stop()
		must(t, <-done)
		logged := log.String()
		for _, p := range s.parties {
			for _, secret := range p.secrets {
				if secret.isIn(logged) {
					t.Errorf("the log holds %s:\n%s", secret, logged)
				}
			}
		}
	})
	s.other, err = s.events.Create(signup.plan())
	must(t, err)
	return s
}

// closedPostOffice is a mail server that hangs up. So mail is on, and its failures
// are logged, but none is sent: that would store a new link in the middle of a test.
func closedPostOffice(t *testing.T) (address string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return "smtp://" + listener.Addr().String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type headers map[string]string

type request struct {
	method, path, body string
	headers            []headers
}

func (r request) String() string {
	return fmt.Sprint(r.method, " ", r.path, " ", r.body, " ", r.headers)
}

func (r request) with(h headers) request {
	r.headers = append([]headers{h}, r.headers...)
	return r
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (a answer) allowed() bool { return a.status < http.StatusBadRequest }

// exchange reads a stream only as far as its first event.
func (s *site) exchange(t *testing.T, r request) answer {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), r.method, s.url+r.path, strings.NewReader(r.body))
	must(t, err)
	req.Host = publicHost
	for _, h := range r.headers {
		for name, value := range h {
			req.Header.Set(name, value)
		}
	}
	res, err := s.client.Do(req)
	must(t, err)
	defer res.Body.Close()
	var body strings.Builder
	if res.Header.Get("Content-Type") == "text/event-stream" {
		for lines, line := bufio.NewReader(res.Body), ""; line != "\n" && err == nil; body.WriteString(line) {
			line, err = lines.ReadString('\n')
		}
	} else {
		_, err = io.Copy(&body, res.Body)
	}
	must(t, err)
	return answer{res.StatusCode, res.Header, body.String()}
}
