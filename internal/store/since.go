package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/thread"
)

// Since returns what is new in an event after a revision, apart from its record. From 0 it
// checks the rows. From any other, that is left to [Checksums.Follow], which knows the rest of them.
func (s *Store) Since(ctx context.Context, id access.EventID, known Revision) (u Update, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	snapshot, err := s.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return u, err
	}
	defer func() { _ = snapshot.Rollback() }() // it has only read
	edited, err := u.readHead(ctx, snapshot, id, known)
	if err == nil && edited {
		err = u.readRows(ctx, snapshot, id, known)
	}
	if err == nil && known == 0 && u.rows.total() != u.rowsChecksum {
		err = errRowsDiffer
	}
	return u, explainRead(err)
}

// readHead checks that the record ends where its head says.
func (u *Update) readHead(ctx context.Context, db querier, id access.EventID, known Revision) (edited bool, err error) {
	var wake sql.NullInt64
	err = db.QueryRowContext(ctx, `SELECT wake,
		COALESCE((SELECT stamp FROM revisions WHERE event_id = $1 AND number = $2), 0),
		EXISTS (SELECT 1 FROM revisions WHERE event_id = $1 AND number > $2 AND edits) FROM events WHERE id = $1`, id, known).
		Scan(&wake, &u.From, &edited)
	if wake.Valid {
		u.Wake = time.UnixMilli(wake.Int64)
	}
	if err != nil {
		return false, err
	}
	var saved Revision
	var last checksum
	err = db.QueryRowContext(ctx, `SELECT number, stamp, checksum, revision, record_checksum, rows_checksum
		FROM revisions, heads WHERE revisions.event_id = $1 AND heads.event_id = $1 ORDER BY number DESC LIMIT 1`, id).
		Scan(&u.Revision, &u.Stamp, &last, &saved, &u.recordChecksum, &u.rowsChecksum)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		err = damaged("its revisions or their checksums are missing")
	case err != nil:
	case u.Revision != saved:
		err = damaged("its record ends at revision %d, but %d were saved", u.Revision, saved)
	case last != u.recordChecksum:
		err = damaged("revision %d is not the one that was saved last", saved)
	}
	return edited || known == 0, err
}

func (u *Update) readRows(ctx context.Context, db querier, id access.EventID, known Revision) (err error) {
	r := &event.Rows{}
	u.Rows, u.rows, r.Details.ID = r, rowChecksums{}, id
	var text string
	if err := db.QueryRowContext(ctx, `SELECT join_code, details FROM events WHERE id = $1`, id).Scan(&r.Details.JoinCode, &text); err != nil {
		return err
	}
	u.rows.add("events", "", string(id), string(r.Details.JoinCode), text)
	if err := asJSON(&r.Details).Scan(text); err != nil {
		return err
	}
	after := known
	if known == 0 {
		after = -1 // a row that no server has written since the migration has revision 0
	} else if r.Removals, err = readRemovals(ctx, db, id, known); err != nil {
		return err
	}
	if r.Guests, err = readNew[guests.Guest](ctx, db, "guests", "place", id, after, u.rows); err != nil {
		return err
	}
	if r.Messages, err = readNew[thread.Message](ctx, db, "messages", "id", id, after, u.rows); err != nil {
		return err
	}
	return eachRow(ctx, db, func(rows *sql.Rows) error {
		g, err := scanGrant(id, rows.Scan)
		r.Grants = append(r.Grants, g)
		return err
	}, selectGrants+` AND revision > $2`, id, after)
}

// readNew reads the rows of a table that were written after a revision, and notes their checksums.
func readNew[T any](ctx context.Context, db querier, table, order string, id access.EventID, after Revision, sums rowChecksums) (all []T, err error) {
	err = eachRow(ctx, db, func(rows *sql.Rows) error {
		var key, text string
		var one T
		err := rows.Scan(&key, &text)
		sums.add(table, key, text)
		err = cmp.Or(err, asJSON(&one).Scan(text))
		all = append(all, one)
		return err
	}, `SELECT id, details FROM `+table+` WHERE event_id = $1 AND revision > $2 ORDER BY `+order, id, after)
	return all, err
}

func readRemovals(ctx context.Context, db querier, id access.EventID, after Revision) (all event.Removals, err error) {
	err = eachRow(ctx, db, func(rows *sql.Rows) error {
		var r event.Removals
		err := rows.Scan(asJSON(&r))
		all.Guests, all.Tokens = append(all.Guests, r.Guests...), append(all.Tokens, r.Tokens...)
		return err
	}, `SELECT details FROM removals WHERE event_id = $1 AND revision > $2`, id, after)
	return all, err
}

const selectGrants = `SELECT token_hash, identity, details, checksum FROM grants WHERE event_id = $1`

func scanGrant(id access.EventID, scan func(...any) error) (g access.Grant, err error) {
	var hash, identity, text string
	var sum checksum
	if err := scan(&hash, &identity, &text, &sum); err != nil {
		return g, err
	}
	decoded, err := hex.DecodeString(hash)
	if err != nil || len(decoded) != len(g.Hash) || sum != grantChecksum(id, hash, identity, text) {
		return g, damaged("a link does not match its checksum")
	}
	g.Hash = access.Hash(decoded)
	err = asJSON(&g.Identity).Scan(text)
	return g, err
}

// revisionsAtOnce is how many are read by one query.
const revisionsAtOnce = 500

// LinesPage is about how many bytes of a record [Store.Lines] holds at once.
const LinesPage = 64 << 10

// Lines calls visit with each line of the record that came after one revision and up to another, with
// its line end, once it has been checked. It reads a page at a time, so that a slow download holds no connection.
func (s *Store) Lines(ctx context.Context, id access.EventID, after, upTo Revision, visit func(line []byte) error) error {
	var page []byte
	for ask := Revision(revisionsAtOnce / 10); after < upTo; {
		var last Revision
		var err error
		if page, last, err = s.appendPage(ctx, page[:0], id, after, min(after+ask, upTo)); err != nil {
			return explainRead(err)
		}
		// Ask for about as many as will fit, since PostgreSQL sends the others too.
		after, ask = last, min((last-after)*LinesPage/Revision(len(page)+1)+1, revisionsAtOnce)
		for line := range bytes.Lines(page) {
			if err := visit(line); err != nil {
				return err
			}
		}
	}
	return nil
}

var errPageFull = errors.New("the page is full")

// appendPage returns the last revision that it had room for. It also reads the checksum of
// the revision before the page, which its chain goes on from.
func (s *Store) appendPage(ctx context.Context, page []byte, id access.EventID, after, upTo Revision) ([]byte, Revision, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	next, chain := max(after, 1), emptyRecord(id)
	var number Revision
	var lines string
	var stored checksum
	err := eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		switch err := rows.Scan(&number, &lines, &stored); {
		case err != nil:
			return err
		case number != next:
			return damaged("revision %d is missing", next)
		case number > after && stored != chain.then(lines):
			return damaged("revision %d does not match its checksum", number)
		}
		page, chain, next = append(page, lines...), stored, next+1
		if len(page) >= LinesPage {
			return errPageFull
		}
		return nil
	}, `SELECT number, CASE WHEN number > $2 THEN lines ELSE '' END, checksum FROM revisions
		WHERE event_id = $1 AND number >= $2 AND number <= $3 ORDER BY number`, id, after, upTo)
	switch {
	case errors.Is(err, errPageFull):
		err = nil
	case err == nil && next <= upTo:
		err = damaged("revision %d is missing", next)
	}
	return page, next - 1, err
}
