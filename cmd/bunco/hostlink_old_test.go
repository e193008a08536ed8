package main

import (
	"database/sql"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bunco/internal/store"
)

// A server of the earlier release may be running, and only a server holds the folder's lock.
func TestNoCommandButServeMigratesTheFirstReleasesData(t *testing.T) {
	first, dir := filepath.Join("..", "..", "test", "compat", "testdata", "first", store.FileName), t.TempDir()
	backup := filepath.Join(t.TempDir(), "backup.db")
	run := func(args ...string) string {
		t.Helper()
		said, err := exec.CommandContext(t.Context(), "bunco", append(args, "--data", dir)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, said)
		}
		return string(said)
	}
	run("restore", first)
	id, _, _ := strings.Cut(run("host-link"), " ")
	mustSay(t, run("host-link", id), "/go/"+id+"/")
	mustSay(t, run("events", "--json"), id)
	run("delete", id)
	mustNotSay(t, run("events"), id)
	run("backup", backup)
	wantVersion := func(path string, want int) {
		t.Helper()
		db, err := sql.Open("sqlite", path)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		var got int
		if err := db.QueryRowContext(t.Context(), `SELECT MAX(version_id) FROM goose_db_version`).Scan(&got); err != nil || got != want {
			t.Errorf("%s is at version %d (%v), want %d", path, got, err, want)
		}
	}
	wantVersion(filepath.Join(dir, store.FileName), 1)
	wantVersion(backup, 1)
}
