package store

import (
	"context"
	"database/sql"
	"time"

	"bunco/internal/access"
	"bunco/internal/notify"
	"bunco/internal/record"
)

// An Addressee is one guest of one event.
type Addressee struct {
	Event access.EventID
	Guest record.ID
}

// A Letter is one row of the outbox.
type Letter struct {
	Guest record.ID
	Kind  notify.Kind
	About string
	Due   time.Time
	Tries int
}

// NextLetter returns whose mail is due soonest, and when.
func (s *Store) NextLetter(ctx context.Context) (Addressee, time.Time, error) {
	var to Addressee
	var due int64
	err := s.readers.QueryRowContext(ctx, `SELECT event_id, guest_id, due FROM outbox WHERE due IS NOT NULL ORDER BY due LIMIT 1`).
		Scan(&to.Event, &to.Guest, &due)
	return to, time.UnixMilli(due), found(err)
}

// Letters returns a guest's unsent letters, due or not, and when the guest was
// last told of the game.
func (s *Store) Letters(ctx context.Context, to Addressee) (letters []Letter, last time.Time, err error) {
	var latest int64
	err = each(ctx, s.readers, func(rows *sql.Rows) error {
		var due sql.NullInt64
		var sent int64
		l := Letter{Guest: to.Guest}
		err := rows.Scan(&l.Kind, &l.About, &due, &l.Tries, &sent)
		if l.Due = time.UnixMilli(due.Int64); due.Valid {
			letters = append(letters, l)
		}
		if l.Kind != notify.Confirm {
			latest = max(latest, sent)
		}
		return err
	}, `SELECT kind, about, due, tries, sent FROM outbox WHERE event_id = $1 AND guest_id = $2`, to.Event, to.Guest)
	return letters, time.UnixMilli(latest), err
}

// PostponeLetter makes a letter due at another time, and saves its tries. It
// reports false if the row has changed since it was read.
func (s *Store) PostponeLetter(ctx context.Context, to Addressee, l *Letter, until time.Time) (bool, error) {
	result, err := s.writers.ExecContext(ctx, `UPDATE outbox SET due = $6, tries = $7
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3 AND about = $4 AND due = $5`,
		to.Event, to.Guest, l.Kind, l.About, l.Due.UnixMilli(), until.UnixMilli(), l.Tries)
	if err != nil {
		return false, err
	}
	l.Due = until
	n, err := result.RowsAffected()
	return n > 0, err
}

// CloseLetter marks a letter as sent. A row that has meanwhile come to be about
// something newer stays due.
func (s *Store) CloseLetter(ctx context.Context, to Addressee, l Letter, sent time.Time) error {
	_, err := s.writers.ExecContext(ctx, `UPDATE outbox SET sent = $5, due = CASE WHEN about = $4 THEN NULL ELSE due END
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3`, to.Event, to.Guest, l.Kind, l.About, sent.UnixMilli())
	return err
}

// DropLetter forgets an unsent letter, so that it can be posted again if it
// comes true again, as after a pause.
func (s *Store) DropLetter(ctx context.Context, to Addressee, l Letter) error {
	_, err := s.writers.ExecContext(ctx, `UPDATE outbox SET about = '', due = NULL
		WHERE event_id = $1 AND guest_id = $2 AND kind = $3 AND about = $4`, to.Event, to.Guest, l.Kind, l.About)
	return err
}
