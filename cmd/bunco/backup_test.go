package main

import (
	"bytes"
	"database/sql"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/server"
	"bunco/internal/store"
)

func bunco(t *testing.T, succeeds bool, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bunco", args...)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	said, err := cmd.CombinedOutput()
	if (err == nil) != succeeds {
		t.Fatalf("bunco %v: %v\n%s", args, err, said)
	}
	return string(said)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents returns every file in a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	files := map[string]string{}
	for _, e := range entries {
		content, err := os.ReadFile(filepath.Join(dir, e.Name()))
		check(t, err)
		files[e.Name()] = string(content)
	}
	return files
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(contents(t, dir))); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// serveFrom starts a server for the crowd.
func (c *crowd) serveFrom(dir string) running {
	site := run(c.t, "--data", dir)
	c.t.Cleanup(site.kill)
	c.use(site.url)
	return site
}

func (c *crowd) record() []byte {
	c.t.Helper()
	text := c.ask(0, c.event.HostToken, http.MethodGet, "/record", "", "")
	_, err := game.Replay(bytes.NewReader(text))
	check(c.t, err)
	return text
}

func TestABackupUnderLoadHasAllThatCameBeforeItAndPlaysOn(t *testing.T) {
	dir, shelf := t.TempDir(), t.TempDir()
	site := run(t, "--data", dir)
	defer site.kill()
	c := newCrowd(t, 4, site.url)
	before := map[string][]byte{}
	c.rollDuring(func() {
		for n := range 3 {
			c.awaitRolls(20)
			file := filepath.Join(shelf, fmt.Sprint("copy #", n, ".db"))
			before[file] = c.record()
			mustSay(t, bunco(t, true, "backup", "--data", dir, file), "Saved 1 event", file)
		}
	})
	c.finish()
	whole := c.record()

	for file, earlier := range before {
		if info, err := os.Stat(file); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the backup is %v (%v), want it for its owner alone", info, err)
		}
		fresh := filepath.Join(t.TempDir(), "not made yet")
		mustSay(t, bunco(t, true, "restore", "--data", fresh, file), "Restored 1 event")
		wantFiles(t, fresh, store.FileName, server.LockName)
		site := c.serveFrom(fresh)
		restored := c.record()
		if !bytes.HasPrefix(restored, earlier) || !bytes.HasPrefix(whole, restored) {
			t.Errorf("%s has %d bytes of record, want the first %d to %d of the original", file, len(restored), len(earlier), len(whole))
		}
		if c.rollAt(1, 0); len(c.record()) <= len(restored) {
			t.Error("play does not go on")
		}
		site.kill()
	}
	if left := contents(t, shelf); len(left) != len(before) {
		t.Errorf("beside the backups are %q", slices.Collect(maps.Keys(left)))
	}
}

func TestRestoringKeepsWhatACrashedServerLeft(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "early.db")
	site := run(t, "--data", dir)
	defer site.kill()
	c := newCrowd(t, 1, site.url)
	early := c.record()
	bunco(t, true, "backup", "--data", dir, file)
	c.rollAt(1, 0)
	late := c.record()
	mustSay(t, bunco(t, false, "restore", "--data", dir, file), "nothing was restored", "already running")
	site.kill()
	if contents(t, dir)[store.FileName+"-wal"] == "" {
		t.Fatal("the crash left no log to go stale")
	}

	kept := regexp.MustCompile(`before-restore-\S+`).FindString(bunco(t, true, "restore", "--data", dir, file))
	wantFiles(t, dir, kept, kept+"-wal", store.FileName, server.LockName)
	site = c.serveFrom(dir)
	if got := c.record(); !bytes.Equal(got, early) {
		t.Errorf("restored:\n%s\nwant:\n%s", got, early)
	}
	site.kill()

	bunco(t, true, "restore", "--data", dir, filepath.Join(dir, kept))
	c.serveFrom(dir)
	if got := c.record(); !bytes.Equal(got, late) {
		t.Errorf("after changing our mind:\n%s\nwant:\n%s", got, late)
	}
}

// newDatabase makes a data folder, and then runs some SQL in it.
func newDatabase(t *testing.T, query string) (dir, file string) {
	t.Helper()
	dir = t.TempDir()
	made, err := store.Open(t.Context(), dir)
	check(t, err)
	check(t, made.Close())
	file = filepath.Join(dir, store.FileName)
	db, err := sql.Open("sqlite", file)
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), query)
	check(t, err)
	return dir, file
}

func TestWhatIsNotASoundDatabaseIsNeitherRestoredNorBackedUp(t *testing.T) {
	dir, good := newDatabase(t, `SELECT 1`)
	sound := contents(t, dir)[store.FileName]
	holding := func(content string) string {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, store.FileName), []byte(content), 0o600))
		return dir
	}
	newer, _ := newDatabase(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	foreign, _ := newDatabase(t, `DROP TABLE events`)
	for _, c := range []struct{ dir, why string }{
		{holding(""), "not a Bunco database"},
		{holding("Ann, Bea and Cy\n"), "not a Bunco database"},
		{foreign, "not a Bunco database"},
		{newer, "newer release"},
		{holding(sound[:len(sound)/2]), "damaged"},
		{holding(sound[:len(sound)/2] + strings.Repeat("x", len(sound)/2)), "damaged"},
	} {
		mustSay(t, bunco(t, false, "restore", "--data", dir, filepath.Join(c.dir, store.FileName)), c.why)
		before, shelf := contents(t, c.dir)[store.FileName], t.TempDir()
		mustSay(t, bunco(t, false, "backup", "--data", c.dir, filepath.Join(shelf, "copy.db")), c.why)
		wantFiles(t, shelf)
		if contents(t, c.dir)[store.FileName] != before {
			t.Errorf("%s: the source was changed", c.why)
		}
	}
	mustSay(t, bunco(t, false, "restore", "--data", dir, good+".missing"), "cannot read", ".missing")
	mustSay(t, bunco(t, false, "restore", "--data", dir, newer), "is a folder")
	wantFiles(t, dir, store.FileName, server.LockName)
	if contents(t, dir)[store.FileName] != sound {
		t.Error("a refused restore changed the database")
	}
}

func TestBackupOverwritesNothingAndMakesNoDatabase(t *testing.T) {
	dir, _ := newDatabase(t, `SELECT 1`)
	shelf, wrong := t.TempDir(), t.TempDir()
	file := filepath.Join(shelf, "precious")
	check(t, os.WriteFile(file, []byte("recipes"), 0o600))
	mustSay(t, bunco(t, false, "backup", "--data", dir, file), file, "there already")
	mustSay(t, bunco(t, false, "backup", "--data", dir, filepath.Join(shelf, "nowhere", "copy.db")), "cannot write in", "nowhere")
	mustSay(t, bunco(t, false, "backup", "--data", wrong, filepath.Join(shelf, "copy.db")), wrong, "--data")
	wantFiles(t, wrong)
	if got := contents(t, shelf); !maps.Equal(got, map[string]string{"precious": "recipes"}) {
		t.Errorf("the folder holds %q", got)
	}
}
