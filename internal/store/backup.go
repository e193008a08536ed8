package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Backup copies a data folder's database to a new file, as it was at one moment.
// A server may be writing meanwhile. It returns how many events the copy has.
func Backup(ctx context.Context, dir, file string) (events int, err error) {
	if exists(file) {
		return 0, errTaken(file)
	}
	draft, events, err := checkedCopy(ctx, filepath.Join(dir, FileName), filepath.Dir(file))
	if err != nil {
		return 0, err
	}
	defer os.Remove(draft)
	return events, place(draft, file)
}

// Restored is what came of a Restore.
type Restored struct {
	Events int
	Kept   string // where the database that was there has gone, if there was one
}

// Restore makes a backup the database of a data folder, which no server may be using.
func Restore(ctx context.Context, dir, file string) (r Restored, err error) {
	draft, events, err := checkedCopy(ctx, file, dir)
	if err != nil {
		return r, err
	}
	defer os.Remove(draft)
	path := filepath.Join(dir, FileName)
	if r.Kept, err = setAside(path); err == nil {
		r.Events, err = events, place(draft, path)
	}
	if err != nil && r.Kept != "" {
		err = fmt.Errorf("%w (what was there is in %s)", err, r.Kept)
	}
	return r, err
}

// setAside renames a database, with its log: after a crash that holds the latest
// changes, and SQLite would apply it to whatever took the name next.
func setAside(path string) (kept string, err error) {
	stem := filepath.Join(filepath.Dir(path), "before-restore-"+time.Now().Format("2006-01-02-150405"))
	name := stem + ".db"
	for n := 2; exists(name) || exists(name+"-wal"); n++ {
		name = fmt.Sprintf("%s-%d.db", stem, n)
	}
	for _, suffix := range []string{"-wal", "-journal", ""} {
		if err := os.Rename(path+suffix, name+suffix); err == nil {
			kept = name
		} else if !errors.Is(err, fs.ErrNotExist) {
			return kept, err
		}
	}
	if err := os.Remove(path + "-shm"); !errors.Is(err, fs.ErrNotExist) { // only an index of the log
		return kept, err
	}
	return kept, nil
}

// checkedCopy copies a database into a folder under a passing name, and returns
// once the copy is sound and on disk. Only its owner can read it.
func checkedCopy(ctx context.Context, from, folder string) (draft string, events int, err error) {
	source, err := openToRead(from)
	if err != nil {
		return "", 0, err
	}
	defer source.Close()
	if err := recognise(ctx, source); err != nil {
		return "", 0, fmt.Errorf("cannot use %s: %w", from, err)
	}
	if folder, err = filepath.Abs(folder); err != nil { // or SQLite might take it for a URL
		return "", 0, err
	}
	empty, err := os.CreateTemp(folder, "bunco-*.unfinished")
	if err != nil {
		return "", 0, fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	draft = empty.Name()
	if _, err = source.ExecContext(ctx, `VACUUM INTO $1`, draft); err == nil {
		events, err = inspect(ctx, draft)
	}
	if err = errors.Join(err, empty.Sync(), empty.Close()); err != nil {
		_ = os.Remove(draft + "-journal") // there is one only if SQLite could not tidy up
		return "", 0, errors.Join(fmt.Errorf("cannot copy %s: %w", from, explainCopy(err)), os.Remove(draft))
	}
	return draft, events, nil
}

// openToRead can neither make the database nor change it.
func openToRead(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	} else if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a database", path)
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&_pragma=busy_timeout(5000)"}
	return sql.Open("sqlite", name.String())
}

var errNotOurs = errors.New("it is not a Bunco database (an event’s own file is opened on the site’s home page)")

// recognise refuses what is not a database of this release or an earlier one.
func recognise(ctx context.Context, db *sql.DB) error {
	var ours bool
	err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pragma_table_info('events') WHERE name = 'join_code')
		AND EXISTS (SELECT 1 FROM pragma_table_info('goose_db_version'))`).Scan(&ours)
	if err != nil {
		return explainCopy(err)
	}
	if !ours {
		return errNotOurs
	}
	var found int64
	if err := db.QueryRowContext(ctx, `SELECT MAX(version_id) FROM goose_db_version`).Scan(&found); err != nil {
		return explainCopy(err)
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

func inspect(ctx context.Context, path string) (events int, err error) {
	db, err := openToRead(path)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var verdict string
	err = db.QueryRowContext(ctx, `SELECT integrity_check, (SELECT COUNT(*) FROM events) FROM pragma_integrity_check`).Scan(&verdict, &events)
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("%w: %s", ErrDamaged, verdict)
	}
	return events, err
}

func explainCopy(err error) error {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		switch e.Code() & 0xff {
		case sqlite3.SQLITE_NOTADB:
			return errNotOurs
		case sqlite3.SQLITE_CORRUPT:
			return fmt.Errorf("%w, or cut short: %w", ErrDamaged, err)
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return fmt.Errorf("%w: %w", ErrFull, err)
		}
	}
	return err
}

// place gives a finished file its name, unless something else has it.
func place(draft, name string) error {
	// A link cannot overwrite, as a rename can, but a memory stick may have no links.
	if err := os.Link(draft, name); err != nil {
		if exists(name) {
			return errTaken(name)
		}
		if err := os.Rename(draft, name); err != nil {
			return err
		}
	}
	if runtime.GOOS == "windows" {
		return nil // it cannot sync a folder
	}
	folder, err := os.Open(filepath.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func errTaken(name string) error {
	return fmt.Errorf("%s is there already, and is left as it is: please give a new file’s name", name)
}
