package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"bunco/internal/event/access"
)

// Contents count what a database holds. A club's nights are among its events.
type Contents struct{ Events, Clubs int }

// Backup copies a data folder's database to a new file, as it was at one moment. A server may be
// writing meanwhile. It returns what the copy has. If the error is [DamageErrors], the copy has been made.
func Backup(ctx context.Context, dir, file string) (has Contents, err error) {
	if exists(file) {
		return has, errExists(file)
	}
	c, err := checkedCopy(ctx, filepath.Join(dir, FileName), filepath.Dir(file))
	if err != nil {
		return has, err
	}
	defer os.Remove(c.path)
	return c.Contents, cmp.Or(moveIntoPlace(c.path, file), c.damage)
}

// Restored is what came of a Restore.
type Restored struct {
	Contents
	Kept string // where the database that was there has gone, if there was one
}

// Restore makes a backup the database of a data folder, which no server may be using.
// If the error is [DamageErrors], it has done so.
func Restore(ctx context.Context, dir, file string) (r Restored, err error) {
	c, err := checkedCopy(ctx, file, dir)
	if err != nil {
		return r, err
	}
	defer os.Remove(c.path)
	if err := c.restartExpiry(ctx); err != nil {
		return r, err
	}
	path := filepath.Join(dir, FileName)
	if r.Kept, err = moveAside(path); err == nil {
		r.Contents, err = c.Contents, moveIntoPlace(c.path, path)
	}
	if err != nil && r.Kept != "" {
		err = fmt.Errorf("%w (what was there is in %s)", err, r.Kept)
	}
	return r, cmp.Or(err, c.damage)
}

// RestoreOnly is Restore for some events or clubs. It leaves the others as they are.
func RestoreOnly(ctx context.Context, dir, file string, ids []access.EventID) (r Restored, err error) {
	// An earlier release's backup must be migrated, and that is done to a copy.
	scratch, err := os.MkdirTemp(dir, "bunco-*.unfinished")
	if err != nil {
		return r, Unwritable(dir, err)
	}
	defer os.RemoveAll(scratch)
	if _, err := Restore(ctx, scratch, file); !Finished(err) {
		return r, err
	}
	backup, err := Open(ctx, scratch)
	if err != nil {
		return r, err
	}
	defer backup.Close()
	kept := nameToKeep(dir)
	if _, err := Backup(ctx, dir, kept); !Finished(err) {
		return r, err
	}
	site, err := OpenAsIs(ctx, dir)
	if err == nil {
		defer site.Close()
		r.Contents, err = site.PutBack(ctx, backup, ids)
	}
	if err != nil {
		return Restored{}, errors.Join(explainPutBack(err), os.Remove(kept))
	}
	r.Kept = kept
	return r, nil
}

func explainPutBack(err error) error {
	if errors.Is(explainRead(err), ErrDamaged) && !errors.Is(err, ErrDamaged) {
		return fmt.Errorf("the database’s file is itself damaged (%w): run bunco backup, restore that copy whole, and then try this again", err)
	}
	return err
}

func nameToKeep(dir string) string {
	stem := filepath.Join(dir, "before-restore-"+time.Now().Format("2006-01-02-150405"))
	name := stem + ".db"
	for n := 2; exists(name) || exists(name+"-wal"); n++ {
		name = fmt.Sprintf("%s-%d.db", stem, n)
	}
	return name
}

// moveAside renames a database with its write-ahead log. After a crash the log holds
// the latest changes, and SQLite would apply it to the next database of that name.
func moveAside(path string) (kept string, err error) {
	name := nameToKeep(filepath.Dir(path))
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

// A dbCopy is a database under a temporary name.
type dbCopy struct {
	path string
	Contents
	damage error // nil, or DamageErrors
}

// checkedCopy copies a database into a folder, and returns once the copy is checked
// and on disk. Only its owner can read it.
func checkedCopy(ctx context.Context, from, folder string) (c dbCopy, err error) {
	source, err := openToRead(from)
	if err != nil {
		return c, err
	}
	defer source.Close()
	if err := checkSchema(ctx, source); err != nil {
		return c, fmt.Errorf("cannot use %s: %w", from, err)
	}
	if folder, err = filepath.Abs(folder); err != nil { // or SQLite might take it for a URL
		return c, err
	}
	empty, err := os.CreateTemp(folder, "bunco-*.unfinished")
	if err != nil {
		return c, fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	c.path = empty.Name()
	if _, err = source.ExecContext(ctx, `VACUUM INTO $1`, c.path); err == nil {
		err = c.check(ctx)
	}
	if errors.Is(explainCopy(err), ErrDamaged) && empty.Truncate(0) == nil && c.salvage(ctx, source) {
		err = nil
	}
	if err = errors.Join(err, empty.Sync(), empty.Close()); err != nil {
		_ = os.Remove(c.path + "-journal") // there is one only if SQLite could not tidy up
		return dbCopy{}, errors.Join(fmt.Errorf("cannot copy %s: %w", from, explainCopy(err)), os.Remove(c.path))
	}
	return c, nil
}

// salvage fills an empty copy with the sound events and clubs of a file that SQLite cannot
// copy whole. It reports false if it cannot tell which those are, or there are none.
func (c *dbCopy) salvage(ctx context.Context, source *sql.DB) bool {
	from := &Store{readers: source}
	if checked, _ := reached(ctx, source, checksumsVersion); !checked {
		return false
	}
	sound, damage, err := from.survey(ctx)
	if err != nil || len(sound.events)+len(sound.clubs) == 0 {
		return false
	}
	db, err := connect(c.path, 1)
	if err != nil {
		return false
	}
	defer db.Close()
	c.Contents, c.damage = Contents{len(sound.events), len(sound.clubs)}, damage.orNil()
	return migrate(ctx, goose.DialectSQLite3, db) == nil && sound.copy(ctx, from, &Store{writers: db}) == nil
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

func (c *dbCopy) check(ctx context.Context) error {
	db, err := openToRead(c.path)
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	err = db.QueryRowContext(ctx, `SELECT integrity_check, (SELECT COUNT(*) FROM events) FROM pragma_integrity_check`).Scan(&verdict, &c.Events)
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("%w: %s", ErrDamaged, verdict)
	}
	if err != nil {
		return err
	}
	copied := &Store{readers: db}
	clubs, err := copied.Clubs(ctx)
	if c.Clubs = len(clubs); err == nil {
		err = copied.Check(ctx)
	}
	if Finished(err) {
		c.damage, err = err, nil
	}
	return err
}

// restartExpiry makes the days count from the restore. Otherwise what was untouched
// at the backup would be deleted within hours, though that may be what it was restored for.
func (c *dbCopy) restartExpiry(ctx context.Context) error {
	db, err := connect(c.path, 1)
	if err != nil {
		return err
	}
	counts, err := reached(ctx, db, expiryVersion)
	if counts {
		_, err = db.ExecContext(ctx, forgetUntouched)
	}
	return errors.Join(explainCopy(err), db.Close())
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
