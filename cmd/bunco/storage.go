package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"bunco/internal/store"
)

// storageFlags is the flags that say where events are kept.
type storageFlags struct {
	Data string `placeholder:"DIR" help:"Where events are kept. By default, your user's data folder."`
	DB   string `placeholder:"URL" help:"A PostgreSQL database that keeps them instead, as postgres://USER:PASSWORD@HOST/DATABASE."`
}

// A location is a data folder or a PostgreSQL database, never both.
type location struct{ dir, database string }

// location prefers the database, since a service's or a container's settings always name a folder.
func (s storageFlags) location() (location, error) {
	if s.DB != "" {
		return location{database: s.DB}, nil
	}
	dir, err := dataDir(s.Data)
	return location{dir: dir}, err
}

// String leaves the database's URL out, as that may hold a password.
func (p location) String() string {
	if p.database != "" {
		return "PostgreSQL"
	}
	return p.dir
}

// open makes no database and migrates none. That is left to a server, which holds the lock.
func (p location) open(ctx context.Context) (*store.Store, error) {
	if p.database != "" {
		db, err := store.OpenPostgresAsIs(ctx, p.database)
		if errors.Is(err, store.ErrNotFound) {
			return nil, p.errNoEvents()
		}
		return db, err
	}
	if p.unused() {
		return nil, p.errNoEvents()
	}
	return store.OpenAsIs(ctx, p.dir)
}

func (p location) unused() bool {
	_, err := os.Stat(filepath.Join(p.dir, store.FileName))
	return os.IsNotExist(err)
}

func (p location) errNoEvents() error {
	if p.database != "" {
		return errors.New("there are no events in that database: give the server's own with --db")
	}
	return fmt.Errorf("there are no events in %s: give the server's data folder with --data, or its database with --db", p.dir)
}

func dataDir(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "bunco"), nil
	}
	base, err := os.UserConfigDir()
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("cannot find your data folder, so please give one with --data: %w", err)
	}
	return filepath.Join(base, "bunco"), nil
}
