package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/thread"
)

// An Event is one running event. Its methods are safe for concurrent use.
type Event struct {
	ID      access.EventID
	service *Service
	signals signals
	queue   queue
	timer   *time.Timer

	// The writer holds mu until its changes are on disk, so readers never see more.
	mu           sync.RWMutex
	data         *data // nil until loaded, and after a failed save
	damagedUntil time.Time
	failures     int // in a row, which slow the timer's retries
}

// data is all that is kept in memory of an event.
type data struct {
	row       store.Event
	guests    *guests.List
	grants    map[access.Hash]access.Identity
	game      *game.State
	results   func() game.Results // worked out at most once between changes
	threads   *thread.Threads
	checking  sync.Once
	diceCheck atomic.Pointer[DiceCheck]
	upSince   time.Time
	wake      time.Time // no deadline is before this; zero if there is none
}

func newEvent(s *Service, id access.EventID) *Event {
	e := &Event{ID: id, service: s}
	// The writer acts on deadlines before anything else, so an empty write is enough.
	e.timer = time.AfterFunc(time.Hour, func() { _ = e.write(func(*tx) error { return nil }) })
	e.timer.Stop()
	return e
}

// Read calls look with the event as it is on disk. Writes wait meanwhile, so
// look should copy what it needs and return.
func (e *Event) Read(look func(View)) error {
	if e.tryRead(look) {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.load(); err != nil {
		return err
	}
	if e.failures == 0 { // otherwise the timer is already set for another try
		e.setTimer()
	}
	look(e.view())
	return nil
}

func (e *Event) tryRead(look func(View)) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.data != nil {
		look(e.view())
	}
	return e.data != nil
}

// load reads the event from the store, unless it is in memory. It needs mu.
func (e *Event) load() error {
	if e.data != nil {
		return nil
	}
	// Reading a damaged event again at once would only keep the server busy.
	if e.damagedUntil.Before(time.Now()) {
		d, err := e.read()
		if errors.Is(err, store.ErrNotFound) {
			return refusal.NotFound.Say("There is no such event here. Check the link with your host.")
		}
		if err == nil {
			e.data = d
			return nil
		}
		e.service.log.Error("cannot load an event", "event", e.ID, "error", err)
		e.damagedUntil = time.Now().Add(time.Second)
	}
	return refusal.Internal.Say("This event cannot be read from the server’s database. Please tell whoever runs the server.")
}

func (e *Event) read() (d *data, err error) {
	defer contain(&err)
	// Others are waiting on this load, so it must outlive whoever asked first.
	ctx := context.Background()
	loaded, err := e.service.store.Load(ctx, e.ID)
	if err != nil {
		return nil, err
	}
	d = newData(loaded)
	err = e.entries(d.game.Apply)
	d.upSince, d.results = time.Now(), sync.OnceValue(d.game.Results)
	d.wake, _ = d.game.NextDeadline(game.Changes{Room: true})
	return d, err
}

// entries hands over the stored record, entry by entry.
func (e *Event) entries(visit func(record.Entry) error) error {
	n := 0
	return e.service.store.Lines(context.Background(), e.ID, func(line []byte) error {
		n++
		var entry record.Entry
		err := entry.UnmarshalJSON(line)
		if err == nil {
			err = visit(entry)
		}
		if err != nil {
			return &record.LineError{Line: n, Err: err}
		}
		return nil
	})
}

// contain turns a panic into an error: a fault in one event must not stop the others.
func contain(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

func newData(l store.Loaded) *data {
	d := &data{row: l.Event, guests: guests.NewList(l.Guests), grants: map[access.Hash]access.Identity{}}
	d.newGame(l.Messages)
	for _, g := range l.Grants {
		d.grants[g.Hash] = g.Identity
	}
	return d
}

// newGame makes the game afresh from the plan, with no entries.
func (d *data) newGame(messages []thread.Message) {
	d.game = game.New(d.row.Plan)
	d.threads = thread.Follow(d.game, messages)
}

func (e *Event) setTimer() {
	// Timers stand still while a laptop sleeps, so look at the time of day now and then.
	const longestSleep = 30 * time.Second
	if e.data.wake.IsZero() {
		e.timer.Stop()
	} else {
		e.timer.Reset(min(time.Until(e.data.wake)+time.Millisecond, longestSleep))
	}
}

// WriteRecord writes the record as JSON Lines.
func (e *Event) WriteRecord(ctx context.Context, w io.Writer) error {
	return e.service.store.Lines(ctx, e.ID, func(line []byte) error {
		_, err := w.Write(append(line, '\n'))
		return err
	})
}
