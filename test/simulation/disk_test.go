package simulation

import (
	"bytes"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/thread"
	"bunco/internal/store"
)

// A disk is a replay of what is stored of an event. It reads past the service and
// the faults, so looking keeps nothing in memory and wakes no clock.
type disk struct {
	revision store.Revision
	readAt   time.Time
	rows     *event.Rows
	record   bytes.Buffer
	lines    []line
	game     *game.State
	threads  *thread.Threads
}

type line struct {
	record.Entry
	text    string
	byClock bool // the server may have written it unasked
}

func newDisk() *disk {
	g := game.New(record.Event{})
	return &disk{game: g, threads: thread.Follow(g)}
}

func (d *disk) deadline() (time.Time, bool) { return d.game.NextDeadline(game.Changes{Room: true}) }

func (d *disk) hasGuest(id record.ID) bool {
	return id == "" || slices.ContainsFunc(d.rows.Guests, func(g guests.Guest) bool { return g.ID == id })
}

// follow reads what has been stored since it last looked.
func (p *party) follow() {
	d := p.disk
	defer func() { d.readAt = time.Now() }()
	var written bool
	if p.troubles.with(func() { written, p.troubles.written = p.troubles.written, false }); !written && d.revision > 0 {
		return
	}
	news, err := p.db.Since(p.Context(), p.id, d.revision)
	p.must(err)
	if news.Rows != nil {
		whole, err := p.db.Since(p.Context(), p.id, 0)
		p.must(err)
		d.rows = whole.Rows
		d.threads.Update(d.rows.Messages)
	}
	p.must(p.db.Lines(p.Context(), p.id, d.revision, news.Revision, func(text []byte) error {
		l := line{text: string(text)}
		if err := l.UnmarshalJSON(text); err != nil {
			return err
		}
		l.byClock = d.clockMayWrite(l.Entry)
		if late, ok := l.Fact.(record.Late); ok {
			p.checkExcuse(late)
		}
		if opening, ok := l.Fact.(record.Round); ok {
			p.checkSeats(opening)
		}
		d.lines = append(d.lines, l)
		d.record.Write(text)
		if err := d.game.Apply(l.Entry); err != nil {
			p.failf("the record does not replay: %v", err)
		}
		return nil
	}))
	d.revision = news.Revision
}

// clockMayWrite reports whether an entry is one that a passed deadline leads to.
func (d *disk) clockMayWrite(e record.Entry) bool {
	if len(d.lines) == 0 {
		return false
	}
	before := &d.lines[len(d.lines)-1]
	at, running := d.deadline()
	due, follows := running && !at.After(e.At), before.byClock && before.At.Equal(e.At)
	switch f := e.Fact.(type) {
	case record.Late, record.Bell:
		return due
	case record.Round, record.Picking:
		return due || follows
	case record.Roll:
		presser := d.game.Player(f.By)
		if f.By == "" {
			presser = d.game.Player(f.Player)
		}
		return f.By == record.ByHouse && (due || follows) || presser != nil && presser.Computer && due
	case record.Player, record.Stay, record.Replace, record.Pause, record.Tiebreak, record.Reveal:
		return follows
	case record.Resume:
		// The server bridges a clock that was put back with a pause.
		bridges := before.Fact == record.Fact(record.Pause{}) && e.At.Before(before.At)
		before.byClock = before.byClock || bridges
		return bridges
	}
	return false
}
