package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// A load is one way to keep the tables busy. With no events, it is the baseline.
type load struct {
	name   string
	events int
	keyed  bool
}

type throughput struct {
	rolls     int
	perSecond float64
	cpu       cpuUsage // for each roll
}

// rolls measures durable rolls a second. The loads are interleaved, so that
// other work on the machine affects them equally.
func (b *bench) rolls(ctx context.Context) ([]row, error) {
	loads := []load{
		{name: "the baseline"},
		{name: "one event", events: 1},
		{name: fmt.Sprint(b.busyTables, " events"), events: b.busyTables},
		{name: "one event, with an Idempotency-Key", events: 1, keyed: true},
		{name: fmt.Sprint(b.busyTables, " events, with an Idempotency-Key"), events: b.busyTables, keyed: true},
	}
	runs := make([][]throughput, len(loads))
	for range b.rounds {
		for i, l := range loads {
			t, err := b.measureThroughput(ctx, l)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", l.name, err)
			}
			runs[i] = append(runs[i], t)
		}
	}
	rate := func(t throughput) float64 { return t.perSecond }
	var rows []row
	for i, l := range loads {
		r := row{measure: fmt.Sprintf("rolls a second at %d tables: %s", b.busyTables, l.name), result: fmt.Sprintf("%.0f", median(runs[i], rate))}
		if l.events > 0 {
			ratio := median(runs[i], rate) / median(runs[0], rate)
			r.result += fmt.Sprintf(", %.2f of the baseline", ratio)
			r.target, r.met = "at least 0.75", ratio >= 0.75
		}
		r.result += fmt.Sprintf("; CPU a roll: server %s, driver %s",
			cpuTime(median(runs[i], func(t throughput) time.Duration { return t.cpu.server })),
			cpuTime(median(runs[i], func(t throughput) time.Duration { return t.cpu.driver })))
		rows = append(rows, r)
	}
	return rows, nil
}

func (b *bench) startLoad(ctx context.Context, l load) (*server, []*startedEvent, error) {
	if l.events == 0 {
		return b.startBaseline(ctx)
	}
	s, err := b.serveEmpty(ctx)
	if err != nil {
		return nil, nil, err
	}
	c, err := s.dial()
	events := make([]*startedEvent, l.events)
	for i := 0; i < l.events && err == nil; i++ {
		events[i], err = startEvent(c, b.busyTables/l.events, timerRules)
	}
	if err != nil {
		s.stop()
	}
	return s, events, err
}

// measureThroughput is one timed run, on a server of its own.
func (b *bench) measureThroughput(ctx context.Context, l load) (throughput, error) {
	s, events, err := b.startLoad(ctx, l)
	if err != nil {
		return throughput{}, err
	}
	defer s.stop()
	var tables []*busyTable
	for _, e := range events {
		for _, at := range e.tables {
			t, err := joinTable(s, e, at)
			if err != nil {
				return throughput{}, err
			}
			tables = append(tables, t)
		}
	}
	counts, began := make([]int, len(tables)), time.Now()
	cpu, err := s.cpuDuring(func() error {
		return inParallel(len(tables), func(i int) error {
			for counts[i] == 0 || time.Since(began) < b.length {
				if err := tables[i].roll(l.keyed); err != nil {
					return err
				}
				counts[i]++
			}
			return nil
		})
	})
	took := time.Since(began)
	if err != nil {
		return throughput{}, err
	}
	// The baseline has no record.
	for i, acknowledged := range slices.Collect(slices.Chunk(counts, len(events[0].tables)))[:l.events] {
		if err := events[i].checkRecord(s, acknowledged); err != nil {
			return throughput{}, err
		}
	}
	rolls := sum(counts)
	return throughput{rolls, float64(rolls) / took.Seconds(), cpu.per(rolls)}, nil
}

// A busyTable is four players on the API, who never stop to think.
type busyTable struct {
	number  int
	actions string
	conn    *conn
	streams [4]*stream
	headers map[string]string // by player
	version int
	roller  string // the headers of whoever holds the dice
	body    []byte
}

func joinTable(s *server, e *startedEvent, at tableState) (t *busyTable, err error) {
	t = &busyTable{number: at.Table, actions: e.path() + "/actions", headers: map[string]string{}, version: -1}
	for seat, id := range at.Seats {
		t.headers[id] = bearer(e.tokens[id])
		if t.streams[seat], err = s.follow(fmt.Sprint(e.path(), "/stream?table=", at.Table), t.headers[id]); err != nil {
			return nil, err
		}
	}
	if t.conn, err = s.dial(); err != nil {
		return nil, err
	}
	return t, t.readStates()
}

// roll returns when the roll is answered and all four streams have shown it, so a
// server gains nothing by merging changes.
func (t *busyTable) roll(keyed bool) error {
	headers := t.roller
	if keyed {
		headers += "Idempotency-Key: " + rand.Text() + "\r\n"
	}
	t.body = fmt.Appendf(t.body[:0], `{"type":"roll","table":%d,"version":%d}`, t.number, t.version)
	if _, err := t.conn.do(http.StatusOK, http.MethodPost, t.actions, headers, t.body); err != nil {
		return err
	}
	return t.readStates()
}

// readStates reads the next state from each stream, which must all show the same new version.
func (t *busyTable) readStates() error {
	before := t.version
	for seat, s := range t.streams {
		shown, err := s.next()
		if err != nil {
			return fmt.Errorf("table %d: %w", t.number, err)
		}
		version := numberAfter(shown, `"version":`)
		if seat == 0 {
			t.version, t.roller = version, t.headers[string(textAfter(shown, `"turn":"`))]
		}
		if version <= before || version != t.version || t.roller == "" {
			return fmt.Errorf("table %d, seat %d: not the state that follows version %d: %s", t.number, seat, before, shown)
		}
	}
	return nil
}
