// Package live runs events: it loads them, queues and commits their commands, keeps
// their time, and wakes those who watch. Nothing is shown that is not on disk.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/worker/pool"
)

// Store is what the service needs of a database.
type Store interface {
	ClubStore
	Since(context.Context, access.EventID, store.Revision) (store.Update, error)
	Lines(ctx context.Context, id access.EventID, after, upTo store.Revision, visit func(line []byte) error) error
	Latest(context.Context, access.EventID) (store.Head, error)
	ByJoinCode(context.Context, access.Code) (access.EventID, error)
	Grant(context.Context, access.EventID, access.Hash) (access.Identity, error)
	Receipt(context.Context, access.EventID, store.ReceiptKey) (store.Receipt, error)
	ReceiptKeys(ctx context.Context, id access.EventID, most int, visit func(identity, key string)) error
	Picture(context.Context, access.EventID) ([]byte, error)
	DueBefore(ctx context.Context, before time.Time) ([]access.EventID, error)
	Lock(access.EventID) (store.EventLock, error)
	Shared() bool
	Now() time.Time
	Listen(ctx context.Context, heard func(access.EventID, store.Revision))
	Ping(context.Context) error
}

// A Service is every event on this server.
type Service struct {
	store      Store
	log        *slog.Logger
	posted     chan<- struct{}
	flagged    chan<- struct{}
	longest    event.Length
	stop       context.CancelFunc
	timeOfDay  func() time.Time
	clubs      clubCache
	expiry     store.Expiry
	pace       pace
	usedKeys   func() *usedKeys
	looks      pool.Pool // at events that have changed
	crowding   crowding
	lowOnSpace func(context.Context) (bool, error)
	diskLow    atomic.Bool // its latest answer

	copying   sync.Mutex
	unpacking sync.Mutex // one file at a time, since a small one can fill much memory

	mu sync.Mutex
	// An event stays here while anything holds it: a request, a stream, or its own timer.
	events  map[access.EventID]weak.Pointer[Event]
	closed  bool
	workers sync.WaitGroup
}

// An Option changes how the service runs.
type Option func(*Service)

// WithMail makes the service fill the outbox, and signal when it has.
func WithMail(posted chan<- struct{}) Option { return func(s *Service) { s.posted = posted } }

// WithNews lets events post to Discord, and makes the service signal when one may have news.
func WithNews(flagged chan<- struct{}) Option { return func(s *Service) { s.flagged = flagged } }

// WithTimeOfDay replaces the clock that stamps the record and that deadlines are
// read against, which someone may set. Timers and waits do not use it.
func WithTimeOfDay(now func() time.Time) Option { return func(s *Service) { s.timeOfDay = now } }

// Start brings back the events that have a deadline soon, and returns without
// waiting for them. The others are loaded when someone asks for them.
func Start(ctx context.Context, db Store, log *slog.Logger, options ...Option) (*Service, error) {
	s := &Service{store: db, log: log, longest: event.LongestRecord, timeOfDay: db.Now, usedKeys: sync.OnceValue(newUsedKeys), events: map[access.EventID]weak.Pointer[Event]{}}
	s.crowding.room = roomForEvents
	for _, option := range options {
		option(s)
	}
	s.lookAtDisk(ctx)
	if err := s.loadDue(ctx); err != nil {
		return nil, fmt.Errorf("find the events in play: %w", err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.spawn(func() { s.pollLoop(ctx) })
	s.spawn(func() { db.Listen(ctx, s.hear) })
	return s, nil
}

// Close stops the clocks, and waits for the actions being saved.
func (s *Service) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.stop()
	s.workers.Wait()
	for _, e := range s.held() {
		e.timer.Stop()
	}
}

// enter counts one more of the workers that Close must wait for. It reports false once closed.
func (s *Service) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.workers.Add(1)
	}
	return !s.closed
}

// spawn runs work as one of those workers, unless the service is closed.
func (s *Service) spawn(work func()) {
	if s.enter() {
		go func() {
			defer s.workers.Done()
			work()
		}()
	}
}

// Ready reports whether the service can take actions.
func (s *Service) Ready(ctx context.Context) error { return s.store.Ping(ctx) }

// Event returns an event, with all that any server has acknowledged so far.
func (s *Service) Event(id access.EventID) (*Event, error) {
	if !id.Valid() {
		return nil, errNoEvent()
	}
	e := s.handle(id)
	load := e.mustBeLoaded
	if s.store.Shared() {
		load = e.refresh
	}
	if err := load(); err != nil {
		return e, err
	}
	e.upgrade()
	return e, nil
}

func errNoEvent() error {
	return refusal.NotFound.Say("There is no such event here. Check the link with your host.")
}

// handle returns the one Event for an id, which may not be loaded.
func (s *Service) handle(id access.EventID) *Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.events[id].Value()
	if e == nil {
		e = newEvent(s, id)
		s.events[id] = weak.Make(e)
		runtime.AddCleanup(e, s.forget, id)
	}
	return e
}

func (s *Service) forget(id access.EventID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.events[id].Value() == nil {
		delete(s.events, id)
	}
}

// held returns the events that anything still holds.
func (s *Service) held() []*Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	var events []*Event
	for _, pointer := range s.events {
		if e := pointer.Value(); e != nil {
			events = append(events, e)
		}
	}
	return events
}

// InMemory counts the events that are loaded.
func (s *Service) InMemory() (n int) {
	for _, e := range s.held() {
		if e.loaded.Load() {
			n++
		}
	}
	return n
}

// ByJoinCode returns the event that a code lets people into.
func (s *Service) ByJoinCode(ctx context.Context, code access.Code) (*Event, error) {
	id, err := s.store.ByJoinCode(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, refusal.NotFound.Say("No event has that code. Check the letters with your host.")
	}
	if err != nil {
		s.log.Error("cannot look up a join code", "error", err)
		return nil, errNoDatabase()
	}
	return s.Event(id)
}
