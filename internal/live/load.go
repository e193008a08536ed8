package live

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// data is all that is kept in memory of an event.
type data struct {
	event.State
	head      store.Head
	checksums store.Checksums
	upSince   time.Time
	wake      time.Time // as stored: no deadline is before it, and it is zero if there is none
	rested    time.Time // by this server's own clock: wake is put off until then
	keysRead  bool      // its stored idempotency keys have been asked for
	keysKnown bool      // and all of them are in usedKeys
	checking  atomic.Bool
	diceCheck atomic.Pointer[DiceCheck]
}

func (d *data) due(at time.Time) bool {
	return !d.wake.IsZero() && !d.wake.After(at) || d.Game.PutBack(at)
}

// load reads the event from the store, unless it is in memory. It needs mu.
func (e *Event) load() error {
	switch {
	case e.data != nil:
		return nil
	case time.Now().Before(e.loadAgain):
		return e.loadErr
	}
	return e.catchUp()
}

func (e *Event) mustBeLoaded() error {
	if e.loaded.Load() {
		return nil
	}
	return e.Read(func(View) {})
}

// upgrade brings what an earlier release stored up to date. If that cannot be saved,
// the event can still be read, and the next request tries again.
func (e *Event) upgrade() {
	if e.outdated.Load() {
		_ = e.submit(func(t *tx) error { t.Upgrade(); return nil })
	}
}

// unload needs mu. Streams stay as they are, and load the event again when it changes.
func (e *Event) unload() {
	e.data = nil
	e.weigh(0)
	e.loaded.Store(false)
}

// catchUp reads what memory lacks, which is everything if the event is not
// loaded, and tells those who watch. It needs mu.
func (e *Event) catchUp() error {
	d := e.data
	if d == nil {
		d = &data{upSince: time.Now()}
		e.lastUsed = d.upSince
	}
	// Others are waiting on this, so it must outlive whoever asked first.
	news, err := e.service.store.Since(context.Background(), e.ID, d.head.Revision)
	switch {
	case errors.Is(err, store.ErrNotFound):
		e.dropDeleted()
		return errNoEvent()
	case errors.Is(err, store.ErrDamaged):
		e.unload()
		return e.cannotLoad(err)
	case err != nil:
		return e.cannotLoad(err)
	case news.From != d.head.Stamp: // the database has gone back to a backup or a standby
		e.unload()
		return e.catchUp()
	}
	changes, err := e.learn(d, news)
	if err != nil {
		e.unload()
		return e.cannotLoad(err)
	}
	e.publish(d, changes, news.Rows != nil)
	return nil
}

func (e *Event) learn(d *data, news store.Update) (changes game.Changes, err error) {
	defer panics.Contain(&err)
	if err := d.checksums.Follow(news); err != nil {
		return changes, err
	}
	first := d.head.Revision == 0
	if news.Rows != nil {
		changes = d.Load(news.Rows)
	}
	err = e.entries(d.head.Revision, news.Revision, d.Game.Length, func(entry record.Entry, bytes int) error {
		more, err := d.Apply(entry, bytes)
		if !changes.Room {
			changes.Add(more)
		}
		return err
	})
	d.head, d.wake = news.Head, news.Wake
	if err == nil && first {
		err = d.checkStored()
	}
	return changes, err
}

// checkStored finds damage that is older than the checksums.
func (d *data) checkStored() error {
	if err := d.CheckSound(); err != nil {
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	}
	return nil
}

// publish makes d, which is on disk, what readers see. It needs mu.
func (e *Event) publish(d *data, play game.Changes, guests bool) {
	e.data = d
	e.weigh(d.weight())
	e.outdated.Store(d.Outdated())
	e.loaded.Store(true)
	if *e.head.Swap(new(d.head)) != d.head {
		e.signals.send(play, guests)
	}
	e.setTimer()
}

// dropDeleted lets go of an event that no longer exists. It needs mu.
func (e *Event) dropDeleted() {
	e.unload()
	e.timer.Stop()
	e.failing.Store(false)
	e.head.Store(&store.Head{})
	e.signals.send(game.Changes{Room: true}, true)
}

func (e *Event) cannotLoad(err error) error {
	_, illegal := errors.AsType[*record.LineError](err)
	if illegal || errors.Is(err, store.ErrDamaged) || errors.Is(err, panics.ErrPanic) {
		// Reading it again at once would only keep the server busy.
		e.loadErr, e.loadAgain = e.service.refuseDamaged("event", e.ID, e.ID, err), time.Now().Add(time.Second)
		return e.loadErr
	}
	e.service.log.Error("cannot load an event", "event", e.ID, "error", err)
	e.loadErr, e.loadAgain = errNoDatabase(), time.Now().Add(100*time.Millisecond)
	return e.loadErr
}

// entries hands over the stored entries between two revisions, which follow some lines.
func (e *Event) entries(after, upTo store.Revision, lines int, visit func(entry record.Entry, bytes int) error) error {
	var entry record.Entry
	return e.service.store.Lines(context.Background(), e.ID, after, upTo, func(line []byte) error {
		lines++
		err := entry.UnmarshalJSON(line)
		if err == nil {
			err = visit(entry, len(line))
		}
		if err != nil {
			return &record.LineError{Line: lines, Err: err}
		}
		return nil
	})
}

// refresh catches up with other servers. While the database is away it refuses,
// since memory may be behind a score that someone has already been shown.
func (e *Event) refresh() error {
	before := e.known()
	latest, err := e.service.store.Latest(context.Background(), e.ID)
	if err != nil {
		return errNoDatabase() // the poll logs it
	}
	// Memory may have gone on, by this server's own commits, while the answer was on its way.
	fresh := func() bool {
		known := e.known()
		return e.loaded.Load() && (latest == before || latest == known || before.Revision < latest.Revision && latest.Revision < known.Revision)
	}
	if fresh() {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case fresh():
		return nil
	case e.data == nil:
		return e.load()
	}
	return e.catchUp()
}

// refreshSoon refreshes soon, however often it is called meanwhile.
func (e *Event) refreshSoon() {
	if e.refreshing.Swap(true) {
		return
	}
	e.service.spawn(func() {
		e.mu.RLock() // the news may be of this server's own commit, which is still in hand
		loaded := e.data != nil
		e.mu.RUnlock()
		e.refreshing.Store(false)
		if loaded {
			_ = e.refresh() // the poll will try again
		} else {
			e.signals.send(game.Changes{Room: true}, true) // any who watch will load it
		}
	})
}
