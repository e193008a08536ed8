package store_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/store"
)

func open(t *testing.T, dir string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), dir)
	must(t, err)
	return s
}

const fromANewerRelease = `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`

func execSQLite(t *testing.T, dir, query string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	must(t, err)
	_, err = db.ExecContext(t.Context(), query)
	must(t, errors.Join(err, db.Close()))
}

func TestOddFolderNames(t *testing.T) {
	names := []string{"Ann's Bunco", "ブンコ", "#1 100%20", "a&b=c", filepath.Join("not", "made", "yet")}
	if runtime.GOOS != "windows" {
		names = append(names, "who?mode=memory")
	}
	t.Chdir(t.TempDir())
	for _, dir := range names {
		s := open(t, dir)
		must(t, save(s, &store.Change{ID: "e", Change: event.Change{Details: details("e"), Lines: pagesOf(1)}}))
		same(t, dir, entries(t, s, "e"), undos(1))
		must(t, s.Close())
		info, err := os.Stat(filepath.Join(dir, store.FileName))
		must(t, err)
		if runtime.GOOS != "windows" {
			same(t, "mode", info.Mode().Perm(), 0o600)
		}
	}
}

func TestWhatCannotBeOpenedIsRefused(t *testing.T) {
	newer, spoilt := t.TempDir(), t.TempDir()
	must(t, open(t, newer).Close())
	execSQLite(t, newer, fromANewerRelease)
	notADatabase := filepath.Join(spoilt, store.FileName)
	must(t, os.WriteFile(notADatabase, []byte(strings.Repeat("a shopping list\n", 100)), 0o600))

	for dir, says := range map[string]string{newer: "newer release", spoilt: notADatabase, notADatabase: "cannot make the data folder"} {
		if _, err := store.Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error with %q", err, says)
		}
	}
}
