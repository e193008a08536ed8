package live

import (
	"cmp"
	"time"

	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/panics"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// MaxEntries is the longest record: twice a night of 10,000 people.
const MaxEntries = 5_000_000

// A tx is the changes of one commit, made in memory and gathered for the store.
type tx struct {
	*data
	store         Store
	env           game.Env
	change        store.Change
	play          game.Changes
	guestsChanged bool
	mails         bool
	maxEntries    int
	broken        error // memory is in doubt, so nothing may be saved
}

func (s *Service) begin(d *data) *tx {
	return &tx{
		data: d, store: s.store, mails: s.posted != nil, maxEntries: s.maxEntries,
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

func (t *tx) full() bool { return t.game.Length >= t.maxEntries }

// checkRoom lets a full event take only what it needs for the prizes.
func (t *tx) checkRoom(a Action) error {
	const forThePrizes = 1000
	switch a.(type) {
	case game.End, Delete:
		return nil
	case game.Action:
		if t.full() && (!t.game.Finished() || t.game.Length >= t.maxEntries+forThePrizes) {
			return refusal.Full.Say("This event’s record is full, at %d lines. The host can still end it, and give out the prizes.", t.maxEntries)
		}
	}
	// An action that adds no entry still leaves a revision, and perhaps a receipt.
	if most := 2*t.maxEntries + forThePrizes; t.head.Revision >= store.Revision(most) {
		return refusal.Full.Say("This event has been changed %d times, which is the most. The host can still end it.", most)
	}
	return nil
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
