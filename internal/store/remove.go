package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"bunco/internal/club"
	"bunco/internal/event/access"
)

// RemoveEvent deletes an event without loading it or going through a server. A server that
// has it in memory cannot write it back, since each of its saves needs the event's row.
func (s *Store) RemoveEvent(ctx context.Context, id access.EventID) error {
	if err := s.thin(ctx, id); err != nil {
		return s.explain(err)
	}
	hasClubs, err := reached(ctx, s.readers, clubsVersion)
	if err != nil {
		return err
	}
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	// The event is locked before its club, as in a save, so that the two cannot deadlock.
	steps := []statement{{`UPDATE events SET wake = NULL WHERE id = $1`, []any{id}}}
	if hasClubs {
		steps = append(steps, statement{`UPDATE clubs SET stamp = $2 WHERE id IN (SELECT club_id FROM club_nights WHERE event_id = $1)`, []any{id, int64(NewStamp())}})
	}
	for _, step := range append(steps, statement{`DELETE FROM events WHERE id = $1`, []any{id}}) {
		if _, err := tx.ExecContext(ctx, step.query, step.args...); err != nil {
			return s.explain(err)
		}
	}
	if err := tx.Commit(); err != nil {
		return s.explain(err)
	}
	s.Scrub(ctx)
	return nil
}

// thin removes most of a large event a part at a time, so that other games do not wait for
// SQLite's one writer, and its log needs little of a disk that may be nearly full.
func (s *Store) thin(ctx context.Context, id access.EventID) error {
	const part = 500
	for _, table := range []struct{ count, remove string }{
		{`SELECT COUNT(*) FROM receipts WHERE event_id = $1`, `DELETE FROM receipts WHERE (event_id, identity, request_key) IN
			(SELECT event_id, identity, request_key FROM receipts WHERE event_id = $1 LIMIT $2)`},
		{`SELECT COUNT(*) FROM revisions WHERE event_id = $1`, `DELETE FROM revisions WHERE (event_id, number) IN
			(SELECT event_id, number FROM revisions WHERE event_id = $1 ORDER BY number LIMIT $2)`},
	} {
		var rows int
		if err := s.readers.QueryRowContext(ctx, table.count, id).Scan(&rows); err != nil {
			return err
		}
		for ; rows > part; rows -= part {
			began := time.Now()
			if _, err := s.writers.ExecContext(ctx, table.remove, id, part); err != nil {
				return err
			}
			time.Sleep(time.Since(began)) // the server's turn
		}
	}
	return nil
}

func (s *Store) explain(err error) error {
	if s.Shared() {
		return explainPostgres(err)
	}
	return explainSQLite(err)
}

// RemoveClub is [Store.RemoveEvent] for a club and all its nights. The nights go
// first, so that a failure leaves a club that can be removed again.
func (s *Store) RemoveClub(ctx context.Context, id club.ID) error {
	clubs, err := s.clubsOfNights(ctx)
	if err != nil {
		return err
	}
	for night, of := range clubs {
		if of != id {
			continue
		}
		if err := s.RemoveEvent(ctx, night); err != nil {
			return err
		}
	}
	if err := s.DeleteClub(ctx, id); !errors.Is(err, ErrChanged) { // which means that it has gone already
		return err
	}
	return nil
}

// A server on SQLite answers from memory, so another process that removes
// something leaves a note among the secrets, which the server takes when it has acted.
const (
	removalNote  = "removal"
	lookForNotes = 250 * time.Millisecond
)

// TellServer has a running server let go of what has been removed, and reports whether it did so in time.
func (s *Store) TellServer(ctx context.Context, wait time.Duration) (told bool, err error) {
	if s.Shared() {
		return true, nil // its servers ask the database at each request, and poll for their streams
	}
	if err := s.PutSecret(ctx, removalNote, []byte(rand.Text())); err != nil {
		return false, err
	}
	for giveUp := time.Now().Add(wait); time.Now().Before(giveUp); time.Sleep(lookForNotes / 10) {
		if _, err := s.Secret(ctx, removalNote); errors.Is(err, ErrNotFound) {
			return true, nil
		} else if err != nil {
			return false, err
		}
	}
	return false, nil
}

// OnRemoval calls forget after each [Store.TellServer], until ctx is done. After any failure it tries again.
func (s *Store) OnRemoval(ctx context.Context, forget func(context.Context) error) {
	for !s.Shared() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lookForNotes):
		}
		// A query that can be cancelled costs two goroutines, and this one is quick.
		ctx := context.WithoutCancel(ctx)
		var note string
		if s.readers.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, removalNote).Scan(&note) == nil && forget(ctx) == nil {
			_, _ = s.writers.ExecContext(ctx, `DELETE FROM secrets WHERE name = $1 AND value = $2`, removalNote, note)
		}
	}
}
