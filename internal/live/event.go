package live

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/store"
	"bunco/internal/worker/batch"
)

const (
	// idleAfter is how long an event stays in memory with nobody using it.
	idleAfter = 10 * time.Minute
	// Timers stand still while a laptop sleeps, so look at the time of day now and then.
	longestSleep = 30 * time.Second
)

// An Event is one running event. Its methods are safe for concurrent use.
type Event struct {
	ID      access.EventID
	service *Service
	signals signals
	queue   batch.Queue[*job]
	timer   *time.Timer // runs for as long as the event is loaded

	// The writer holds mu until its changes are on disk, so readers never see more.
	mu        sync.RWMutex
	data      *data // nil until loaded, once idle, and after a failed save
	lastUsed  time.Time
	diskFull  bool // at the latest save
	loadErr   error
	loadAgain time.Time // until then, loadErr stands

	// These can be read without mu.
	loaded     atomic.Bool
	weight     atomic.Int64               // as counted in the service's crowding
	head       atomic.Pointer[store.Head] // the latest that was in memory
	failing    atomic.Bool                // the timer is set for another try
	used       atomic.Bool                // since the timer last looked
	refreshing atomic.Bool
	outdated   atomic.Bool // an earlier release stored it
}

func newEvent(s *Service, id access.EventID) *Event {
	e := &Event{ID: id, service: s, signals: signals{looks: &s.looks}}
	e.head.Store(&store.Head{})
	e.timer = time.AfterFunc(time.Hour, func() { s.spawn(e.onTimer) })
	e.timer.Stop()
	return e
}

func (e *Event) known() store.Head { return *e.head.Load() }

// Read calls look with the event as it is on disk. Writes wait meanwhile, so
// look should copy what it needs and return.
func (e *Event) Read(look func(View)) error {
	e.use()
	if e.tryRead(look) {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	err := e.load()
	if err == nil {
		look(e.view())
	}
	return err
}

func (e *Event) tryRead(look func(View)) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.data != nil {
		look(e.view())
	}
	return e.data != nil
}

func (e *Event) use() {
	if !e.used.Load() { // a store on every read would have the cores fight over it
		e.used.Store(true)
	}
}

// idleFor is how long nobody has used the event. It needs mu.
func (e *Event) idleFor() time.Duration {
	if e.used.Swap(false) {
		e.lastUsed = time.Now()
	}
	return time.Since(e.lastUsed)
}

// onTimer is the timer going off.
func (e *Event) onTimer() {
	if !e.unloadIfIdle() {
		// The writer acts on deadlines before anything else, so an empty write is enough.
		_ = e.submit(func(*tx) error { return nil })
	}
}

// unloadIfIdle reports whether nothing is due, having set the timer again or let an idle event go.
func (e *Event) unloadIfIdle() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	now := e.service.timeOfDay()
	if e.data == nil || e.data.due(now) {
		return false
	}
	e.failing.Store(false)
	if e.idleFor() >= idleAfter && !e.data.due(now.Add(idleAfter)) {
		e.unload()
	} else {
		e.setTimer()
	}
	return true
}

// setTimer needs mu, and the event loaded.
func (e *Event) setTimer() {
	switch wake := e.data.wake; {
	case e.failing.Load():
	case wake.IsZero():
		e.timer.Reset(longestSleep)
	default:
		e.timer.Reset(min(wake.Sub(e.service.timeOfDay())+time.Millisecond, longestSleep))
	}
}

// RecordMemory is about how many bytes WriteRecord holds, however long the record is.
const RecordMemory = 2 * store.LinesPage

// WriteRecord writes the record as JSON Lines.
func (e *Event) WriteRecord(ctx context.Context, w io.Writer) error {
	var upTo store.Revision
	if err := e.Read(func(v View) { upTo = v.data.head.Revision }); err != nil {
		return err
	}
	return e.writeRecordUpTo(ctx, w, upTo)
}

func (e *Event) writeRecordUpTo(ctx context.Context, w io.Writer, upTo store.Revision) error {
	return e.noteDamage(e.service.store.Lines(ctx, e.ID, 0, upTo, func(line []byte) error {
		_, err := w.Write(line)
		return err
	}))
}
