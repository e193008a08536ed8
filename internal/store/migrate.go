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
	checksums := &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error { return checksumEverything(ctx, tx, dialect) }}
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithExcludeNames([]string{checksumsFile}), goose.WithGoMigrations(goose.NewGoMigration(checksumsVersion, checksums, nil)))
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

// The migrations that added each of these.
const clubsVersion, checksumsVersion, expiryVersion = 3, 5, 6

// reached reports whether a database has had a migration. An earlier release's may
// not have, since only a server may bring it up to date.
func reached(ctx context.Context, db querier, version int64) (bool, error) {
	latest, err := latestMigration(ctx, db)
	return err == nil && latest >= version, err
}

func latestMigration(ctx context.Context, db querier) (version int64, err error) {
	err = db.QueryRowContext(ctx, `SELECT MAX(version_id) FROM goose_db_version`).Scan(&version)
	return version, err
}

var errNewer = errors.New("it was written by a newer release")

func tooNew(found, newest int64) error {
	return fmt.Errorf("%w (version %d; this one reads up to %d), so please use that release", errNewer, found, newest)
}

// checkVersion refuses a newer release's tables, and changes nothing.
func checkVersion(ctx context.Context, db *sql.DB) error {
	found, err := latestMigration(ctx, db)
	if err != nil {
		return err
	}
	files, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	newest, err := goose.NumericComponent(files[len(files)-1].Name())
	if err == nil && found > newest {
		err = tooNew(found, newest)
	}
	return err
}
