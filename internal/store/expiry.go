package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// An Expiry is for how many days an untouched event is kept. With 0 it is kept for ever.
type Expiry int

// OfClubs is the same for a club and its nights. It is longer, since some clubs meet once a year.
func (e Expiry) OfClubs() Expiry { return max(e, 2*365) }

func (e Expiry) before(now time.Time) time.Time { return now.AddDate(0, 0, -int(e)) }

// stamps gives every event and club with what changes whenever it does.
const stamps = `SELECT id, COALESCE((SELECT stamp FROM revisions WHERE event_id = events.id ORDER BY number DESC LIMIT 1), 0) AS stamp FROM events
	UNION ALL SELECT id, stamp FROM clubs`

const forgetUntouched = `DELETE FROM untouched WHERE TRUE` // with no WHERE, SQLite writes even if it is empty

// NoteTouched notes which events and clubs have changed since it was last called. With no
// expiry it forgets them all, so that days on which no host was told of one never count.
func (s *Store) NoteTouched(ctx context.Context, e Expiry, now time.Time) error {
	if e == 0 {
		_, err := s.writers.ExecContext(ctx, forgetUntouched)
		return err
	}
	_, err := s.writers.ExecContext(ctx, `INSERT INTO untouched (id, stamp, since) SELECT id, stamp, CAST($1 AS BIGINT) FROM (`+stamps+`) AS stamps WHERE TRUE ORDER BY id
		ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp, since = excluded.since WHERE untouched.stamp <> excluded.stamp`, now.UnixMilli())
	if err == nil {
		_, err = s.writers.ExecContext(ctx, `DELETE FROM untouched
			WHERE NOT EXISTS (SELECT 1 FROM events WHERE id = untouched.id) AND NOT EXISTS (SELECT 1 FROM clubs WHERE id = untouched.id)`)
	}
	return err
}

// Expire removes what [Store.NoteTouched] has seen untouched for long enough, and calls
// removed with the id of each. A club's nights go only with their club.
func (s *Store) Expire(ctx context.Context, e Expiry, now time.Time, removed func(access.EventID)) error {
	if e == 0 {
		return nil
	}
	var old []access.EventID
	err := eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		old = append(old, "")
		return rows.Scan(&old[len(old)-1])
	}, `SELECT id FROM untouched WHERE since < $1`, e.before(now).UnixMilli())
	if err != nil {
		return err
	}
	clubOf, err := s.clubsOfNights(ctx)
	if err != nil {
		return err
	}
	nights := map[club.ID][]access.EventID{}
	for night, of := range clubOf {
		nights[of] = append(nights[of], night)
	}
	for _, id := range old {
		if clubOf[id] != "" {
			continue
		}
		gone, err := s.expireEvent(ctx, id, e, now)
		if err == nil && !gone {
			gone, err = s.expireClub(ctx, id, nights[id], e.OfClubs(), now)
		}
		if err != nil {
			return err
		}
		if gone {
			removed(id)
		}
	}
	return nil
}

func (s *Store) expireEvent(ctx context.Context, id access.EventID, e Expiry, now time.Time) (bool, error) {
	if expired, err := s.hasExpired(ctx, id, e, now); !expired {
		return false, err
	}
	return true, s.RemoveEvent(ctx, id)
}

func (s *Store) expireClub(ctx context.Context, id club.ID, nights []access.EventID, e Expiry, now time.Time) (bool, error) {
	var expired bool
	err := s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM clubs JOIN untouched USING (id, stamp) WHERE id = $1 AND since < $2)`,
		id, e.before(now).UnixMilli()).Scan(&expired)
	for _, night := range nights {
		if expired {
			expired, err = s.hasExpired(ctx, night, e, now)
		}
	}
	if !expired {
		return false, err
	}
	return true, s.RemoveClub(ctx, id)
}

// hasExpired counts from an event's date if that is later than its last change. It spares one
// that has a deadline to come, and one whose details cannot be read, which might have a date.
// A night has a club's time even if its club has gone, as its pages say.
func (s *Store) hasExpired(ctx context.Context, id access.EventID, e Expiry, now time.Time) (bool, error) {
	var details event.Details
	err := s.readers.QueryRowContext(ctx, `SELECT details FROM events JOIN untouched USING (id)
		WHERE id = $1 AND since < $2 AND (wake IS NULL OR wake < $2) AND (club_id IS NULL OR since < $3)
		AND stamp = COALESCE((SELECT stamp FROM revisions WHERE event_id = $1 ORDER BY number DESC LIMIT 1), 0)`,
		id, e.before(now).UnixMilli(), e.OfClubs().before(now).UnixMilli()).Scan(asJSON(&details))
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrDamaged) {
		return false, nil
	}
	// A date with no time is the start of its day.
	return err == nil && details.Invitation.Starts.Before(e.before(now).AddDate(0, 0, -1)), err
}
