package live

import (
	"context"
	"time"

	"bunco/internal/store"
)

// ForgetDeleted lets go of the events that something other than this service has deleted, and ends their streams.
func (s *Service) ForgetDeleted(ctx context.Context) error {
	for _, e := range s.held() {
		latest, err := s.store.Latest(ctx, e.ID)
		if err != nil {
			return err
		}
		if known := e.known(); latest.Revision == 0 || latest != known {
			e.mu.Lock()
			e.loadAgain = time.Time{} // or one that was damaged would still be called so
			e.mu.Unlock()
			_ = e.refresh() // it refuses an event that has gone, having dropped it
		}
	}
	return nil
}

// WithExpiry lets the pages tell hosts that untouched events are deleted.
func WithExpiry(e store.Expiry) Option { return func(s *Service) { s.expiry = e } }

// Expiry is for how long this server keeps an untouched event.
func (s *Service) Expiry() store.Expiry { return s.expiry }

// Expiry is for how long this server keeps an untouched event.
func (v View) Expiry() store.Expiry { return v.event.service.expiry }
