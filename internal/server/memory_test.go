package server

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/live"
	"bunco/test/testmemory"
)

func started(t *testing.T, s *Server, house rules.Rules, people int) live.Created {
	t.Helper()
	c, err := s.events.Create(event.Plan{Title: "Friday", Dice: rules.Tallied, Rules: house, Players: slices.Repeat([]string{"Ann"}, people)})
	if err == nil {
		_, err = c.Event.Do(c.Host, "", game.NextRound{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// askAsHost returns once the answer has begun. The event's id stands for %s in the path.
func (p pipes) askAsHost(t *testing.T, c live.Created, method, path, body string) *http.Response {
	t.Helper()
	return p.ask(t, fmt.Sprintf("%s %s HTTP/1.1\r\nHost: bunco\r\nCookie: bunco_%s=%s\r\nContent-Length: %d\r\n\r\n%s",
		method, fmt.Sprintf(path, c.Event.ID), c.Event.ID, c.Host.Token, len(body), body))
}

// leaveUnread asks for something many times, under a cap on memory, and keeps score in another game. Only then
// does it read the answers, all at once, and return how long each is.
func leaveUnread(t *testing.T, s *Server, p pipes, c live.Created, path string, clients int) (lengths []int64) {
	t.Helper()
	beside, unread := started(t, s, rules.Hall(), 4), make([]io.ReadCloser, clients)
	testmemory.Within(t, 60<<20, func() {
		for i := range unread {
			unread[i] = p.askAsHost(t, c, "GET", path, "").Body //nolint:bodyclose // The pipe is closed when the test ends.
		}
		scored := p.askAsHost(t, beside, "POST", "/api/v1/events/%s/actions", `{"type":"sheet","round":1,"table":1,"points":[3,1]}`)
		if scored.Body.Close(); scored.StatusCode != http.StatusOK {
			t.Errorf("the game beside it got %s", scored.Status)
		}
	})
	lengths = make([]int64, clients)
	var reading sync.WaitGroup
	for i, body := range unread {
		reading.Go(func() {
			var err error
			if lengths[i], err = io.Copy(io.Discard, body); err != nil {
				t.Error(err)
			}
		})
	}
	reading.Wait()
	return lengths
}

func TestAHundredUnreadRecordsTakeLittleMemoryAndCanAllFinish(t *testing.T) {
	servePipes(t, func(t *testing.T, s *Server, p pipes) {
		c := started(t, s, rules.Hall(), 4)
		marks := slices.Repeat([]record.ID{"p1"}, 500)
		for points := range 150 {
			if _, err := c.Event.Do(c.Host, "", game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{points, 0}, Buncos: marks, Triples: marks}}); err != nil {
				t.Fatal(err)
			}
		}
		var whole strings.Builder
		if err := c.Event.WriteRecord(t.Context(), &whole); err != nil || whole.Len() < 700<<10 {
			t.Fatalf("the record has %d bytes (%v)", whole.Len(), err)
		}
		if got := slices.Compact(leaveUnread(t, s, p, c, "/api/v1/events/%s/record", 100)); !slices.Equal(got, []int64{int64(whole.Len())}) {
			t.Errorf("got %d bytes, want %d", got, whole.Len())
		}
	})
}

func TestUnreadLongPagesTakeLittleMemoryAndCanAllFinish(t *testing.T) {
	servePipes(t, func(t *testing.T, s *Server, p pipes) {
		house := rules.Hall()
		house.Games, house.Rounds = 12, 24
		if got := leaveUnread(t, s, p, started(t, s, house, 200), "/e/%s/print/scorecards?names", 20); slices.Min(got) < 3<<20 {
			t.Errorf("the pages have only %d bytes", got)
		}
	})
}

func TestARequestOfTooManyHeadersIsRefused(t *testing.T) {
	servePipes(t, func(t *testing.T, _ *Server, p pipes) {
		for headers, want := range map[int]int{100: http.StatusOK, 101: http.StatusRequestEntityTooLarge} {
			answer := p.ask(t, "GET /healthz HTTP/1.1\r\nHost: bunco\r\n"+strings.Repeat("A: b\r\n", headers)+"\r\n")
			if answer.Body.Close(); answer.StatusCode != want {
				t.Errorf("%d headers got %s", headers, answer.Status)
			}
		}
	})
}
