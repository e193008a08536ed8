package live

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// An Event is one running event. Its methods are safe for concurrent use.
type Event struct {
	ID      access.EventID
	service *Service
	signals signals
	queue   queue
	timer   *time.Timer

	// The writer holds mu until its changes are on disk, so readers never see more.
	mu   sync.RWMutex
	data *data // nil until loaded, and after a failed save
}

// data is all that is kept in memory of an event.
type data struct {
	row     store.Event
	guests  *guests.List
	grants  map[access.Hash]access.Identity
	game    *game.State
	sums    sums
	upSince time.Time
	wake    time.Time // no deadline is before this; zero if there is none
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
	// Others are waiting on this load, so it must outlive whoever asked first.
	ctx := context.Background()
	loaded, err := e.service.store.Load(ctx, e.ID)
	if errors.Is(err, store.ErrNotFound) {
		return refusal.NotFound.Say("There is no such event here. Check the link with your host.")
	}
	d := newData(loaded)
	if err == nil {
		err = e.service.store.Lines(ctx, e.ID, func(line []byte) error {
			var entry record.Entry
			err := entry.UnmarshalJSON(line)
			if err == nil {
				err = d.game.Apply(entry)
			}
			if err != nil {
				return &record.LineError{Line: d.game.Length + 1, Err: err}
			}
			return nil
		})
	}
	if err != nil {
		e.service.log.Error("cannot load an event", "event", e.ID, "error", err)
		return refusal.Internal.Say("This event cannot be read from the server’s database. Please tell whoever runs the server.")
	}
	d.upSince, d.sums = time.Now(), newSums(d.game)
	d.wake, _ = d.game.NextDeadline(game.Changes{Room: true})
	e.data = d
	e.setTimer()
	return nil
}

func newData(l store.Loaded) *data {
	d := &data{row: l.Event, guests: guests.NewList(l.Guests), game: game.New(l.Event.Plan), grants: map[access.Hash]access.Identity{}}
	for _, g := range l.Grants {
		d.grants[g.Hash] = g.Identity
	}
	return d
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

// A Caller is someone who has shown one of the event's tokens.
type Caller struct {
	access.Identity
	Token access.Token
}

// Identify returns who the tokens stand for, each identity once, in order.
// It refuses if none is the event's.
func (e *Event) Identify(tokens ...access.Token) ([]Caller, error) {
	var callers []Caller
	seen := map[access.Identity]bool{}
	err := e.Read(func(v View) {
		for _, token := range tokens {
			if who, ok := v.data.grants[token.Hash()]; ok && !seen[who] {
				callers, seen[who] = append(callers, Caller{who, token}), true
			}
		}
	})
	if err == nil && len(callers) == 0 {
		err = errNoToken()
	}
	return callers, err
}

func errNoToken() error {
	return refusal.NoToken.Say("You need a link to this event. Ask your host for yours.")
}

// WriteRecord writes the record as JSON Lines.
func (e *Event) WriteRecord(ctx context.Context, w io.Writer) error {
	return e.service.store.Lines(ctx, e.ID, func(line []byte) error {
		_, err := w.Write(append(line, '\n'))
		return err
	})
}

// ReadAs is Read for a caller whose token may have been cancelled since it was shown.
func (e *Event) ReadAs(by Caller, look func(View) error) error {
	var refused error
	err := e.Read(func(v View) {
		if refused = v.Check(by); refused == nil {
			refused = look(v)
		}
	})
	return cmp.Or(err, refused)
}

// Check refuses a caller whose token has been cancelled.
func (v View) Check(by Caller) error { return v.data.check(by) }

func (d *data) check(by Caller) error {
	if who, ok := d.grants[by.Token.Hash()]; !ok || who != by.Identity {
		return errNoToken()
	}
	return nil
}
