package store

import (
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
)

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
	g, err := scanGrant(id, s.readers.QueryRowContext(ctx, selectGrants+` AND token_hash = $2`, id, hex.EncodeToString(hash[:])).Scan)
	return g.Identity, explainRead(err)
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

// ReceiptKeys visits the keys of an event's receipts, up to some number of them.
func (s *Store) ReceiptKeys(ctx context.Context, id access.EventID, most int, visit func(identity, key string)) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	return eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var identity, key string
		err := rows.Scan(&identity, &key)
		if err == nil {
			visit(identity, key)
		}
		return err
	}, `SELECT identity, request_key FROM receipts WHERE event_id = $1 LIMIT $2`, id, most)
}

// A querier is a database or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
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

// scanRow reads however many columns there are.
func scanRow[T any](rows *sql.Rows) ([]T, error) {
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values, into := make([]T, len(names)), make([]any, len(names))
	for i := range values {
		into[i] = &values[i]
	}
	return values, rows.Scan(into...)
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
