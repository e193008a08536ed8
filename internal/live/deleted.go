package live

import (
	"context"
	"time"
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
