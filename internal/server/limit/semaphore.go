package limit

import (
	"context"
	"time"
)

// A Semaphore limits how many requests at once do work that takes much memory.
type Semaphore struct {
	slots   chan struct{}
	timeout time.Duration
}

// NewSemaphore admits size requests at once. Others wait, up to the timeout.
func NewSemaphore(size int, timeout time.Duration) *Semaphore {
	return &Semaphore{make(chan struct{}, size), timeout}
}

// Take runs work once a slot is free.
func (s *Semaphore) Take(ctx context.Context, work func() error) error {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(s.timeout):
		return errBusy("lists")
	}
}
