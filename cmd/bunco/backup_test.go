package main

import (
	"bytes"
	"database/sql"
	"encoding/json"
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
	"sync"
	"sync/atomic"
	"testing"

	"bunco/internal/game"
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

// serveFrom starts a server, and returns how to kill it.
func (h *hall) serveFrom(dir string) (kill func()) {
	cmd := serve(h.t, "--addr", "127.0.0.1:0", "--data", dir)
	h.url, _ = start(h.t, cmd)
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	h.t.Cleanup(kill)
	return kill
}

// endlessRound starts a server with a round in which the host may roll for ever.
func endlessRound(t *testing.T, dir string, tables int) (h *hall, kill func()) {
	h = &hall{t: t, heard: map[string]int{}, pending: map[int]string{}}
	kill = h.serveFrom(dir)
	_, created := h.call(http.MethodPost, "", "", `{"title":"Backups","dice":"rolled",
		"rules":{"round_ends":"timer","round_time":"24h","turn_time":"0s","roll_gap":"0s"},
		"players":["Ann"`+strings.Repeat(`,"Bea"`, 4*tables-1)+`]}`)
	check(t, json.Unmarshal(created, &h.event))
	h.call(http.MethodPost, "/"+string(h.event.ID)+"/actions", "", `{"type":"next-round"}`)
	return h, kill
}

func (h *hall) record() []byte {
	h.t.Helper()
	_, text := h.call(http.MethodGet, "/"+string(h.event.ID)+"/record", "", "")
	_, err := game.Replay(bytes.NewReader(text))
	check(h.t, err)
	return text
}

func TestABackupUnderLoadHasAllThatCameBeforeItAndPlaysOn(t *testing.T) {
	const tables = 4
	dir, shelf := t.TempDir(), t.TempDir()
	h, kill := endlessRound(t, dir, tables)
	var rolling sync.WaitGroup
	var enough atomic.Bool
	stop := func() {
		enough.Store(true)
		rolling.Wait()
	}
	defer stop()
	for table := 1; table <= tables; table++ {
		h.roll(table)
		rolling.Go(func() {
			for !enough.Load() {
				if !h.roll(table) {
					t.Errorf("table %d could not roll during a backup", table)
					return
				}
			}
		})
	}
	before := map[string][]byte{}
	for n := range 3 {
		file := filepath.Join(shelf, fmt.Sprint("copy #", n, "?.db"))
		if runtime.GOOS == "windows" {
			file = strings.ReplaceAll(file, "?", "")
		}
		before[file] = h.record()
		mustSay(t, bunco(t, true, "backup", "--data", dir, file), "Saved 1 event", file)
	}
	stop()
	whole := h.record()
	kill()

	for file, earlier := range before {
		if info, err := os.Stat(file); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the backup is %v (%v), want it for its owner alone", info, err)
		}
		fresh := filepath.Join(t.TempDir(), "not made yet")
		mustSay(t, bunco(t, true, "restore", "--data", fresh, file), "Restored 1 event")
		wantFiles(t, fresh, store.FileName, server.LockName)
		kill := h.serveFrom(fresh)
		restored := h.record()
		if !bytes.HasPrefix(restored, earlier) || !bytes.HasPrefix(whole, restored) {
			t.Errorf("%s has %d bytes of record, want the first %d to %d of the original", file, len(restored), len(earlier), len(whole))
		}
		if !h.roll(1) || len(h.record()) <= len(restored) {
			t.Error("play does not go on")
		}
		kill()
	}
	if left := contents(t, shelf); len(left) != len(before) {
		t.Errorf("beside the backups are %q", slices.Collect(maps.Keys(left)))
	}
}

func TestRestoringKeepsWhatACrashedServerLeft(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "early.db")
	h, kill := endlessRound(t, dir, 1)
	early := h.record()
	bunco(t, true, "backup", "--data", dir, file)
	h.roll(1)
	late := h.record()
	mustSay(t, bunco(t, false, "restore", "--data", dir, file), "nothing was restored", "already running")
	kill()
	if contents(t, dir)[store.FileName+"-wal"] == "" {
		t.Fatal("the crash left no log to go stale")
	}

	kept := regexp.MustCompile(`before-restore-\S+`).FindString(bunco(t, true, "restore", "--data", dir, file))
	wantFiles(t, dir, kept, kept+"-wal", store.FileName, server.LockName)
	kill = h.serveFrom(dir)
	if got := h.record(); !bytes.Equal(got, early) {
		t.Errorf("restored:\n%s\nwant:\n%s", got, early)
	}
	kill()

	bunco(t, true, "restore", "--data", dir, filepath.Join(dir, kept))
	h.serveFrom(dir)
	if got := h.record(); !bytes.Equal(got, late) {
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
