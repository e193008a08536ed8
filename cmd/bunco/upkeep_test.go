package main

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"bunco/internal/event/access"
	"bunco/test/pgtest"
	"bunco/test/testwait"
)

func TestAScheduledBackupRestoresToAGameThatPlaysOn(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "not made yet")
	s := newSite(t, []string{"--data", t.TempDir()}, "--backup-dir", dir, "--backup-every", "1s", "--backup-keep", "100")
	e := s.begin("Friday", "0s")
	s.act(e, rollForAnyone)
	record := s.get(eventPath(e) + "/record")

	// One may have been under way during the roll, so wait for two.
	var files []string
	for had, giveUp := -1, time.Now().Add(testwait.Limit()); had < 0 || len(files) < had+2; time.Sleep(50 * time.Millisecond) {
		var err error
		if files, err = filepath.Glob(filepath.Join(dir, "*.db")); err != nil || time.Now().After(giveUp) {
			t.Fatalf("the backups are %q (%v)", files, err)
		}
		if had < 0 {
			had = len(files)
		}
	}
	s.kill()
	fresh := []string{"--data", t.TempDir()}
	mustSay(t, bunco(t, true, append([]string{"restore", files[len(files)-1]}, fresh...)...), "Restored 1 event")
	s = newSite(t, fresh)
	s.get(access.LinkPath(e.ID, e.HostToken))
	if got := s.get(eventPath(e) + "/record"); got != record {
		t.Errorf("the record was\n%s\nand is now\n%s", record, got)
	}
	s.act(e, rollForAnyone)
}

// The commands are those in docs/postgresql.md.
func TestADumpOfPostgreSQLRestoresUnderARunningServer(t *testing.T) {
	t.Parallel()
	postgres, dump := pgtest.Start(t), filepath.Join(t.TempDir(), "bunco.dump")
	db := postgres.NewDatabase()
	tool := func(program string, args ...string) {
		t.Helper()
		if said, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, said)
		}
	}
	s := newSite(t, []string{"--db", db})
	e := s.begin("Friday", "0s")
	s.act(e, rollForAnyone)
	record := s.get(eventPath(e) + "/record")
	tool("pg_dump", "--format", "custom", "--file", dump, db)
	s.bunco(true, "delete", string(e.ID))
	tool("pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname", db, dump)
	if got := s.get(eventPath(e) + "/record"); got != record {
		t.Errorf("the record was\n%s\nand is now\n%s", record, got)
	}
	s.act(e, rollForAnyone)
}

func TestWrongUpkeepFlagsStopTheStart(t *testing.T) {
	dir := t.TempDir()
	for want, flags := range map[string][]string{
		"like 500MB or 10GB, not \"10\"":   {"--max-size", "10"},
		"like 500MB or 10GB, not \"lots\"": {"--max-size", "lots"},
		"--delete-after-days must be":      {"--delete-after-days=-1"},
		"--backup-keep must be":            {"--backup-dir", dir, "--backup-keep", "0"},
		"--backup-every must be":           {"--backup-dir", dir, "--backup-every", "0s"},
		"cannot write backups":             {"--backup-dir", "upkeep_test.go"},
		"run pg_dump on a schedule":        {"--backup-dir", dir, "--db", "postgres:///never-reached"},
	} {
		mustSay(t, bunco(t, false, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", dir}, flags...)...), want)
	}
}
