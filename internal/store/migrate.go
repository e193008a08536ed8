package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the tables up to date. It leaves a newer release's as they are.
func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	found, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > newest {
		return tooNew(found, newest)
	}
	_, err = provider.Up(ctx)
	return err
}

var errNewer = errors.New("it was written by a newer release")

func tooNew(found, newest int64) error {
	return fmt.Errorf("%w (version %d; this one reads up to %d), so please use that release", errNewer, found, newest)
}
