package live

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

const (
	maxQueue = 10_000
	// retryAfter is how long the clocks wait after a failed save.
	retryAfter = 3 * time.Second
)

// A job is one request's part of a commit.
type job struct {
	run  func(*tx) error
	err  error
	done chan struct{}
}

type queue struct {
	mu      sync.Mutex
	jobs    []*job
	writing bool
}

// write is the one way that an event changes. It runs run with the event to
// itself, and returns once what run did is on disk. If run returns an error it
// must have changed nothing. Jobs that queue up meanwhile share the next commit.
func (e *Event) write(run func(*tx) error) error {
	j := &job{run: run, done: make(chan struct{})}
	if err := e.enqueue(j); err != nil {
		return err
	}
	<-j.done
	return j.err
}

func (e *Event) enqueue(j *job) error {
	q := &e.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) >= maxQueue {
		return refusal.TooSoon.Say("The server is very busy. Please try again.").After(time.Second)
	}
	if !q.writing && !e.service.spawn(e.drain) {
		return refusal.NotSaved.Say("The server is restarting, so that was not saved. Please try again.").After(retryAfter)
	}
	q.jobs, q.writing = append(q.jobs, j), true
	return nil
}

func (e *Event) drain() {
	q := &e.queue
	for {
		q.mu.Lock()
		batch := q.jobs
		q.jobs, q.writing = nil, len(batch) > 0
		q.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		err := e.commit(batch)
		for _, j := range batch {
			if err != nil {
				j.err = err // a refusal too, since it may rest on what was not saved
			}
			close(j.done)
		}
	}
}

func (e *Event) commit(batch []*job) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.load(); err != nil {
		if !refusal.NotFound.Is(err) {
			e.timer.Reset(retryAfter)
		}
		return err
	}
	t := e.service.begin(e.data)
	if err := t.run(batch); err != nil {
		e.service.log.Error("cannot save an event", "event", e.ID, "error", err)
		// Memory is now ahead of the disk, so the next reader loads it afresh.
		e.data = nil
		e.timer.Reset(retryAfter)
		return errNotSaved()
	}
	if !t.change.Empty() {
		e.data.sums = newSums(e.data.game)
		e.signals.send(t.play, t.guestsChanged)
	}
	e.setTimer()
	return nil
}

func errNotSaved() error {
	return refusal.NotSaved.Say("The server could not save that, so it did not count. Nothing earlier is lost. Please try again.").After(retryAfter)
}

// A tx is the changes of one commit, made in memory and gathered for the store.
type tx struct {
	*data
	store         Store
	env           game.Env
	change        store.Change
	play          game.Changes
	guestsChanged bool
	broken        error // memory is in doubt, so nothing may be saved
}

func (s *Service) begin(d *data) *tx {
	return &tx{
		data: d, store: s.store,
		change: store.Change{ID: d.row.ID, After: d.game.Length},
		// The record keeps milliseconds, and replay must see the times that play saw.
		env: game.Env{Now: time.Now().UTC().Truncate(time.Millisecond), UpSince: d.upSince, Seed: d.row.Seed, Waiting: d.waiting},
	}
}

func (t *tx) run(batch []*job) (err error) {
	// A fault in one event must not stop the others.
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	due := !t.wake.IsZero() && !t.wake.After(t.env.Now)
	if due {
		out, err := t.game.Tick(t.env)
		if err != nil {
			return err
		}
		t.keep(out)
	}
	for _, j := range batch {
		if j.err = j.run(t); t.broken != nil {
			return t.broken
		}
	}
	t.findWake(due)
	if t.change.Empty() {
		return nil
	}
	return t.store.Save(&t.change)
}

// findWake looks at every table only when it must, so that a roll costs the
// same in any size of room. Waking too early does no harm.
func (t *tx) findWake(afresh bool) {
	changes := t.play
	if changes.Room = changes.Room || afresh; changes.Room {
		t.wake = time.Time{}
	}
	if next, ok := t.game.NextDeadline(changes); ok && (t.wake.IsZero() || next.Before(t.wake)) {
		t.wake = next
	}
	if ticking := !t.wake.IsZero(); ticking != t.row.Ticking {
		t.editRow().Ticking = ticking
	}
}

func (t *tx) keep(out game.Outcome) {
	t.change.Entries = append(t.change.Entries, out.Entries...)
	t.play.Add(out.Changes)
}

func (t *tx) editRow() *store.Event {
	t.change.Event = &t.row
	return &t.row
}

func (t *tx) putGuest(g guests.Guest) {
	t.guests.Put(g)
	t.change.Guests, t.guestsChanged = append(t.change.Guests, g), true
}

func (t *tx) grant(token access.Token, to access.Identity) {
	t.grants[token.Hash()] = to
	t.change.Grants = append(t.change.Grants, access.Grant{Hash: token.Hash(), Identity: to})
}

// revoke cancels all of an identity's tokens.
func (t *tx) revoke(who access.Identity) {
	for hash, identity := range t.grants {
		if identity == who {
			delete(t.grants, hash)
			t.change.Revoked = append(t.change.Revoked, hash)
		}
	}
	t.change.Grants = slices.DeleteFunc(t.change.Grants, func(g access.Grant) bool { return g.Identity == who })
	t.play.Room = true // so that their streams end
}
