//go:build unix

package main

import (
	"database/sql"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"bunco/internal/store"
)

// mustNotStart checks that a server is refused, and leaves every byte in a folder as it was.
func mustNotStart(t *testing.T, cmd *exec.Cmd, dir string, says ...string) {
	t.Helper()
	before := contents(t, dir)
	complaints, err := os.CreateTemp(t.TempDir(), "")
	check(t, err)
	defer complaints.Close()
	cmd.Stderr = complaints
	if url, _ := start(t, cmd); url != "" {
		running{Cmd: cmd}.kill()
		t.Fatal("it started")
	}
	if cmd.Wait() == nil {
		t.Error("it exited with status 0")
	}
	said, err := os.ReadFile(complaints.Name())
	check(t, err)
	mustSay(t, string(said), says...)
	if after := contents(t, dir); !maps.Equal(before, after) {
		t.Errorf("the files have changed: they were %q, and are %q", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
}

// crashedFolder returns a data folder as a server left it, with its latest changes in the log.
func crashedFolder(t *testing.T) string {
	dir := t.TempDir()
	run(t, "--data", dir).kill()
	check(t, os.Remove(filepath.Join(dir, "bunco.url")))
	return dir
}

func TestANewerReleasesDatabaseIsLeftAsItIs(t *testing.T) {
	for name, c := range map[string]struct {
		query string
		crash bool
	}{
		"closed properly":    {},
		"copied by a backup": {query: `PRAGMA journal_mode = DELETE`},
		"after a crash":      {crash: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := crashedFolder(t)
			db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
			check(t, err)
			_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1);`+c.query)
			check(t, err)
			unclosed := t.TempDir()
			check(t, os.CopyFS(unclosed, os.DirFS(dir)))
			check(t, db.Close())
			if c.crash {
				dir = unclosed
			}
			mustNotStart(t, serve(t, "--addr", "127.0.0.1:0", "--data", dir), dir, dir, "newer release", "use that release")
		})
	}
}

// unprivileged returns a server on a copy of a data folder, run by someone who is bound by permissions, as root is not.
func unprivileged(t *testing.T, from string) (cmd *exec.Cmd, dir string) {
	const nobody = 65534
	// Not t.TempDir, whose parent is closed to other users.
	home, err := os.MkdirTemp("", "bunco-home") //nolint:usetesting // as above
	check(t, err)
	dir = filepath.Join(home, "data")
	t.Cleanup(func() {
		check(t, os.Chmod(dir, 0o700))
		check(t, os.RemoveAll(home))
	})
	check(t, os.CopyFS(dir, os.DirFS(from)))
	cmd = serve(t, "--addr", "127.0.0.1:0", "--data", dir)
	if os.Geteuid() != 0 {
		return cmd, dir
	}
	program, err := os.ReadFile(cmd.Path)
	check(t, err)
	cmd.Path, cmd.Dir = filepath.Join(home, "bunco"), home
	check(t, os.WriteFile(cmd.Path, program, 0o700))
	check(t, filepath.WalkDir(home, func(path string, _ os.DirEntry, _ error) error { return os.Chown(path, nobody, nobody) }))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return cmd, dir
}

func TestWhatCannotBeWrittenStopsTheStart(t *testing.T) {
	used := crashedFolder(t)
	for name, c := range map[string]struct{ from, readOnly string }{
		"an empty folder":    {t.TempDir(), "."},
		"a folder in use":    {used, "."},
		"the database":       {used, store.FileName},
		"the database's log": {used, store.FileName + "-wal"},
	} {
		t.Run(name, func(t *testing.T) {
			cmd, dir := unprivileged(t, c.from)
			path := filepath.Join(dir, c.readOnly)
			check(t, os.Chmod(path, 0o500))
			mustNotStart(t, cmd, dir, "cannot write to "+path+" (permission denied)", "--data")
		})
	}
	t.Run("a folder that cannot be made", func(t *testing.T) {
		cmd, dir := unprivileged(t, t.TempDir())
		check(t, os.Chmod(dir, 0o500))
		cmd.Args[len(cmd.Args)-1] = filepath.Join(dir, "inside")
		mustNotStart(t, cmd, dir, "cannot make the data folder", dir, "--data")
	})
}
