package simulation

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"
	"time"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/store"
)

// openStore is the only place that knows which database this is. Each call of
// what it returns connects to the same one afresh.
func openStore(t *testing.T) func() (*store.Store, error) {
	// No power is cut here, so where memory can stand in for the disk it saves most of the time.
	dir, err := os.MkdirTemp("/dev/shm", "bunco") //nolint:usetesting // TempDir cannot be told where.
	if err != nil {
		dir = t.TempDir()
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return func() (*store.Store, error) { return store.Open(t.Context(), dir) }
}

type fault string

const (
	failedWrite  fault = "failed write"
	fullDisk     fault = "full disk"
	unsureLanded fault = "unsure write that landed"
	unsureLost   fault = "unsure write that was lost"
	failedRead   fault = "failed read"
)

var errPlanted = errors.New("a planted fault")

// troubles are what is in store for one event or club. Each has its own, so that
// it does not matter which of two reaches the database first.
type troubles struct {
	mu      sync.Mutex
	writes  []fault // for the coming writes; an empty one succeeds
	reads   []fault
	gate    chan struct{} // if set, the event's writer waits here
	latest  time.Time
	written bool // since the disk was last read
	seen    tally
}

func (tr *troubles) with(do func()) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	do()
}

// addTo hands over what happened. It is counted apart, since the service's own goroutines meet faults too.
func (tr *troubles) addTo(all tally) {
	tr.with(func() {
		for what, n := range tr.seen {
			all[what] += n
		}
	})
}

func (tr *troubles) next(queue *[]fault) (f fault) {
	tr.with(func() {
		if len(*queue) > 0 {
			f, *queue = (*queue)[0], (*queue)[1:]
		}
		if f != "" {
			tr.latest = time.Now()
			tr.seen["fault: "+string(f)]++
		}
	})
	return f
}

func (w *world) plantFaults(tr *troubles) {
	tr.with(func() {
		for range 1 + w.IntN(4) {
			if w.oneIn(3) {
				tr.reads = append(tr.reads, oneOf(w, "", failedRead, failedRead))
			} else {
				tr.writes = append(tr.writes, oneOf(w, "", failedWrite, fullDisk, unsureLanded, unsureLanded, unsureLost))
			}
		}
	})
}

// write saves, unless the next fault says otherwise.
func (tr *troubles) write(save func() error) error {
	tr.with(func() { tr.written = true })
	switch tr.next(&tr.writes) {
	case failedWrite:
		return errPlanted
	case fullDisk:
		return store.ErrFull
	case unsureLost:
		return store.ErrUnsure
	case unsureLanded:
		return errors.Join(store.ErrUnsure, save())
	default:
		return save()
	}
}

// A faultyStore is the real store, but for each event's troubles.
type faultyStore struct {
	live.Store
	events *sync.Map // of *troubles, by event
	// Emptying SQLite's log sleeps while anyone reads, which would let the scheduler move the pretend clock.
	scrubbing *sync.RWMutex
}

func (s faultyStore) read() (done func()) {
	s.scrubbing.RLock()
	return s.scrubbing.RUnlock
}

func (s faultyStore) of(id access.EventID) *troubles {
	found, _ := s.events.Load(id)
	if tr, ok := found.(*troubles); ok {
		return tr
	}
	return &troubles{seen: tally{}}
}

func (s faultyStore) readFails(id access.EventID) bool {
	tr := s.of(id)
	return tr.next(&tr.reads) != ""
}

func (s faultyStore) Since(ctx context.Context, id access.EventID, known store.Revision) (store.Update, error) {
	if s.readFails(id) {
		return store.Update{}, errPlanted
	}
	defer s.read()()
	return s.Store.Since(ctx, id, known)
}

// Lines fails part of the way through, which leaves half a game in memory.
func (s faultyStore) Lines(ctx context.Context, id access.EventID, after, upTo store.Revision, visit func([]byte) error) error {
	defer s.read()()
	if s.readFails(id) {
		return errors.Join(errPlanted, s.Store.Lines(ctx, id, after, (after+upTo)/2, visit))
	}
	return s.Store.Lines(ctx, id, after, upTo, visit)
}

func (s faultyStore) Receipt(ctx context.Context, id access.EventID, key store.ReceiptKey) (store.Receipt, error) {
	if s.readFails(id) {
		return store.Receipt{}, errPlanted
	}
	defer s.read()()
	return s.Store.Receipt(ctx, id, key)
}

// Waking takes a moment, or the poll would race the timers that fall on the same instant.
func (s faultyStore) DueBefore(ctx context.Context, before time.Time) ([]access.EventID, error) {
	time.Sleep(7 * time.Nanosecond)
	defer s.read()()
	return s.Store.DueBefore(ctx, before)
}

func (s faultyStore) Lock(id access.EventID) (store.EventLock, error) {
	tr := s.of(id)
	var gate chan struct{}
	if tr.with(func() { gate = tr.gate }); gate != nil {
		<-gate
	}
	lock, err := s.Store.Lock(id)
	return faultyLock{lock, tr, s.scrubbing}, err
}

type faultyLock struct {
	store.EventLock
	troubles  *troubles
	scrubbing *sync.RWMutex
}

func (t faultyLock) Save(c *store.Change) error {
	if c.Scrub {
		t.scrubbing.Lock()
		defer t.scrubbing.Unlock()
	}
	err := t.troubles.write(func() error { return t.EventLock.Save(c) })
	if err == nil && len(c.Receipts) > 1 {
		t.troubles.with(func() { t.troubles.seen["commit: shared"]++ })
	}
	return err
}

func (s faultyStore) Club(ctx context.Context, id club.ID) (store.Club, error) {
	if s.readFails(id) {
		return store.Club{}, errPlanted
	}
	return s.Store.Club(ctx, id)
}

func (s faultyStore) SaveClub(ctx context.Context, d *club.Details, version int64) error {
	return s.of(d.ID).write(func() error { return s.Store.SaveClub(ctx, d, version) })
}
