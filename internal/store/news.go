package store

import (
	"context"
	"database/sql"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/event/news"
)

// flagNews never brings forward a row that is claimed, so new news cannot cut a lease or a wait short.
const flagNews = `INSERT INTO outbox (event_id, guest_id, kind, about, due) VALUES ($1, '', 'news', $2, $3)
	ON CONFLICT (event_id, guest_id, kind) DO UPDATE
	SET about = $2, due = CASE WHEN outbox.claimed OR outbox.due < $3 THEN outbox.due ELSE $3 END`

// A NewsLetter is the outbox's row for an event's channel, which may have news.
type NewsLetter struct {
	Event access.EventID
	Due   time.Time
	Tries int
	Told  news.Told

	about string
}

// NextNews returns some of the letters for channels, the soonest first.
func (s *Store) NextNews(ctx context.Context, most int) (letters []NewsLetter, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	err = eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var l NewsLetter
		var due int64
		err := rows.Scan(&l.Event, &l.about, &due, &l.Tries, asJSON(&l.Told))
		l.Due = time.UnixMilli(due)
		letters = append(letters, l)
		return err
	}, `SELECT event_id, about, due, tries, told FROM outbox WHERE due IS NOT NULL AND guest_id = '' ORDER BY due LIMIT $1`, most)
	return letters, err
}

// HoldNews saves a letter's tries and what has been told, and keeps every server from it until a time.
// It reports false if another server has taken the letter since it was read, or the host has changed the channel.
func (s *Store) HoldNews(ctx context.Context, l *NewsLetter, until time.Time) (bool, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	result, err := s.writers.ExecContext(ctx, `UPDATE outbox SET due = $3, claimed = TRUE, tries = $4, told = $5
		WHERE event_id = $1 AND guest_id = '' AND due = $2`, l.Event, l.Due.UnixMilli(), until.UnixMilli(), l.Tries, asJSON(&l.Told))
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	l.Due = until
	return n > 0, err
}

// CloseNews marks a letter as having nothing more to tell. If the event has changed since it was read, it is due again at a time.
func (s *Store) CloseNews(ctx context.Context, l NewsLetter, again time.Time) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `UPDATE outbox SET due = CASE WHEN about = $3 THEN NULL ELSE CAST($4 AS BIGINT) END, claimed = FALSE, tries = 0
		WHERE event_id = $1 AND guest_id = '' AND due = $2`, l.Event, l.Due.UnixMilli(), l.about, again.UnixMilli())
	return err
}
