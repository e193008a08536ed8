// Package store keeps events in SQLite. When Save returns, the change is on disk.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// FileName is the database's name in the data folder.
const FileName = "bunco.db"

// ErrNotFound says that there is no such row.
var ErrNotFound = errors.New("not found")

// A Store has one connection that writes, and a pool that reads.
type Store struct {
	readers *sql.DB
	writer  *writer
}

// Open opens the data folder, and makes it if it is not there.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	db, err := connect(path, 1, "journal_mode(WAL)", "synchronous(FULL)", "secure_delete(ON)")
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}
	readers, err := connect(path, 4, "query_only(true)")
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{readers: readers, writer: startWriter(db)}, nil
}

func connect(path string, connections int, pragmas ...string) (*sql.DB, error) {
	options := url.Values{"_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
	// As a URL, so that a folder's name may hold ? or #.
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	found, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > newest {
		return fmt.Errorf("it was written by a newer release (version %d; this one reads up to %d), so please use that release", found, newest)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close waits for the changes being saved, and closes the database.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.close())
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.readers.PingContext(ctx) }
