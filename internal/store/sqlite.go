package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"bunco/internal/event/access"
	"bunco/internal/worker/batch"
)

// FileName is the database's name in the data folder.
const FileName = "bunco.db"

// Open opens the SQLite database in a data folder, and makes both if they are not there.
// It brings the tables up to date, so the caller must hold the folder's lock.
func Open(ctx context.Context, dir string) (*Store, error) {
	return openSQLite(ctx, dir, func(ctx context.Context, db *sql.DB) error { return migrate(ctx, goose.DialectSQLite3, db) })
}

// OpenAsIs leaves the tables as they are, since a server of an earlier release may be
// using them. It is good for listing events and adding tokens, which every release can.
func OpenAsIs(ctx context.Context, dir string) (*Store, error) {
	return openSQLite(ctx, dir, checkSchema)
}

func openSQLite(ctx context.Context, dir string, prepare func(context.Context, *sql.DB) error) (*Store, error) {
	if err := PrepareFolder(dir); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	if err := checkWritable(path); err != nil {
		return nil, err
	}
	if err := checkRelease(ctx, path); err != nil {
		return nil, err
	}
	// SQLite would make it readable by all, and gives its other files the same mode.
	if empty, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_ = empty.Close() // nothing was written
	}
	// On macOS a plain fsync leaves the data in the drive's cache, and only fullfsync survives a power cut.
	db, err := connect(path, 1, "journal_mode(WAL)", "synchronous(FULL)", "fullfsync(ON)", "secure_delete(ON)", "foreign_keys(ON)")
	if err != nil {
		return nil, err
	}
	if err := prepare(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, explainSQLite(err)), db.Close())
	}
	readers, err := connect(path, 4, "query_only(true)")
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	f := &sqliteFile{db: db, readers: readers, prepared: map[string]*sql.Stmt{}}
	receipts, err := readers.PrepareContext(ctx, receiptQuery) //nolint:sqlclosecheck // Every roll may ask, so it is kept until the database closes.
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return &Store{readers, db, receipts.QueryRowContext, timeouts{}, f}, nil
}

func connect(path string, connections int, pragmas ...string) (*sql.DB, error) {
	options := url.Values{"_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
	db, err := openFile(path, options.Encode())
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// openFile names the file as a URL, so that a folder's name may hold ? or #.
func openFile(path, options string) (*sql.DB, error) {
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.Open("sqlite", name.String())
}

// An sqliteFile is the SQLite backend. Only one server uses it, so its event lock
// does nothing. One connection does all the writing.
type sqliteFile struct {
	db, readers *sql.DB
	prepared    map[string]*sql.Stmt
	queue       batch.Queue[saveJob]
	writer      sync.WaitGroup
}

func (f *sqliteFile) Lock(access.EventID) (EventLock, error)               { return f, nil }
func (*sqliteFile) Shared() bool                                           { return false }
func (*sqliteFile) Listen(context.Context, func(access.EventID, Revision)) {}
func (*sqliteFile) Behind(Head) bool                                       { return false }
func (*sqliteFile) Now() time.Time                                         { return time.Now() }
func (*sqliteFile) Unlock()                                                {}

func (f *sqliteFile) Close() error {
	f.writer.Wait()
	return errors.Join(f.readers.Close(), f.db.Close())
}

type saveJob struct {
	statements []statement
	scrub      bool
	done       chan error
}

// Save lets changes that arrive while the disk is busy share the next commit.
func (f *sqliteFile) Save(c *Change) error {
	statements, err := c.statements()
	if err != nil {
		return err
	}
	job := saveJob{statements, c.Scrub, make(chan error, 1)}
	f.queue.Add(job, func() bool {
		f.writer.Go(f.drain)
		return true
	})
	return <-job.done
}

func (f *sqliteFile) drain() {
	for jobs := f.queue.Next(); len(jobs) > 0; jobs = f.queue.Next() {
		f.saveBatch(jobs)
	}
}

func (f *sqliteFile) saveBatch(jobs []saveJob) {
	err := f.commit(jobs)
	for i, job := range jobs {
		if err != nil && len(jobs) > 1 {
			// Each job is retried alone, so that one event's error does not fail the others.
			job.done <- explainSQLite(f.commit(jobs[i : i+1]))
		} else {
			job.done <- explainSQLite(err)
		}
	}
}

func (f *sqliteFile) commit(jobs []saveJob) error {
	ctx := context.Background()
	// The only connection is about to be taken, so prepare first.
	for _, job := range jobs {
		for _, s := range job.statements {
			if err := f.prepare(ctx, s.query); err != nil {
				return err
			}
		}
	}
	tx, err := f.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	bound := map[string]*sql.Stmt{}
	for _, job := range jobs {
		for _, s := range job.statements {
			if bound[s.query] == nil {
				bound[s.query] = tx.StmtContext(ctx, f.prepared[s.query])
			}
			if _, err := bound[s.query].ExecContext(ctx, s.args...); err != nil {
				_ = tx.Rollback() // the first error is the one that matters
				return err
			}
		}
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	if slices.ContainsFunc(jobs, func(job saveJob) bool { return job.scrub }) {
		// The log still holds the old pages. If it cannot be emptied now, it is written over in time.
		_, _ = f.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return nil
}

func (f *sqliteFile) prepare(ctx context.Context, query string) (err error) {
	if f.prepared[query] == nil {
		f.prepared[query], err = f.db.PrepareContext(ctx, query) //nolint:sqlclosecheck // kept until the database closes
	}
	return err
}

func explainSQLite(err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return err
	case e.Code() == sqlite3.SQLITE_IOERR_FSYNC:
		return fmt.Errorf("%w: %w", ErrUnsure, err)
	case e.Code() == sqlite3.SQLITE_FULL || e.Code()&0xff == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}
