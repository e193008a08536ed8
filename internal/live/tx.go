package live

import (
	"cmp"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// A tx is the changes of one commit, made in memory and gathered for the store.
type tx struct {
	*data
	store         Store
	env           game.Env
	change        store.Change
	play          game.Changes
	guestsChanged bool
	mails         bool
	longest       length
	broken        error // memory is in doubt, so nothing may be saved
}

func (s *Service) begin(d *data) *tx {
	return &tx{
		data: d, store: s.store, mails: s.posted != nil, longest: s.longest,
		change: store.Change{ID: d.row.ID, After: d.head.Revision, Stamp: store.NewStamp()},
		env:    d.env(s.timeOfDay()),
	}
}

func (d *data) env(now time.Time) game.Env {
	// The record keeps milliseconds, and replay must see the times that play saw.
	return game.Env{
		Now: now.UTC().Truncate(time.Millisecond), Seed: d.row.Seed,
		UpSince: now.Add(-time.Since(d.upSince)), // the clock may have been set since
		Waiting: d.waiting, HasPlace: func(id record.ID) bool { return !d.guests.Get(id).Waiting },
	}
}

func (t *tx) run(batch []*job, turn store.Turn) (err error) {
	defer panics.Contain(&err)
	due := t.due(t.env.Now)
	if due && !t.full() {
		out, err := t.game.Tick(t.env)
		if err != nil {
			return err
		}
		if t.keep(out); t.broken != nil {
			return t.broken
		}
	}
	for _, j := range batch {
		if j.err = j.run(t); t.broken != nil {
			return t.broken
		}
	}
	t.findWake(due)
	t.fillOutbox()
	if t.change.Empty() {
		return nil
	}
	return turn.Save(&t.change)
}

// findWake looks at every table only when it must, so that a roll costs the
// same in any size of room. Waking too early does no harm.
func (t *tx) findWake(afresh bool) {
	changes, wake := t.play, t.wake
	if changes.Room = changes.Room || afresh; changes.Room {
		wake = time.Time{}
	}
	if next, ok := t.game.NextDeadline(changes); ok && !t.full() && (wake.IsZero() || next.Before(wake)) {
		wake = next.Add(time.Millisecond - 1).Truncate(time.Millisecond) // as it is stored
	}
	if !wake.Equal(t.wake) {
		t.wake, t.change.Wake = wake, &wake
	}
}

// fail stops the whole commit, unless err is nil.
func (t *tx) fail(err error) { t.broken = cmp.Or(t.broken, err) }

func (t *tx) keep(out game.Outcome) {
	t.fail(t.change.Lines.Add(out.Entries...))
	t.play.Add(out.Changes)
}

func (t *tx) editRow() *store.Event {
	t.change.Event = &t.row
	return &t.row
}

func (t *tx) putGuest(g guests.Guest) guests.Guest {
	g = t.guests.Put(g)
	t.change.Guests, t.guestsChanged = append(t.change.Guests, g), true
	return g
}
