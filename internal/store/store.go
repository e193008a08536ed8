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
	// ErrUnsure is the one failure after which the change may be there.
	ErrUnsure = errors.New("the database did not say whether it had saved")
)

// A Store is one database. Reading is the same in both kinds.
type Store struct {
	readers  *sql.DB
	writers  *sql.DB // for what takes no lock: the outbox, and a lost host's link
	receipts statementRow
	waits
	backend
}

// A statementRow runs one query, which gives one row.
type statementRow func(ctx context.Context, args ...any) *sql.Row

// A backend is what differs between SQLite and PostgreSQL.
type backend interface {
	// Lock waits until no other server is changing the event.
	Lock(access.EventID) (EventLock, error)
	// Shared reports whether other servers may be using the database.
	Shared() bool
	// Now is the time of day, on which all servers agree.
	Now() time.Time
	// Listen tells of changes by any server until ctx is done. It may miss some.
	Listen(ctx context.Context, heard func(access.EventID, Revision))
	// Close waits for the changes being saved, and closes the database.
	Close() error
}

// An EventLock is the right to make an event's next change. Unlock must follow.
type EventLock interface {
	// Behind reports whether the event's head is now some other.
	Behind(Head) bool
	// Save returns once the change is on disk. A lock saves at most one.
	Save(*Change) error
	Unlock()
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := within(ctx, s.queryTimeout)
	defer cancel()
	return s.readers.PingContext(ctx)
}

// waits keep a database that has stopped answering from holding up an event for
// good. For a file they are zero, since they would only cost two goroutines a query.
type waits struct {
	rowTimeout    time.Duration // for one row
	idleTxTimeout time.Duration // for a server that holds an event and says nothing
	queryTimeout  time.Duration
}

func within(ctx context.Context, wait time.Duration) (context.Context, context.CancelFunc) {
	if wait == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, wait)
}
