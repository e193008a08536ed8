package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/server/limit"
)

// pipes is a listener whose connections keep pretend time.
type pipes struct {
	net.Listener
	arriving chan net.Conn
}

func (p pipes) Accept() (net.Conn, error) {
	if c, open := <-p.arriving; open {
		return c, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error {
	close(p.arriving)
	return p.Listener.Close()
}

func (p pipes) ask(t *testing.T, request string) *http.Response {
	t.Helper()
	near, far := net.Pipe()
	p.arriving <- far
	t.Cleanup(func() { near.Close() })
	_, _ = io.WriteString(near, request) // if this fails, so will the reading
	answer, err := http.ReadResponse(bufio.NewReader(near), nil)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// overPipes runs a test against the whole server, in pretend time.
func overPipes(t *testing.T, test func(*testing.T, *Server, pipes)) {
	synctest.Test(t, func(t *testing.T) { servePipes(t, test) })
}

// servePipes runs a test against the whole server. A pipe buffers nothing, so whatever a client leaves unread stays in the server.
func servePipes(t *testing.T, test func(*testing.T, *Server, pipes)) {
	ctx, stop := context.WithCancel(t.Context())
	s, err := Open(ctx, Config{Addr: "127.0.0.1:0", DataDir: t.TempDir(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	p, served := pipes{s.listener, make(chan net.Conn)}, make(chan error)
	s.listener = p
	go func() { served <- s.Serve(ctx) }()
	defer func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	}()
	test(t, s, p)
}

func TestALongAnswerIsCutOffOnlyIfItIsNotRead(t *testing.T) {
	overPipes(t, func(t *testing.T, s *Server, p pipes) {
		c, err := s.events.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall(), Players: slices.Repeat([]string{"Ann"}, 2000)})
		if err == nil {
			_, err = c.Event.Do(c.Host, "", game.NextRound{})
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, route := range []string{"record", "results"} {
			for pause, want := range map[time.Duration]error{45 * time.Second: io.EOF, 3 * time.Minute: io.ErrUnexpectedEOF} {
				answer := p.ask(t, fmt.Sprintf("GET /api/v1/events/%s/%s HTTP/1.1\r\nHost: bunco\r\nAuthorization: Bearer %s\r\n\r\n", c.Event.ID, route, c.Watch))
				for err = nil; err == nil; _, err = io.CopyN(io.Discard, answer.Body, limit.ChunkSize) {
					time.Sleep(pause)
				}
				if answer.Body.Close(); !errors.Is(err, want) {
					t.Errorf("%s with pauses of %v ended with %v", route, pause, err)
				}
			}
		}
	})
}

func TestASlowBodyIsCutOffButAStreamOnlyOnceItIsNotRead(t *testing.T) {
	overPipes(t, func(t *testing.T, s *Server, p pipes) {
		began := time.Now()
		slow := p.ask(t, "POST /api/v1/events HTTP/1.1\r\nHost: bunco\r\nContent-Length: 100\r\n\r\n{")
		defer slow.Body.Close()
		if text, _ := io.ReadAll(slow.Body); time.Since(began) != 2*time.Minute || !strings.Contains(string(text), "took too long") {
			t.Errorf("after %v a slow body got %s", time.Since(began), text)
		}

		c, err := s.events.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall()})
		if err != nil {
			t.Fatal(err)
		}
		stream := p.ask(t, fmt.Sprintf("GET /api/v1/events/%s/stream HTTP/1.1\r\nHost: bunco\r\nAuthorization: Bearer %s\r\n\r\n", c.Event.ID, c.Watch))
		for began = time.Now(); time.Since(began) < 5*time.Minute; {
			if _, err := stream.Body.Read(make([]byte, 1000)); err != nil {
				t.Fatalf("the stream ended after %v: %v", time.Since(began), err)
			}
		}
		time.Sleep(time.Minute)
		if _, err := io.ReadAll(stream.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("a stream that nobody read for a minute ended with %v", err)
		}
		stream.Body.Close()
	})
}
