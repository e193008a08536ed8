package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
)

// baselineVariable makes this program the baseline: a bare net/http server that
// pushes an event to a table's streams for each POST, and checks and stores nothing.
const baselineVariable = "BUNCO_BENCH_BASELINE"

type baselineTable struct {
	mu      sync.Mutex
	version int
	streams []chan []byte
}

// The baseline sends as much as the real program does, and no more.
const (
	baselineState = `{"phase":"playing","round":1,"target":1,"paused":false,` +
		`"tables":[{"table":100,"version":%d,"seats":["p100","p200","p300","p400"],"points":[10,10],"turn":"p1","done":false}]}`
	baselineAnswer = `{"entries":[{"type":"roll","table":100,"player":"p100","dice":[1,2,3],"at":"2026-11-02T19:00:00.001Z"}]}`
)

func (t *baselineTable) event() []byte {
	return fmt.Appendf(nil, "event: state\ndata: "+baselineState+"\n\n", t.version)
}

type baseline struct {
	mu     sync.Mutex
	tables map[int]*baselineTable
}

func (b *baseline) table(n int) *baselineTable {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tables[n] == nil {
		b.tables[n] = &baselineTable{}
	}
	return b.tables[n]
}

func (b *baseline) roll(w http.ResponseWriter, r *http.Request) {
	var action struct{ Table int }
	if err := json.NewDecoder(r.Body).Decode(&action); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	t := b.table(action.Table)
	t.mu.Lock()
	t.version++
	event := t.event()
	for _, s := range t.streams {
		s <- event // there is room, since the driver has seen the last one
	}
	t.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(baselineAnswer))
}

func (b *baseline) stream(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(r.FormValue("table"))
	t, events := b.table(n), make(chan []byte, 1)
	t.mu.Lock()
	t.streams = append(t.streams, events)
	events <- t.event()
	t.mu.Unlock()
	w.Header().Set("Content-Type", "text/event-stream")
	for control := http.NewResponseController(w); ; {
		select {
		case <-r.Context().Done():
			return
		case event := <-events:
			if _, err := w.Write(event); err != nil || control.Flush() != nil {
				return
			}
		}
	}
}

func serveBaseline() error {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	b, mux := &baseline{tables: map[int]*baselineTable{}}, http.NewServeMux()
	mux.HandleFunc("POST /api/v1/events/{id}/actions", b.roll)
	mux.HandleFunc("GET /api/v1/events/{id}/stream", b.stream)
	fmt.Printf("http://%s\n", listener.Addr())
	return http.Serve(listener, mux) //nolint:gosec // The baseline has no timeouts on purpose, and only the driver connects.
}

// startBaseline runs the baseline, and returns the event that it pretends to have.
func (b *bench) startBaseline(ctx context.Context) (*server, []*startedEvent, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	e := &startedEvent{id: "baseline", tokens: map[string]string{"p1": "the-baseline-checks-no-key"}}
	for n := range b.busyTables {
		e.tables = append(e.tables, tableState{Table: n + 1, Seats: [4]string{"p1", "p1", "p1", "p1"}})
	}
	s, err := b.start(ctx, []string{baselineVariable + "=1"}, self)
	return s, []*startedEvent{e}, err
}
