package live

import (
	"context"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

const (
	pollEvery = time.Minute
	// Among several servers, one may have died or its news been lost.
	pollSharedEvery = 2 * time.Second
)

// pollLoop looks in the database for what nobody has told this server.
func (s *Service) pollLoop(ctx context.Context) {
	every := pollEvery
	if s.store.Shared() {
		every = pollSharedEvery
	}
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
		s.lookAtDisk(ctx)
		err := s.loadDue(ctx)
		if err == nil && s.store.Shared() {
			err = s.poll(ctx)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			s.log.Error("the database is not answering", "error", err)
		case err == nil && failing:
			s.log.Info("the database is answering again")
		}
		failing = err != nil
	}
}

// loadDue loads the events whose deadlines come before the next poll or two.
func (s *Service) loadDue(ctx context.Context) error {
	ids, err := s.store.DueBefore(ctx, s.timeOfDay().Add(2*pollEvery))
	for _, id := range ids {
		if e := s.handle(id); !e.loaded.Load() && !e.failing.Load() {
			e.timer.Reset(0)
		}
	}
	return err
}

func (s *Service) poll(ctx context.Context) error {
	for _, e := range s.held() {
		if known := e.known(); known.Revision > 0 {
			latest, err := s.store.Latest(ctx, e.ID)
			if err != nil {
				return err
			}
			if latest != known {
				e.refreshSoon()
			}
		}
	}
	return nil
}

// hear is told that some server has saved a revision of an event.
func (s *Service) hear(id access.EventID, saved store.Revision) {
	s.mu.Lock()
	e := s.events[id].Value()
	s.mu.Unlock()
	if e != nil && saved > e.known().Revision {
		e.refreshSoon()
	}
}
