package store

import (
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/thread"
)

// Since returns what is new in an event after a revision, apart from its record.
func (s *Store) Since(ctx context.Context, id access.EventID, known Revision) (Update, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	snapshot, err := s.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return Update{}, err
	}
	defer func() { _ = snapshot.Rollback() }() // it has only read
	var update Update
	var wake sql.NullInt64
	var edited bool
	err = snapshot.QueryRowContext(ctx, `SELECT wake,
		COALESCE((SELECT stamp FROM revisions WHERE event_id = $1 AND number = $2), 0),
		EXISTS (SELECT 1 FROM revisions WHERE event_id = $1 AND number > $2 AND edits) FROM events WHERE id = $1`, id, known).
		Scan(&wake, &update.From, &edited)
	if err == nil {
		update.Head, err = scanHead(snapshot.QueryRowContext(ctx, headQuery, id).Scan)
	}
	if wake.Valid {
		update.Wake = time.UnixMilli(wake.Int64)
	}
	if err == nil && (edited || known == 0) {
		update.Rows, err = readRows(ctx, snapshot, id)
	}
	return update, mapNotFound(err)
}

const headQuery = `SELECT number, stamp FROM revisions WHERE event_id = $1 ORDER BY number DESC LIMIT 1`

// Latest returns an event's head, which is zero if there is no such event.
func (s *Store) Latest(ctx context.Context, id access.EventID) (Head, error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	return scanHead(s.readers.QueryRowContext(ctx, headQuery, id).Scan)
}

func scanHead(scan func(...any) error) (h Head, err error) {
	if err = scan(&h.Revision, &h.Stamp); errors.Is(err, sql.ErrNoRows) {
		return Head{}, nil
	}
	return h, err
}

func readRows(ctx context.Context, db querier, id access.EventID) (r *event.Rows, err error) {
	r = &event.Rows{}
	r.Details.ID = id
	if err := db.QueryRowContext(ctx, `SELECT join_code, details FROM events WHERE id = $1`, id).Scan(&r.Details.JoinCode, asJSON(&r.Details)); err != nil {
		return nil, err
	}
	if r.Guests, err = details[guests.Guest](ctx, db, `SELECT details FROM guests WHERE event_id = $1 ORDER BY place`, id); err != nil {
		return nil, err
	}
	if r.Messages, err = details[thread.Message](ctx, db, `SELECT details FROM messages WHERE event_id = $1 ORDER BY id`, id); err != nil {
		return nil, err
	}
	return r, eachRow(ctx, db, func(rows *sql.Rows) error {
		var g access.Grant
		var text string
		if err := rows.Scan(&text, asJSON(&g.Identity)); err != nil {
			return err
		}
		hash, err := hex.DecodeString(text)
		if err != nil || len(hash) != len(g.Hash) {
			return fmt.Errorf("%w: a token's hash cannot be read", ErrDamaged)
		}
		g.Hash = access.Hash(hash)
		r.Grants = append(r.Grants, g)
		return nil
	}, `SELECT token_hash, details FROM grants WHERE event_id = $1`, id)
}

// Lines calls visit with each line of the record that came after one revision and up
// to another, with its line end. It reads a page at a time, so that a slow
// download holds no connection.
func (s *Store) Lines(ctx context.Context, id access.EventID, after, upTo Revision, visit func(line []byte) error) error {
	const pageSize = 500
	var page []byte
	for ; after < upTo; after = min(after+pageSize, upTo) {
		var err error
		if page, err = s.appendPage(ctx, page[:0], id, after, min(after+pageSize, upTo)); err != nil {
			return err
		}
		for line := range bytes.Lines(page) {
			if err := visit(line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) appendPage(ctx context.Context, page []byte, id access.EventID, after, upTo Revision) ([]byte, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	missing := upTo - after
	var lines sql.RawBytes
	err := eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		err := rows.Scan(&lines)
		page, missing = append(page, lines...), missing-1
		return err
	}, `SELECT lines FROM revisions WHERE event_id = $1 AND number > $2 AND number <= $3 ORDER BY number`, id, after, upTo)
	if err == nil && missing != 0 {
		// The remaining lines might replay without an error, but with scores missing.
		err = fmt.Errorf("%w: %d of the revisions from %d to %d are missing", ErrDamaged, missing, after+1, upTo)
	}
	return page, err
}

// ByJoinCode finds the event that a code lets people into.
func (s *Store) ByJoinCode(ctx context.Context, code access.Code) (access.EventID, error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	var id access.EventID
	err := s.readers.QueryRowContext(ctx, `SELECT id FROM events WHERE join_code = $1`, code).Scan(&id)
	return id, mapNotFound(err)
}

// Grant returns who a token stands for.
func (s *Store) Grant(ctx context.Context, id access.EventID, hash access.Hash) (access.Identity, error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	var who access.Identity
	err := s.readers.QueryRowContext(ctx, `SELECT details FROM grants WHERE event_id = $1 AND token_hash = $2`,
		id, hex.EncodeToString(hash[:])).Scan(asJSON(&who))
	return who, mapNotFound(err)
}

// Events lists every event, the newest first.
func (s *Store) Events(ctx context.Context) ([]Listing, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var events []Listing
	err := eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var e Listing
		err := rows.Scan(&e.ID, &e.JoinCode, asJSON(&e.Details))
		if errors.Is(err, ErrDamaged) {
			e.Details, e.Damaged, err = event.Details{Secrets: event.Secrets{ID: e.ID, JoinCode: e.JoinCode}}, true, nil
		}
		events = append(events, e)
		return err
	}, `SELECT id, join_code, details FROM events`)
	slices.SortFunc(events, func(a, b Listing) int { return b.Created.Compare(a.Created) })
	return events, err
}

// DueBefore lists the events that may have a deadline before some time.
func (s *Store) DueBefore(ctx context.Context, before time.Time) ([]access.EventID, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var ids []access.EventID
	err := eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var id access.EventID
		err := rows.Scan(&id)
		ids = append(ids, id)
		return err
	}, `SELECT id FROM events WHERE wake < $1`, before.UnixMilli())
	return ids, err
}

const receiptQuery = `SELECT fingerprint, answer FROM receipts WHERE event_id = $1 AND identity = $2 AND request_key = $3`

// Receipt returns the first answer to a key.
func (s *Store) Receipt(ctx context.Context, id access.EventID, key ReceiptKey) (Receipt, error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	r := Receipt{ReceiptKey: key}
	err := s.receipts(ctx, id, key.Identity.Key(), key.Key).Scan(&r.Fingerprint, &r.Answer)
	return r, mapNotFound(err)
}

// A querier is a database or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

func details[T any](ctx context.Context, db querier, query string, id access.EventID) ([]T, error) {
	var all []T
	err := eachRow(ctx, db, func(rows *sql.Rows) error {
		var one T
		err := rows.Scan(asJSON(&one))
		all = append(all, one)
		return err
	}, query, id)
	return all, err
}

func eachRow(ctx context.Context, db querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func mapNotFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// jsonColumn reads and writes a value as JSON text.
type jsonColumn[T any] struct{ v *T }

func asJSON[T any](v *T) jsonColumn[T] { return jsonColumn[T]{v} }

func (c jsonColumn[T]) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("%w: a JSON column holds a %T", ErrDamaged, column)
	}
	if err := json.Unmarshal([]byte(text), c.v); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.v)
	return string(text), err
}
