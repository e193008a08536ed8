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

// ClaimLetters takes a guest's due letters, and makes them due again at retry in
// case they are never sent. It also returns when the guest was last written to.
func (s *Store) ClaimLetters(ctx context.Context, to Addressee, now, retry time.Time) (letters []Letter, last time.Time, err error) {
	var sent int64
	err = s.readers.QueryRowContext(ctx, `SELECT COALESCE(MAX(sent), 0) FROM outbox WHERE event_id = $1 AND guest_id = $2`, to.Event, to.Guest).Scan(&sent)
	if err != nil {
		return nil, last, err
	}
	err = each(ctx, s.writer.db, func(rows *sql.Rows) error {
		l := Letter{Guest: to.Guest}
		err := rows.Scan(&l.Kind, &l.About, &l.Tries)
		letters = append(letters, l)
		return err
	}, `UPDATE outbox SET due = $4, tries = tries + 1 WHERE event_id = $1 AND guest_id = $2 AND due <= $3 RETURNING kind, about, tries`,
		to.Event, to.Guest, now.UnixMilli(), retry.UnixMilli())
	return letters, time.UnixMilli(sent), err
}

// PostponeLetter makes a claimed letter due at another time.
func (s *Store) PostponeLetter(ctx context.Context, to Addressee, l Letter, until time.Time) error {
	return s.editLetter(ctx, to, l, `due = $5`, until.UnixMilli())
}

// CloseLetter marks a claimed letter as dealt with: sent at a time, or else dropped.
func (s *Store) CloseLetter(ctx context.Context, to Addressee, l Letter, sent time.Time) error {
	return s.editLetter(ctx, to, l, `due = NULL, sent = CASE WHEN $5 > sent THEN $5 ELSE sent END`, sent.UnixMilli())
}

// editLetter leaves alone a row that has since come to be about something newer.
func (s *Store) editLetter(ctx context.Context, to Addressee, l Letter, set string, at int64) error {
	_, err := s.writer.db.ExecContext(ctx, `UPDATE outbox SET `+set+` WHERE event_id = $1 AND guest_id = $2 AND kind = $3 AND about = $4`, //nolint:gosec // set is one of the constants above
		to.Event, to.Guest, l.Kind, l.About, at)
	return err
}
