package live

import (
	"maps"
	"sync"
	"time"

	"bunco/internal/event/access"
)

const (
	// houseRate is how many entries a second the clocks of all events may write together.
	// It is enough for the largest hall to roll once a second at every table.
	houseRate = 2500
	// houseLead is how far ahead of its share an event may get, so that an ordinary game never waits.
	houseLead = time.Second
)

// A pace shares houseRate equally among the events whose clocks are writing. An event that
// writes much waits long, and one that writes little hardly waits, whatever the others do.
type pace struct {
	mu    sync.Mutex
	busy  map[access.EventID]time.Time // until when each has used its share
	swept time.Time
}

// spend counts what an event's clocks have written, and returns when they may write again.
func (p *pace) spend(id access.EventID, entries int) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(p.swept) > houseLead/10 {
		maps.DeleteFunc(p.busy, func(_ access.EventID, until time.Time) bool { return until.Before(now) })
		p.swept = now
	}
	if p.busy == nil {
		p.busy = map[access.EventID]time.Time{}
	}
	if p.busy[id].Before(now) {
		p.busy[id] = now
	}
	// A revision's own row takes about as much room as an entry.
	p.busy[id] = p.busy[id].Add(time.Duration(entries+1) * time.Duration(len(p.busy)) * time.Second / houseRate)
	return p.busy[id].Add(-houseLead)
}

// tick acts on the deadlines that have passed, and counts that against the event's pace.
func (t *tx) tick() {
	before := t.Game.Length
	t.Tick()
	if entries := t.Game.Length - before; entries > 0 {
		t.data.rested = t.pace.spend(t.ID, entries)
	}
}

// paced puts a deadline off until the event's clocks may write again. The timer's bell does not wait.
func (t *tx) paced(deadline time.Time) time.Time {
	rest := time.Until(t.data.rested)
	if rest <= 0 || deadline.After(t.now.Add(rest)) {
		return deadline
	}
	if bell, timed := t.Game.BellAt(); timed && bell.Before(t.now.Add(rest)) {
		return bell
	}
	return t.now.Add(rest)
}
