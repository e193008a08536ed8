package store

import (
	"context"
	"database/sql"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// An Addressee is one guest of one event.
type Addressee struct {
	Event access.EventID
	Guest record.ID
}

// NextLetter returns whose mail is due soonest, and when.
func (s *Store) NextLetter(ctx context.Context) (Addressee, time.Time, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var to Addressee
	var due int64
	err := s.readers.QueryRowContext(ctx, `SELECT event_id, guest_id, due FROM outbox WHERE due IS NOT NULL AND guest_id <> '' ORDER BY due LIMIT 1`).
		Scan(&to.Event, &to.Guest, &due)
	return to, time.UnixMilli(due), mapNotFound(err)
}

// Letters returns a guest's unsent letters, due or not, except those that a
// server is sending now. It also says when the guest was last told of the game.
func (s *Store) Letters(ctx context.Context, to Addressee, now time.Time) (letters []event.Letter, last time.Time, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var latest int64
	err = eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var due sql.NullInt64
		var sent int64
		var claimed bool
		l := event.Letter{Guest: to.Guest}
		err := rows.Scan(&l.Kind, &l.About, &due, &claimed, &l.Tries, &sent)
		if l.Due = time.UnixMilli(due.Int64); due.Valid && (!claimed || !l.Due.After(now)) {
			letters = append(letters, l)
		}
		if !l.Kind.Unproven() {
			latest = max(latest, sent)
		}
		return err
	}, `SELECT kind, about, due, claimed, tries, sent FROM outbox WHERE event_id = $1 AND guest_id = $2 ORDER BY kind`, to.Event, to.Guest)
	return letters, time.UnixMilli(latest), err
}

// ClaimLetters leases some letters to this server until a time. It claims all
// of them, or none if any has changed since it was read.
func (s *Store) ClaimLetters(ctx context.Context, to Addressee, letters []event.Letter, until time.Time) (bool, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	if s.Shared() {
		// The same lock as Lock takes, so that the two cannot deadlock on the outbox.
		if _, err := tx.ExecContext(ctx, s.lockSettings()+` FROM events WHERE id = $1 FOR NO KEY UPDATE`, to.Event); err != nil {
			return false, err
		}
	}
	for i, l := range letters {
		if moved, err := moveLetter(ctx, tx, to, l, until, true); !moved {
			return false, err
		}
		letters[i].Due = until
	}
	err = tx.Commit()
	return err == nil, err
}

// PostponeLetter makes a letter due at another time, and saves its tries, unless
// it has changed since it was read.
func (s *Store) PostponeLetter(ctx context.Context, to Addressee, l event.Letter, until time.Time) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := moveLetter(ctx, s.writers, to, l, until, false)
	return err
}

func moveLetter(ctx context.Context, db querier, to Addressee, l event.Letter, until time.Time, claimed bool) (bool, error) {
	result, err := db.ExecContext(ctx, `UPDATE outbox SET due = $6, tries = $7, claimed = $8
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3 AND about = $4 AND due = $5`,
		to.Event, to.Guest, l.Kind, l.About, l.Due.UnixMilli(), until.UnixMilli(), l.Tries, claimed)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// CloseLetter marks a letter as sent. If its row has meanwhile been replaced by
// a newer letter, that stays due.
func (s *Store) CloseLetter(ctx context.Context, to Addressee, l event.Letter, sent time.Time) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `UPDATE outbox SET sent = $5, due = CASE WHEN about = $4 THEN NULL ELSE due END
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3`, to.Event, to.Guest, l.Kind, l.About, sent.UnixMilli())
	return err
}

// DropLetter forgets an unsent letter, so that it can be posted again if it
// comes true again, as after a pause.
func (s *Store) DropLetter(ctx context.Context, to Addressee, l event.Letter) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `UPDATE outbox SET about = '', due = NULL
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3 AND about = $4`, to.Event, to.Guest, l.Kind, l.About)
	return err
}
