package live

import (
	"time"

	"bunco/internal/game"
	"bunco/internal/guests"
	"bunco/internal/record"
	"bunco/internal/store"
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
	broken        error // memory is in doubt, so nothing may be saved
}

func (s *Service) begin(d *data) *tx {
	return &tx{
		data: d, store: s.store, mails: s.posted != nil,
		change: store.Change{ID: d.row.ID, After: d.game.Length},
		env:    d.env(),
	}
}

func (d *data) env() game.Env {
	// The record keeps milliseconds, and replay must see the times that play saw.
	return game.Env{
		Now: time.Now().UTC().Truncate(time.Millisecond), UpSince: d.upSince, Seed: d.row.Seed,
		Waiting: d.waiting, HasPlace: func(id record.ID) bool { return !d.guests.Get(id).Waiting },
	}
}

func (t *tx) run(batch []*job) (err error) {
	defer contain(&err)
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
	t.fillOutbox()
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

func (t *tx) putGuest(g guests.Guest) guests.Guest {
	g = t.guests.Put(g)
	t.change.Guests, t.guestsChanged = append(t.change.Guests, g), true
	return g
}
