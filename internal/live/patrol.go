package live

import (
	"context"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

const (
	patrolEvery = time.Minute
	// Among several servers, one may have died or its news been lost.
	patrolSharedEvery = 2 * time.Second
)

// patrol looks in the database for what nobody has told this server.
func (s *Service) patrol(ctx context.Context) {
	every := patrolEvery
	if s.store.Shared() {
		every = patrolSharedEvery
	}
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
		err := s.rouse(ctx)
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

// rouse loads the events whose deadlines come before the next patrol or two.
func (s *Service) rouse(ctx context.Context) error {
	ids, err := s.store.Waking(ctx, s.timeOfDay().Add(2*patrolEvery))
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
				e.nudge()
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
		e.nudge()
	}
}
