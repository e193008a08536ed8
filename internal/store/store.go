// Package store keeps events in SQLite or PostgreSQL. When a save returns, the
// change is on disk.
package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"bunco/internal/event/access"
)

// The failures that a caller may want to tell apart.
var (
	ErrNotFound = errors.New("not found")
	ErrDamaged  = errors.New("the stored data is damaged")
	ErrFull     = errors.New("the disk is full, or cannot be written")
	// ErrUnsure is the one failure after which the change may have been saved.
	ErrUnsure = errors.New("the database did not say whether it had saved")
)

// A Store is one database. Reading is the same in both kinds.
type Store struct {
	readers  *sql.DB
	writers  *sql.DB // for what takes no lock: the outbox, and a lost host's link
	receipts rowQuery
	timeouts
	backend
}

// A rowQuery runs one query, which gives one row.
type rowQuery func(ctx context.Context, args ...any) *sql.Row

// A backend is what differs between SQLite and PostgreSQL.
type backend interface {
	// Lock waits until no other server is changing the event.
	Lock(access.EventID) (EventLock, error)
	// Shared reports whether other servers may be using the database.
	Shared() bool
	// Now is the time of day, on which all servers agree.
	Now() time.Time
	// Listen calls onChange for changes by any server until ctx is done. It may miss some.
	Listen(ctx context.Context, onChange func(access.EventID, Revision))
	// Close waits for the changes being saved, and closes the database.
	Close() error
}

// An EventLock keeps other servers from changing an event. Unlock must follow.
type EventLock interface {
	// Behind reports whether the stored head differs from the given one.
	Behind(Head) bool
	// Save returns once the change is on disk. A lock saves at most one.
	Save(*Change) error
	Unlock()
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	return s.readers.PingContext(ctx)
}

// timeouts keep a database that has stopped answering from blocking an event for
// ever. For SQLite they are zero, since they would only cost two goroutines a query.
type timeouts struct {
	rowTimeout    time.Duration // for one row
	idleTxTimeout time.Duration // for a server that stalls while it holds an event's lock
	queryTimeout  time.Duration
}

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}
