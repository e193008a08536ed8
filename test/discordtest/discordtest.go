// Package discordtest is a stand-in for Discord's webhooks, on loopback.
package discordtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"

	"bunco/test/testwait"
)

// A webhook, as a host would paste it. Nothing ever calls this address.
const (
	Token   = "a-private_Webhook-token"
	Webhook = "https://discord.com/api/webhooks/123/" + Token
)

// A Post is one request that the stand-in has had, however it answered.
type Post struct{ Address, Content string }

// A Server fails its test if a post breaks one of Discord's rules, or could ping someone.
type Server struct {
	URL   string
	Posts chan Post

	answer atomic.Pointer[http.HandlerFunc]
}

// Start returns a stand-in that takes every post. For a test with a pretend clock it must be
// started outside the bubble, where time then stands still until it has answered.
func Start(t testing.TB) *Server {
	s := &Server{Posts: make(chan Post, 10_000)}
	s.Mend()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var m struct {
			Content  string                   `json:"content"`
			Flags    int                      `json:"flags"`
			Mentions struct{ Parse []string } `json:"allowed_mentions"`
		}
		body, _ := io.ReadAll(r.Body)
		err := json.Unmarshal(body, &m)
		if length := len(utf16.Encode([]rune(m.Content))); err != nil || length == 0 || length > 2000 || m.Flags != 4 ||
			m.Mentions.Parse == nil || len(m.Mentions.Parse) > 0 || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("a bad post of %d characters (%v): %s %s", length, err, r.Method, body)
		}
		answer := *s.answer.Load()
		s.Posts <- Post{r.URL.RequestURI(), m.Content}
		w.Header().Set("Connection", "close") // an idle connection would stop a pretend clock
		answer(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Handle says how to answer from now on.
func (s *Server) Handle(answer http.HandlerFunc) { s.answer.Store(&answer) }

// Answer gives every post a status, a body, and headers like "Name: value".
func (s *Server) Answer(status int, body string, headers ...string) {
	s.Handle(func(w http.ResponseWriter, _ *http.Request) {
		for _, h := range headers {
			name, value, _ := strings.Cut(h, ": ")
			w.Header().Set(name, value)
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

// Mend takes every post.
func (s *Server) Mend() { s.Answer(http.StatusOK, `{"id":"1"}`) }

// Hang answers no post.
func (s *Server) Hang() {
	s.Handle(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
}

// Await waits in real time for a post that holds some words, and passes over any others.
func (s *Server) Await(t testing.TB, words string) Post {
	t.Helper()
	for giveUp := time.After(testwait.Limit()); ; {
		select {
		case p := <-s.Posts:
			if strings.Contains(p.Content, words) {
				return p
			}
		case <-giveUp:
			t.Fatalf("no post said %q", words)
		}
	}
}
