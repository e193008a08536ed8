package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/event/access"
)

// eventTables are those, besides events, that have rows for an event.
var eventTables = []string{"heads", "revisions", "guests", "grants", "receipts", "messages", "removals", "outbox", "pictures", "club_nights"}

// PutBack replaces some events and clubs with a backup's, all or none, and touches no others. A club
// brings those of its nights that are missing or damaged. Both databases must be of one kind, and up to date.
func (s *Store) PutBack(ctx context.Context, backup *Store, ids []access.EventID) (Contents, error) {
	if upToDate, err := reached(ctx, s.readers, expiryVersion); !upToDate {
		return Contents{}, errors.Join(err, errors.New("an earlier release wrote the site’s database, so please start this one on it first"))
	}
	var p picking
	for _, id := range ids {
		if err := p.pick(ctx, backup, s, id); errors.Is(err, ErrNotFound) {
			return Contents{}, fmt.Errorf("that backup has no event or club with the id %q", id)
		} else if err != nil {
			return Contents{}, fmt.Errorf("cannot use the backup’s %s, so please try an earlier backup: %w", id, err)
		}
	}
	return Contents{len(p.events), len(p.clubs)}, p.copy(ctx, backup, s)
}

// A picking is what to copy from one database to another.
type picking struct{ events, clubs []access.EventID }

func (p *picking) pick(ctx context.Context, from, to *Store, id access.EventID) error {
	c, err := from.Club(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return p.pickEvent(ctx, from, id)
	}
	if err != nil || slices.Contains(p.clubs, id) {
		return err
	}
	p.clubs = append(p.clubs, id)
	for _, n := range c.Nights {
		err := to.checkEvent(ctx, n.Event)
		if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
			err = p.pickEvent(ctx, from, n.Event)
		}
		if err != nil {
			return fmt.Errorf("its night %s: %w", n.Event, err)
		}
	}
	return nil
}

func (p *picking) pickEvent(ctx context.Context, from *Store, id access.EventID) error {
	err := from.checkEvent(ctx, id)
	if err == nil && !slices.Contains(p.events, id) {
		p.events = append(p.events, id)
	}
	return err
}

func (p *picking) copy(ctx context.Context, from, to *Store) error {
	snapshot, err := from.readers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }() // it has only read
	tx, err := to.writers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	w := script{tx: tx}
	for _, id := range p.clubs {
		w.replace(ctx, snapshot, "clubs", "id", id)
		w.exec(ctx, `UPDATE clubs SET stamp = $2 WHERE id = $1`, id, int64(NewStamp()))
	}
	for _, id := range p.events {
		w.exec(ctx, restampClub, id, int64(NewStamp())) // it may have joined a club since the backup
		w.replace(ctx, snapshot, "events", "id", id)
		for _, table := range eventTables {
			w.replace(ctx, snapshot, table, "event_id", id)
		}
		w.exec(ctx, restampClub, id, int64(NewStamp()))
	}
	for _, id := range slices.Concat(p.clubs, p.events) {
		w.exec(ctx, `DELETE FROM untouched WHERE id = $1`, id) // its days count from now
	}
	if w.err != nil {
		return w.err
	}
	return tx.Commit()
}

// replace copies a table's rows for one id from another database, a row at a time.
func (s *script) replace(ctx context.Context, from querier, table, key string, id access.EventID) {
	those := ` FROM ` + table + ` WHERE ` + key + ` = $1`
	if s.exec(ctx, `DELETE`+those, id); s.err != nil {
		return
	}
	var insert string
	s.err = eachRow(ctx, from, func(rows *sql.Rows) error {
		values, err := scanRow[any](rows)
		if err == nil && insert == "" {
			insert, err = insertLike(table, rows)
		}
		if err == nil {
			_, err = s.tx.ExecContext(ctx, insert, values...)
		}
		return err
	}, `SELECT *`+those, id)
}

func insertLike(table string, rows *sql.Rows) (string, error) {
	columns, err := rows.Columns()
	var names, marks []string
	for i, name := range columns {
		names, marks = append(names, `"`+strings.ReplaceAll(name, `"`, `""`)+`"`), append(marks, fmt.Sprint("$", i+1))
	}
	return fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s)`, table, strings.Join(names, ", "), strings.Join(marks, ", ")), err
}
