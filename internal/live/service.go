// Package live runs events: who may act, one writer for each event, its timer,
// and those who watch it. Nothing is shown that is not on disk.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"bunco/internal/access"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// Store is what the service needs of a database.
type Store interface {
	Load(context.Context, access.EventID) (store.Loaded, error)
	Lines(context.Context, access.EventID, func(line []byte) error) error
	ByJoinCode(context.Context, access.Code) (access.EventID, error)
	Grant(context.Context, access.EventID, access.Hash) (access.Identity, error)
	Ticking(context.Context) ([]access.EventID, error)
	Receipt(context.Context, access.EventID, store.ReceiptKey) (store.Receipt, error)
	Save(*store.Change) error
	Ping(context.Context) error
}

// A Service is every event on this server.
type Service struct {
	store  Store
	log    *slog.Logger
	posted chan<- struct{}

	mu      sync.Mutex
	events  map[access.EventID]*Event
	closed  bool
	writers sync.WaitGroup
}

// An Option changes how the service runs.
type Option func(*Service)

// WithMail makes the service fill the outbox, and signal when it has.
func WithMail(posted chan<- struct{}) Option { return func(s *Service) { s.posted = posted } }

// Start brings back the events whose clocks were running, and returns without
// waiting for them. The others are loaded when someone asks for them.
func Start(ctx context.Context, db Store, log *slog.Logger, options ...Option) (*Service, error) {
	s := &Service{store: db, log: log, events: map[access.EventID]*Event{}}
	for _, option := range options {
		option(s)
	}
	ids, err := db.Ticking(ctx)
	if err != nil {
		return nil, fmt.Errorf("find the events in play: %w", err)
	}
	for _, id := range ids {
		s.handle(id).timer.Reset(0)
	}
	return s, nil
}

// Close stops the clocks, and waits for the actions being saved.
func (s *Service) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.writers.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.events {
		e.timer.Stop()
	}
}

// spawn runs work that Close must wait for. It reports false once closed.
func (s *Service) spawn(work func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.writers.Go(work)
	}
	return !s.closed
}

// Ready reports whether the service can take actions.
func (s *Service) Ready(ctx context.Context) error { return s.store.Ping(ctx) }

// Event returns an event, loading it if need be.
func (s *Service) Event(id access.EventID) (*Event, error) {
	e := s.handle(id)
	err := e.Read(func(View) {})
	if refusal.NotFound.Is(err) {
		s.forget(e)
	}
	return e, err
}

func (s *Service) handle(id access.EventID) *Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.events[id] == nil {
		s.events[id] = newEvent(s, id)
	}
	return s.events[id]
}

func (s *Service) forget(e *Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.events[e.ID] == e {
		delete(s.events, e.ID)
	}
}

// ByJoinCode returns the event that a code lets people into.
func (s *Service) ByJoinCode(ctx context.Context, code access.Code) (*Event, error) {
	id, err := s.store.ByJoinCode(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, refusal.NotFound.Say("No event has that code. Check the letters with your host.")
	}
	if err != nil {
		return nil, err
	}
	return s.Event(id)
}
