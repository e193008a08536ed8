package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Contents count what a database holds. A club's nights are among its events.
type Contents struct{ Events, Clubs int }

// Backup copies a data folder's database to a new file, as it was at one moment.
// A server may be writing meanwhile. It returns what the copy has.
func Backup(ctx context.Context, dir, file string) (has Contents, err error) {
	if exists(file) {
		return has, errExists(file)
	}
	temp, has, err := checkedCopy(ctx, filepath.Join(dir, FileName), filepath.Dir(file))
	if err != nil {
		return has, err
	}
	defer os.Remove(temp)
	return has, moveIntoPlace(temp, file)
}

// Restored is what came of a Restore.
type Restored struct {
	Contents
	Kept string // where the database that was there has gone, if there was one
}

// Restore makes a backup the database of a data folder, which no server may be using.
func Restore(ctx context.Context, dir, file string) (r Restored, err error) {
	temp, has, err := checkedCopy(ctx, file, dir)
	if err != nil {
		return r, err
	}
	defer os.Remove(temp)
	path := filepath.Join(dir, FileName)
	if r.Kept, err = moveAside(path); err == nil {
		r.Contents, err = has, moveIntoPlace(temp, path)
	}
	if err != nil && r.Kept != "" {
		err = fmt.Errorf("%w (what was there is in %s)", err, r.Kept)
	}
	return r, err
}

// moveAside renames a database with its write-ahead log. After a crash the log holds
// the latest changes, and SQLite would apply it to the next database of that name.
func moveAside(path string) (kept string, err error) {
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

// checkedCopy copies a database into a folder under a temporary name, and returns
// once the copy is checked and on disk. Only its owner can read it.
func checkedCopy(ctx context.Context, from, folder string) (temp string, has Contents, err error) {
	source, err := openToRead(from)
	if err != nil {
		return "", has, err
	}
	defer source.Close()
	if err := checkSchema(ctx, source); err != nil {
		return "", has, fmt.Errorf("cannot use %s: %w", from, err)
	}
	if folder, err = filepath.Abs(folder); err != nil { // or SQLite might take it for a URL
		return "", has, err
	}
	empty, err := os.CreateTemp(folder, "bunco-*.unfinished")
	if err != nil {
		return "", has, fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	temp = empty.Name()
	if _, err = source.ExecContext(ctx, `VACUUM INTO $1`, temp); err == nil {
		has, err = checkIntegrity(ctx, temp)
	}
	if err = errors.Join(err, empty.Sync(), empty.Close()); err != nil {
		_ = os.Remove(temp + "-journal") // there is one only if SQLite could not tidy up
		return "", has, errors.Join(fmt.Errorf("cannot copy %s: %w", from, explainCopy(err)), os.Remove(temp))
	}
	return temp, has, nil
}

// openToRead opens a database read-only, and never creates one.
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
	return openFile(path, "mode=ro&_pragma=busy_timeout(5000)")
}

var errNotOurs = errors.New("it is not a Bunco database (an event’s or a club’s own file is opened on the site’s home page)")

// checkSchema refuses what is not a database of this release or an earlier one.
func checkSchema(ctx context.Context, db *sql.DB) error {
	var ours bool
	err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pragma_table_info('events') WHERE name = 'join_code')
		AND EXISTS (SELECT 1 FROM pragma_table_info('goose_db_version'))`).Scan(&ours)
	if err != nil {
		return explainCopy(err)
	}
	if !ours {
		return errNotOurs
	}
	return explainCopy(checkVersion(ctx, db))
}

func checkIntegrity(ctx context.Context, path string) (has Contents, err error) {
	db, err := openToRead(path)
	if err != nil {
		return has, err
	}
	defer db.Close()
	var verdict string
	err = db.QueryRowContext(ctx, `SELECT integrity_check, (SELECT COUNT(*) FROM events) FROM pragma_integrity_check`).Scan(&verdict, &has.Events)
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("%w: %s", ErrDamaged, verdict)
	}
	if err != nil {
		return has, err
	}
	kept, err := keepsClubs(ctx, db)
	if kept {
		err = db.QueryRowContext(ctx, `SELECT COUNT(*) FROM clubs`).Scan(&has.Clubs)
	}
	return has, err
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

// moveIntoPlace renames a finished file, unless the name exists already.
func moveIntoPlace(temp, name string) error {
	// A hard link cannot overwrite, as a rename can, but a memory stick may not support links.
	if err := os.Link(temp, name); err != nil {
		if exists(name) {
			return errExists(name)
		}
		if err := os.Rename(temp, name); err != nil {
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

func errExists(name string) error {
	return fmt.Errorf("%s is there already, and is left as it is: please give a new file’s name", name)
}
