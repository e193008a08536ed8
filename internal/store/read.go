package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"bunco/internal/access"
	"bunco/internal/guests"
	"bunco/internal/thread"
)

// Load reads an event, apart from its record.
func (s *Store) Load(ctx context.Context, id access.EventID) (Loaded, error) {
	l := Loaded{Event: Event{ID: id}}
	row := s.readers.QueryRowContext(ctx, `SELECT join_code, ticking, details FROM events WHERE id = $1`, id)
	if err := row.Scan(&l.Event.JoinCode, &l.Event.Ticking, asJSON(&l.Event)); err != nil {
		return l, found(err)
	}
	var err error
	if l.Guests, err = details[guests.Guest](ctx, s.readers, `SELECT details FROM guests WHERE event_id = $1 ORDER BY place`, id); err != nil {
		return l, err
	}
	if l.Messages, err = details[thread.Message](ctx, s.readers, `SELECT details FROM messages WHERE event_id = $1 ORDER BY id`, id); err != nil {
		return l, err
	}
	err = each(ctx, s.readers, func(rows *sql.Rows) error {
		var g access.Grant
		var hash []byte
		if err := rows.Scan(&hash, asJSON(&g.Identity)); err != nil {
			return err
		}
		if hex.DecodedLen(len(hash)) != len(g.Hash) {
			return errors.New("a token's hash has the wrong length")
		}
		_, err := hex.Decode(g.Hash[:], hash)
		l.Grants = append(l.Grants, g)
		return err
	}, `SELECT token_hash, identity FROM grants WHERE event_id = $1`, id)
	return l, err
}

// Lines hands each line of an event's record to visit, in order. It reads a
// page at a time, so that a slow download holds no connection.
func (s *Store) Lines(ctx context.Context, id access.EventID, visit func(line []byte) error) error {
	const pageSize = 5000
	for after := 0; ; {
		var page [][]byte
		err := each(ctx, s.readers, func(rows *sql.Rows) error {
			var line []byte
			err := rows.Scan(&after, &line)
			page = append(page, line)
			return err
		}, `SELECT seq, line FROM entries WHERE event_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, id, after, pageSize)
		if err != nil {
			return err
		}
		for _, line := range page {
			if err := visit(line); err != nil {
				return err
			}
		}
		if len(page) < pageSize {
			return nil
		}
	}
}

// ByJoinCode finds the event that a code lets people into.
func (s *Store) ByJoinCode(ctx context.Context, code access.Code) (access.EventID, error) {
	var id access.EventID
	err := s.readers.QueryRowContext(ctx, `SELECT id FROM events WHERE join_code = $1`, code).Scan(&id)
	return id, found(err)
}

// Grant returns who a token stands for.
func (s *Store) Grant(ctx context.Context, id access.EventID, hash access.Hash) (access.Identity, error) {
	var who access.Identity
	err := s.readers.QueryRowContext(ctx, `SELECT identity FROM grants WHERE event_id = $1 AND token_hash = $2`,
		id, hex.EncodeToString(hash[:])).Scan(asJSON(&who))
	return who, found(err)
}

// Events lists every event, the newest first.
func (s *Store) Events(ctx context.Context) ([]Event, error) {
	var events []Event
	err := each(ctx, s.readers, func(rows *sql.Rows) error {
		var e Event
		err := rows.Scan(&e.ID, &e.JoinCode, &e.Ticking, asJSON(&e))
		events = append(events, e)
		return err
	}, `SELECT id, join_code, ticking, details FROM events`)
	slices.SortFunc(events, func(a, b Event) int { return b.Created.Compare(a.Created) })
	return events, err
}

// Ticking lists the events that have a deadline.
func (s *Store) Ticking(ctx context.Context) ([]access.EventID, error) {
	var ids []access.EventID
	err := each(ctx, s.readers, func(rows *sql.Rows) error {
		var id access.EventID
		err := rows.Scan(&id)
		ids = append(ids, id)
		return err
	}, `SELECT id FROM events WHERE ticking`)
	return ids, err
}

// Receipt returns the first answer to a key.
func (s *Store) Receipt(ctx context.Context, id access.EventID, key ReceiptKey) (Receipt, error) {
	r := Receipt{ReceiptKey: key}
	err := s.readers.QueryRowContext(ctx,
		`SELECT fingerprint, answer FROM receipts WHERE event_id = $1 AND identity = $2 AND request_key = $3`,
		id, key.Identity.Key(), key.Key).Scan(&r.Fingerprint, &r.Answer)
	return r, found(err)
}

func details[T any](ctx context.Context, db *sql.DB, query string, id access.EventID) ([]T, error) {
	var all []T
	err := each(ctx, db, func(rows *sql.Rows) error {
		var one T
		err := rows.Scan(asJSON(&one))
		all = append(all, one)
		return err
	}, query, id)
	return all, err
}

func each(ctx context.Context, db *sql.DB, scan func(*sql.Rows) error, query string, args ...any) error {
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

func found(err error) error {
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
		return fmt.Errorf("a JSON column holds a %T", column)
	}
	return json.Unmarshal([]byte(text), c.v)
}

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.v)
	return string(text), err
}
