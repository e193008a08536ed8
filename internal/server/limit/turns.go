package limit

import (
	"context"
	"time"
)

// Turns lets only a few at once do work that takes much memory.
type Turns struct {
	taken    chan struct{}
	patience time.Duration
}

// NewTurns makes the rest wait, for a time.
func NewTurns(atOnce int, patience time.Duration) *Turns {
	return &Turns{make(chan struct{}, atOnce), patience}
}

// Take runs work when its turn comes.
func (t *Turns) Take(ctx context.Context, work func() error) error {
	select {
	case t.taken <- struct{}{}:
		defer func() { <-t.taken }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(t.patience):
		return errBusy("lists")
	}
}
