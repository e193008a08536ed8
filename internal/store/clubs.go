package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// ErrChanged is returned by a save that another came before. Read again, and decide again.
var ErrChanged = errors.New("it has changed since it was read")

// A Club is all that is stored of one, as it was at one moment.
type Club struct {
	club.Details
	Nights  []event.ClubNight
	Version int64 // 0 for a club that is not stored yet
	Stamp   Stamp
}

// ClubStamp returns what changes whenever a club does, or any of its nights.
func (s *Store) ClubStamp(ctx context.Context, id club.ID) (stamp Stamp, err error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	err = s.readers.QueryRowContext(ctx, `SELECT stamp FROM clubs WHERE id = $1`, id).Scan(&stamp)
	return stamp, mapNotFound(err)
}

// Club reads a club, with what its nights have told it.
func (s *Store) Club(ctx context.Context, id club.ID) (c Club, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	snapshot, err := s.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return c, err
	}
	defer func() { _ = snapshot.Rollback() }() // it has only read
	c.ID = id
	if err = c.readRow(ctx, snapshot); err == nil {
		c.Nights, err = readNights(ctx, snapshot, id)
	}
	return c, explainRead(err)
}

func (c *Club) readRow(ctx context.Context, db querier) error {
	var text string
	var sum checksum
	err := db.QueryRowContext(ctx, `SELECT code, version, stamp, details, checksum FROM clubs WHERE id = $1`, c.ID).Scan(&c.Code, &c.Version, &c.Stamp, &text, &sum)
	if err == nil && sum != clubChecksum(c.ID, c.Code, text) {
		err = damaged("its details do not match their checksum")
	}
	return cmp.Or(err, asJSON(&c.Details).Scan(text))
}

// readNights returns a [DamageError] that names the night, if one's summary has changed or gone.
func readNights(ctx context.Context, db querier, id club.ID) (nights []event.ClubNight, err error) {
	err = eachRow(ctx, db, func(rows *sql.Rows) error {
		n, err := scanNight(rows.Scan)
		nights = append(nights, n)
		return err
	}, selectNights+` WHERE e.club_id = $1`, id)
	if err != nil {
		return nil, err
	}
	var stray access.EventID
	err = db.QueryRowContext(ctx, `SELECT event_id FROM club_nights n WHERE club_id = $1
		AND NOT EXISTS (SELECT 1 FROM events e WHERE e.id = n.event_id AND e.club_id = $1)`, id).Scan(&stray)
	if errors.Is(err, sql.ErrNoRows) {
		return nights, nil
	}
	return nil, cmp.Or[error](err, errNightDiffers(stray))
}

const selectNights = `SELECT e.id, e.club_id, COALESCE(n.details, ''), e.night_checksum
	FROM events e LEFT JOIN club_nights n ON n.event_id = e.id AND n.club_id = e.club_id`

func scanNight(scan func(...any) error) (n event.ClubNight, err error) {
	var id, of access.EventID
	var text string
	var sum checksum
	if err = scan(&id, &of, &text, &sum); err != nil && !errors.Is(err, ErrDamaged) {
		return n, err
	}
	if sum != nightChecksum(id, of, text) || asJSON(&n).Scan(text) != nil {
		return n, errNightDiffers(id)
	}
	return n, nil
}

func errNightDiffers(id access.EventID) DamageError {
	return DamageError{ID: id, Err: damaged("what it has told its club does not match its checksum")}
}

// SaveClub returns once the details are on disk, if the club is still at the version that was read.
func (s *Store) SaveClub(ctx context.Context, d *club.Details, version int64) error {
	var wake sql.NullInt64
	if l, waiting := d.NextLetter(); waiting {
		wake = sql.NullInt64{Int64: l.Due.UnixMilli(), Valid: true}
	}
	text, err := json.Marshal(d)
	if err != nil {
		return err
	}
	args := []any{string(d.ID), string(d.Code), version, int64(NewStamp()), wake, string(text), int64(clubChecksum(d.ID, d.Code, string(text)))}
	if version == 0 {
		return s.writeClub(ctx, `INSERT INTO clubs (id, code, version, stamp, wake, details, checksum) VALUES ($1, $2, $3 + 1, $4, $5, $6, $7) ON CONFLICT (id) DO NOTHING`, args...)
	}
	return s.writeClub(ctx, `UPDATE clubs SET code = $2, version = version + 1, stamp = $4, wake = $5, details = $6, checksum = $7 WHERE id = $1 AND version = $3`, args...)
}

// DeleteClub removes a club's own row. Its nights are events, and are deleted as any other is.
func (s *Store) DeleteClub(ctx context.Context, id club.ID) error {
	err := s.writeClub(ctx, `DELETE FROM clubs WHERE id = $1`, string(id))
	s.Scrub(ctx)
	return err
}

// Scrub empties SQLite's log, which still holds what was removed. If it cannot now, that is written over in time.
func (s *Store) Scrub(ctx context.Context) {
	if !s.Shared() {
		_, _ = s.writers.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
}

// writeClub runs a statement that must change one row.
func (s *Store) writeClub(ctx context.Context, query string, args ...any) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	explain := explainSQLite
	if s.Shared() {
		explain = explainPostgres
		if _, err := tx.ExecContext(ctx, s.lockSettings()); err != nil {
			return err
		}
	}
	result, err := tx.ExecContext(ctx, query, args...)
	if err != nil {
		return explain(err)
	}
	if rows, err := result.RowsAffected(); err != nil || rows == 0 {
		return cmp.Or(err, ErrChanged)
	}
	if err := tx.Commit(); err != nil {
		return explain(err)
	}
	return nil
}

// ClubByCode finds the club whose way back in begins with a code.
func (s *Store) ClubByCode(ctx context.Context, code access.Code) (id club.ID, err error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	err = s.readers.QueryRowContext(ctx, `SELECT id FROM clubs WHERE code = $1`, code).Scan(&id)
	return id, mapNotFound(err)
}

// NextClubLetter returns the club whose mail is due soonest, and when.
func (s *Store) NextClubLetter(ctx context.Context) (id club.ID, _ time.Time, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var due int64
	err = s.readers.QueryRowContext(ctx, `SELECT id, wake FROM clubs WHERE wake IS NOT NULL ORDER BY wake LIMIT 1`).Scan(&id, &due)
	return id, time.UnixMilli(due), mapNotFound(err)
}

// PostponeClub puts off a club's mail without reading it, until a time or its next save.
func (s *Store) PostponeClub(ctx context.Context, id club.ID, until time.Time) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `UPDATE clubs SET wake = $2 WHERE id = $1 AND wake IS NOT NULL`, id, until.UnixMilli())
	return err
}

// A ClubListing is one club in a list of them.
type ClubListing struct {
	ID      club.ID     `json:"-"`
	Code    access.Code `json:"-"`
	Name    string      `json:"name"`
	Created time.Time   `json:"created"`
	Damaged bool        `json:"-"` // nothing but its id and its code could be read
}

// Clubs lists every club, the newest first.
func (s *Store) Clubs(ctx context.Context) (clubs []ClubListing, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	if kept, err := reached(ctx, s.readers, clubsVersion); !kept {
		return nil, err
	}
	err = eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var c ClubListing
		err := rows.Scan(&c.ID, &c.Code, asJSON(&c))
		if errors.Is(err, ErrDamaged) {
			c.Damaged, err = true, nil
		}
		clubs = append(clubs, c)
		return err
	}, `SELECT id, code, details FROM clubs`)
	slices.SortFunc(clubs, func(a, b ClubListing) int { return b.Created.Compare(a.Created) })
	return clubs, err
}
