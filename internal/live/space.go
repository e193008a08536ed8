package live

import (
	"context"
	"time"

	"bunco/internal/refusal"
)

// WithSpace makes the service keep the last of the disk for games in play, whenever low says so.
func WithSpace(low func(context.Context) (bool, error)) Option {
	return func(s *Service) { s.lowOnSpace = low }
}

// lookAtDisk reports whether the disk is nearly full. If that cannot be found out, the last answer stands.
func (s *Service) lookAtDisk(ctx context.Context) bool {
	if s.lowOnSpace == nil {
		return false
	}
	switch low, err := s.lowOnSpace(ctx); {
	case err != nil, s.diskLow.Swap(low) == low:
	case low:
		s.log.Warn("the disk is nearly full, so new events, clubs and pictures are refused")
	default:
		s.log.Info("there is room on the disk again")
	}
	return s.diskLow.Load()
}

// checkSpace refuses something new while the disk is nearly full.
func (s *Service) checkSpace(ctx context.Context, what string) error {
	if !s.lookAtDisk(ctx) {
		return nil
	}
	return refusal.NotSaved.Say("The server’s disk is nearly full, so it cannot take %s just now. Games in play carry on. Please ask whoever runs the server to make room.", what).After(time.Minute)
}
