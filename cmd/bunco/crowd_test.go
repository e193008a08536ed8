package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/server/api"
	"bunco/test/testwait"
)

// A crowd is a hall of tables that roll as fast as they can, and keep track of
// what they were told. They go on asking until they have an answer.
type crowd struct {
	t      *testing.T
	event  api.Created
	tables int

	mu      sync.Mutex
	servers []string
	heard   map[string]int // the entries in every answer, and how often
	refused int            // answers that said that the database was away
	changed *sync.Cond
}

// newCrowd starts an event whose host may roll for anyone, and whose one round lasts until the bell.
func newCrowd(t *testing.T, tables int, servers ...string) *crowd {
	c := &crowd{t: t, tables: tables, servers: servers, heard: map[string]int{}}
	c.changed = sync.NewCond(&c.mu)
	_, created := c.call(servers[0], http.MethodPost, "", "", `{"title":"Power cuts","dice":"rolled",
		"rules":{"games":1,"rounds":1,"round_ends":"timer","round_time":"24h","turn_time":"0s","roll_gap":"0s","tie":"high-die","after_bell":"stop"},
		"players":["Ann"`+strings.Repeat(`,"Bea"`, 4*tables-1)+`]}`)
	if err := json.Unmarshal(created, &c.event); err != nil || c.event.ID == "" {
		t.Fatal(err, string(created))
	}
	c.insist(0, "start", c.event.HostToken, `{"type":"next-round"}`)
	return c
}

func (c *crowd) callAs(token access.Token, server, method, path, key, body string) (status int, answer []byte) {
	req, err := http.NewRequestWithContext(c.t.Context(), method, server+api.Prefix+"/events"+path, strings.NewReader(body))
	if err != nil {
		c.t.Error(err)
		return 0, nil
	}
	req.Header.Set("Authorization", "Bearer "+string(token))
	req.Header.Set("Idempotency-Key", key)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, nil
	}
	defer res.Body.Close()
	if answer, err = io.ReadAll(res.Body); err != nil {
		return 0, nil
	}
	return res.StatusCode, answer
}

func (c *crowd) call(server, method, path, key, body string) (status int, answer []byte) {
	return c.callAs(c.event.HostToken, server, method, path, key, body)
}

func (c *crowd) use(servers ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.servers = servers
}

// ask sends a request to the nth server, and then to each in turn until one answers.
func (c *crowd) ask(nth int, token access.Token, method, path, key, body string) []byte {
	for giveUp := time.Now().Add(testwait.Limit()); time.Now().Before(giveUp) && !c.t.Failed(); nth++ {
		c.mu.Lock()
		server := c.servers[nth%len(c.servers)]
		c.mu.Unlock()
		switch status, text := c.callAs(token, server, method, "/"+string(c.event.ID)+path, key, body); {
		case status == http.StatusOK:
			return text
		case status == http.StatusServiceUnavailable && bytes.Contains(text, []byte("Nothing earlier is lost")):
			c.note(func() { c.refused++ })
		case status != 0:
			c.t.Errorf("%s %s: %d %s", path, body, status, text)
		}
		time.Sleep(10 * time.Millisecond)
	}
	if !c.t.Failed() {
		c.t.Errorf("%s %s: no answer", path, body)
	}
	c.note(func() {})
	return nil
}

func (c *crowd) note(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.changed.Broadcast()
}

func (c *crowd) insist(nth int, key string, token access.Token, action string) {
	var answer struct{ Entries []json.RawMessage }
	_ = json.Unmarshal(c.ask(nth, token, http.MethodPost, "/actions", key, action), &answer) // ask has said what went wrong
	c.note(func() {
		for _, e := range answer.Entries {
			c.heard[string(e)]++
		}
	})
}

// rollAt has the player whose turn it is roll. They look on one server and press on the next.
func (c *crowd) rollAt(table, nth int) {
	var state api.State
	if json.Unmarshal(c.ask(nth, c.event.HostToken, http.MethodGet, fmt.Sprint("?table=", table), "", ""), &state) != nil {
		return
	}
	at := state.Tables[0]
	holder := c.event.Players[slices.IndexFunc(c.event.Players, func(p event.Joined) bool { return p.ID == *at.Turn })]
	c.insist(nth+1, fmt.Sprint("roll-", nth), holder.Token, fmt.Sprintf(`{"type":"roll","table":%d,"version":%d}`, table, at.Version))
}

// rollDuring keeps every table rolling while trouble is made.
func (c *crowd) rollDuring(trouble func()) {
	var over atomic.Bool
	var rolling sync.WaitGroup
	for table := 1; table <= c.tables; table++ {
		rolling.Go(func() {
			for n := table; !over.Load() && !c.t.Failed(); n++ {
				c.rollAt(table, n)
			}
		})
	}
	defer rolling.Wait()
	defer over.Store(true)
	trouble()
}

// await returns once a count has grown by n.
func (c *crowd) await(n int, count func() int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for want := count() + n; count() < want && !c.t.Failed(); {
		c.changed.Wait()
	}
}

func (c *crowd) awaitRolls(n int)    { c.await(n, func() int { return len(c.heard) }) }
func (c *crowd) awaitRefusals(n int) { c.await(n, func() int { return c.refused }) }

// finish rings the bell, and checks that the record is legal and is exactly what was acknowledged.
func (c *crowd) finish() {
	c.t.Helper()
	c.insist(0, "bell", c.event.HostToken, `{"type":"bell"}`)
	text := c.ask(1, c.event.HostToken, http.MethodGet, "/record", "", "")
	if state, err := game.Replay(bytes.NewReader(text)); err != nil || !state.Finished() {
		c.t.Fatalf("the record is not of a finished event: %v", err)
	}
	stored := map[string]int{}
	for line := range strings.Lines(string(text)) {
		stored[strings.TrimSpace(line)]++
	}
	if !maps.Equal(stored, c.heard) {
		c.t.Errorf("%d entries were acknowledged, and %d are in the record, or they differ", len(c.heard), len(stored))
	}
}
