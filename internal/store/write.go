package store

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
)

// maxBatch is how many events' changes may share one commit.
const maxBatch = 512

// Save returns once the change is on disk. Changes that arrive while the disk
// is busy share the next commit.
func (s *Store) Save(c *Change) error {
	job := saveJob{c, make(chan error, 1)}
	select {
	case s.writer.jobs <- job:
		return <-job.done
	case <-s.writer.closing:
		return errors.New("the database is closed")
	}
}

type saveJob struct {
	*Change
	done chan error
}

type writer struct {
	db       *sql.DB
	prepared map[string]*sql.Stmt
	jobs     chan saveJob
	closing  chan struct{}
	stopped  chan struct{}
}

func startWriter(db *sql.DB) *writer {
	w := &writer{
		db: db, prepared: map[string]*sql.Stmt{},
		jobs: make(chan saveJob), closing: make(chan struct{}), stopped: make(chan struct{}),
	}
	go w.run()
	return w
}

func (w *writer) close() error {
	close(w.closing)
	<-w.stopped
	return w.db.Close()
}

func (w *writer) run() {
	defer close(w.stopped)
	for {
		select {
		case <-w.closing:
			return
		case first := <-w.jobs:
			w.saveBatch(w.gather(first))
		}
	}
}

func (w *writer) gather(first saveJob) []saveJob {
	batch := []saveJob{first}
	for len(batch) < maxBatch {
		select {
		case job := <-w.jobs:
			batch = append(batch, job)
		default:
			return batch
		}
	}
	return batch
}

func (w *writer) saveBatch(batch []saveJob) {
	err := w.commit(batch)
	for i, job := range batch {
		if err != nil && len(batch) > 1 {
			// One event's trouble must not cost the others their scores.
			job.done <- w.commit(batch[i : i+1])
		} else {
			job.done <- err
		}
	}
}

func (w *writer) commit(batch []saveJob) error {
	ctx := context.Background()
	var statements []statement
	for _, job := range batch {
		var err error
		if statements, err = job.appendStatements(statements); err != nil {
			return err
		}
	}
	// The only connection is about to be taken, so prepare first.
	for _, s := range statements {
		if w.prepared[s.query] == nil {
			prepared, err := w.db.PrepareContext(ctx, s.query) //nolint:sqlclosecheck // kept until the database closes
			if err != nil {
				return fmt.Errorf("save: %w", err)
			}
			w.prepared[s.query] = prepared
		}
	}
	tx, err := w.db.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("save: %w", err)
	}
	for _, s := range statements {
		if _, err := tx.StmtContext(ctx, w.prepared[s.query]).ExecContext(ctx, s.args...); err != nil { //nolint:sqlclosecheck // closed with the transaction
			_ = tx.Rollback() // the first error is the one that matters
			return fmt.Errorf("save: %w", err)
		}
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("save: %w", err)
	}
	if slices.ContainsFunc(batch, func(job saveJob) bool { return job.Scrub }) {
		// The log still holds the old pages. If it cannot be emptied now, it is written over in time.
		_, _ = w.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return nil
}

type statement struct {
	query string
	args  []any
}

func (c *Change) appendStatements(list []statement) ([]statement, error) {
	add := func(query string, args ...any) {
		list = append(list, statement{query, append([]any{string(c.ID)}, args...)})
	}
	if e := c.Event; e != nil {
		add(`INSERT INTO events (id, join_code, ticking, details) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id) DO UPDATE SET join_code = $2, ticking = $3, details = $4`, e.JoinCode, e.Ticking, asJSON(e))
	}
	for _, g := range c.Guests {
		add(`INSERT INTO guests (event_id, id, place, details) VALUES ($1, $2, $3, $4)
			ON CONFLICT (event_id, id) DO UPDATE SET place = $3, details = $4`, g.ID, g.Place, asJSON(&g))
	}
	for _, id := range c.Removed {
		add(`DELETE FROM guests WHERE event_id = $1 AND id = $2`, id)
		add(`DELETE FROM outbox WHERE event_id = $1 AND guest_id = $2`, id)
	}
	for _, who := range c.Revoked {
		add(`DELETE FROM grants WHERE event_id = $1 AND identity = $2`, asJSON(&who))
	}
	for _, g := range c.Grants {
		add(`INSERT INTO grants (event_id, token_hash, identity) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			hex.EncodeToString(g.Hash[:]), asJSON(&g.Identity))
	}
	for i, e := range c.Entries {
		line, err := e.MarshalJSON()
		if err != nil {
			return nil, err
		}
		add(`INSERT INTO entries (event_id, seq, line) VALUES ($1, $2, $3)`, int64(c.After+i+1), string(line))
	}
	for _, r := range c.Receipts {
		add(`INSERT INTO receipts (event_id, identity, request_key, fingerprint, answer) VALUES ($1, $2, $3, $4, $5)`,
			r.Identity.Key(), r.Key, r.Fingerprint, string(r.Answer))
	}
	for _, m := range c.Messages {
		add(`INSERT INTO messages (event_id, id, details) VALUES ($1, $2, $3) ON CONFLICT (event_id, id) DO UPDATE SET details = $3`, m.ID, asJSON(&m))
	}
	for _, l := range c.Letters {
		add(`INSERT INTO outbox (event_id, guest_id, kind, about, due) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (event_id, guest_id, kind) DO UPDATE SET about = $4, due = $5, tries = 0 WHERE outbox.about <> $4`,
			l.Guest, l.Kind, l.About, l.Due.UnixMilli())
	}
	if c.Delete {
		for _, table := range []string{"guests", "grants", "entries", "receipts", "messages", "outbox"} {
			add(`DELETE FROM ` + table + ` WHERE event_id = $1`)
		}
		add(`DELETE FROM events WHERE id = $1`)
	}
	return list, nil
}
