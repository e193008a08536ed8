package live

import (
	"cmp"
	"math/rand/v2"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// A tx is one commit: the event's changes, with the receipts and the deadline that are saved beside them.
type tx struct {
	*event.Tx
	data     *data
	store    Store
	pace     *pace
	usedKeys func() *usedKeys
	now      time.Time
	receipts []store.Receipt
	broken   error // the store failed, so nothing may be saved
}

func (s *Service) begin(d *data) *tx {
	env := s.env()
	env.UpSince = env.Now.Add(-time.Since(d.upSince)) // the clock may have been set since
	env.Saves = int(d.head.Revision)
	return &tx{Tx: d.Begin(env), data: d, store: s.store, pace: &s.pace, usedKeys: s.usedKeys, now: env.Now}
}

func (s *Service) env() event.Env {
	return event.Env{Now: s.timeOfDay(), Mails: s.posted != nil, PostsNews: s.flagged != nil, DiskLow: s.diskLow.Load(), Longest: s.longest, NewToken: access.NewToken, IntN: rand.IntN}
}

// run acts on any deadline that has passed, runs the jobs, and saves what they did.
func (t *tx) run(jobs []*job, lock store.EventLock) (change store.Change, err error) {
	defer panics.Contain(&err)
	due := t.data.due(t.now)
	if due {
		t.tick()
	}
	for _, j := range jobs {
		if t.failure() == nil {
			j.err = j.run(t)
		}
	}
	if err := t.failure(); err != nil {
		return change, err
	}
	change = store.Change{ID: t.ID, After: t.data.head.Revision, Stamp: store.NewStamp(), Checksums: &t.data.checksums, Receipts: t.receipts}
	full := t.Full()
	change.Change = t.End()
	if wake := t.nextWake(change.Play, due, full); !wake.Equal(t.data.wake) {
		t.data.wake, change.Wake = wake, &wake
	}
	if change.Empty() {
		return change, nil
	}
	return change, lock.Save(&change)
}

func (t *tx) failure() error { return cmp.Or(t.broken, t.Err()) }

// nextWake looks at every table only when it must, so that a roll costs the
// same in any size of room. Waking too early does no harm.
func (t *tx) nextWake(changes game.Changes, afresh, stopped bool) time.Time {
	wake := t.data.wake
	changes.Room = changes.Room || afresh
	if changes.Room {
		wake = time.Time{}
	}
	next, ok := t.Game.NextDeadline(changes)
	if next = t.paced(next); ok && !stopped && (wake.IsZero() || next.Before(wake)) {
		wake = next.Add(time.Millisecond - 1).Truncate(time.Millisecond) // as it is stored
	}
	return wake
}
