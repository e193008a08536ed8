package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
)

// begin sends all of a request but its last byte. The rest is sent by finish, which returns the status.
func (p pipes) begin(t *testing.T, path, token, body string) (finish func() int) {
	near, far := net.Pipe()
	p.arriving <- far
	t.Cleanup(func() { near.Close() })
	last := len(body) - 1
	_, _ = fmt.Fprintf(near, "POST %s HTTP/1.1\r\nHost: bunco\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", path, token, len(body), body[:last])
	return func() int {
		_, _ = io.WriteString(near, body[last:]) // if either fails, so will the reading
		answer, err := http.ReadResponse(bufio.NewReader(near), nil)
		if err != nil {
			return 0
		}
		defer answer.Body.Close()
		return answer.StatusCode
	}
}

func TestStoppingEndsStreamsAndFinishesWhatIsInHand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		ctx, stop := context.WithCancel(t.Context())
		config := Config{Addr: "127.0.0.1:0", DataDir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
		s, err := Open(ctx, config)
		must(err)
		p, served := pipes{s.listener, make(chan net.Conn)}, make(chan error)
		s.listener = p
		go func() { served <- s.Serve(ctx) }()

		c, err := s.events.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: rules.Hall(), Players: strings.Fields("Ann Bea Cy Di")})
		must(err)
		file, err := os.ReadFile("../format/eventfile/testdata/supper.jsonl")
		must(err)
		event, token := "/api/v1/events/"+string(c.Event.ID), string(c.Host.Token)
		ended := make(chan error)
		for _, version := range []string{"1.0", "1.1"} {
			stream := p.ask(t, fmt.Sprintf("GET %s/stream HTTP/%s\r\nHost: bunco\r\nAuthorization: Bearer %s\r\n\r\n", event, version, token))
			defer stream.Body.Close()
			go func(body io.Reader) {
				_, err := io.ReadAll(body)
				ended <- err
			}(stream.Body)
		}
		action := p.begin(t, event+"/actions", token, `{"type":"next-round"}`)
		upload := p.begin(t, "/api/v1/event-files", "", string(file))
		stalled := p.begin(t, event+"/actions", token, `{"type":"end"}`)
		synctest.Wait()

		began := time.Now()
		stop()
		must(<-ended)
		must(<-ended)
		if took := time.Since(began); took > 0 {
			t.Errorf("the streams went on for %v", took)
		}
		time.Sleep(shutdownTimeout - time.Second)
		if acted, opened := action(), upload(); acted != http.StatusOK || opened != http.StatusCreated {
			t.Errorf("the action got %d and the upload %d", acted, opened)
		}
		must(<-served)
		if took, status := time.Since(began), stalled(); took != shutdownTimeout || status != 0 {
			t.Errorf("stopping took %v, and the stalled request got %d", took, status)
		}

		s, err = Open(t.Context(), config)
		must(err)
		e, err := s.events.Event(c.Event.ID)
		must(err)
		must(e.Read(func(v live.View) {
			if !v.Game.Started() || v.Game.Finished() {
				t.Errorf("after a restart the event is %v", v.Game.Phase())
			}
		}))
		must(s.Serve(ctx))
	})
}
