package server_test

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"bunco/internal/server"
	"bunco/internal/server/api"
	"bunco/test/testwait"
)

// An online is a server with settings of a test's own choosing.
type online struct {
	*server.Server
	log  *journal
	stop func()
}

func goOnline(t *testing.T, c server.Config) online {
	t.Helper()
	log := new(journal)
	c.Addr, c.DataDir = "127.0.0.1:0", cmp.Or(c.DataDir, t.TempDir())
	c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s, err := server.Open(t.Context(), c)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		must(t, <-done)
	})
	t.Cleanup(stop)
	return online{s, log, stop}
}

type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(line []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// await waits until what read returns has a text in it.
func await(t *testing.T, read func() string, text string) {
	t.Helper()
	for giveUp := time.Now().Add(testwait.Limit()); !strings.Contains(read(), text); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("waited in vain for %q in:\n%s", text, read())
		}
	}
}

func has(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

// A visitor knows the site by one address, and connects to loopback whatever that is.
type visitor struct {
	t      *testing.T
	url    string
	dialer *net.Dialer
	client *http.Client
}

func newVisitor(t *testing.T, url, loopback string, roots *x509.CertPool) visitor {
	dialer := new(net.Dialer)
	transport := &http.Transport{
		ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{RootCAs: roots},
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return dialer.DialContext(ctx, "tcp", loopback)
		},
	}
	t.Cleanup(transport.CloseIdleConnections)
	return visitor{t, url, dialer, &http.Client{
		Transport: transport, Timeout: testwait.Limit(),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (o online) visitor(t *testing.T) visitor {
	return newVisitor(t, "http://"+o.Addr.String(), o.Addr.String(), nil)
}

// A reply has a body that may still be arriving.
type reply struct {
	t      *testing.T
	status int
	proto  string
	header http.Header
	body   *bufio.Reader
	close  func() error
}

func (v visitor) send(method, path, body string, all ...headers) reply {
	v.t.Helper()
	req, err := http.NewRequestWithContext(v.t.Context(), method, v.url+path, strings.NewReader(body))
	must(v.t, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, h := range all {
		for name, value := range h {
			req.Header.Set(name, value)
		}
	}
	res, err := v.client.Do(req)
	must(v.t, err)
	v.t.Cleanup(func() { res.Body.Close() })
	return reply{v.t, res.StatusCode, res.Proto, res.Header, bufio.NewReader(res.Body), res.Body.Close}
}

func (v visitor) get(path string, h ...headers) reply {
	v.t.Helper()
	return v.send(http.MethodGet, path, "", h...)
}

func (v visitor) post(path, body string, h ...headers) reply {
	v.t.Helper()
	return v.send(http.MethodPost, path, body, h...)
}

// want checks the status, and returns the whole body.
func (r reply) want(status int) string {
	r.t.Helper()
	text, err := io.ReadAll(r.body)
	must(r.t, err)
	if r.status != status {
		r.t.Fatalf("the status is %d, not %d: %s", r.status, status, text)
	}
	return string(text)
}

// until reads a stream as far as a text.
func (r reply) until(text string) {
	r.t.Helper()
	for line := ""; !strings.Contains(line, text); {
		var err error
		if line, err = r.body.ReadString('\n'); err != nil {
			r.t.Fatalf("the stream (status %d) ended before %q: %v", r.status, text, err)
		}
	}
}

const friday = `{"title":"Friday","dice":"typed","players":["Ann","Bea","Cy","Di"]}`

// A hosted is an event, with what its host sends.
type hosted struct {
	api.Created
	api, pages, link string
	auth             headers
}

func (v visitor) host(h ...headers) (e hosted) {
	v.t.Helper()
	must(v.t, json.Unmarshal([]byte(v.post("/api/v1/events", friday, h...).want(http.StatusCreated)), &e.Created))
	id, token := string(e.ID), string(e.HostToken)
	e.api, e.pages, e.link = "/api/v1/events/"+id, "/e/"+id+"/", "/go/"+id+"/"+token
	e.auth = headers{"Authorization": "Bearer " + token, "Cookie": "bunco_" + id + "=" + token}
	return e
}

// follows starts an event, and sees that on both kinds of stream. It returns the API's.
func (v visitor) follows(e hosted) reply {
	v.t.Helper()
	states, views := v.get(e.api+"/stream", e.auth), v.get(e.pages+"tables", e.auth, headers{"Accept": "text/event-stream"})
	states.until(`"phase":"signup"`)
	views.until("event: view")
	v.post(e.api+"/actions", `{"type":"next-round"}`, e.auth).want(http.StatusOK)
	states.until(`"phase":"playing"`)
	views.until("event: view")
	must(v.t, views.close())
	return states
}
