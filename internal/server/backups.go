package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"bunco/internal/store"
)

// Backups say where a server copies its data folder to, and how often.
type Backups struct {
	Dir   string // with none, it makes no backups
	Every time.Duration
	Keep  int
}

const (
	// backupName is in UTC, so that the names sort. Files with other names are left alone.
	backupName  = "bunco-2006-01-02-150405Z.db"
	retryBackup = 10 * time.Minute
)

func (b Backups) prepare() error {
	if err := store.PrepareFolder(b.Dir); err != nil {
		return fmt.Errorf("cannot write backups to %s: give a folder that this user can write to with --backup-dir", b.Dir)
	}
	return nil
}

func (b Backups) path(at time.Time) string { return filepath.Join(b.Dir, at.UTC().Format(backupName)) }

// made returns when each backup in the folder was made, the oldest first. It leaves
// out any from a clock that was ahead, or they would put off and push out the true ones.
func (b Backups) made() (times []time.Time) {
	files, _ := os.ReadDir(b.Dir) // the next backup says what is wrong with the folder
	for _, f := range files {
		if at, err := time.Parse(backupName, f.Name()); err == nil && !at.After(time.Now()) {
			times = append(times, at)
		}
	}
	return times
}

// latest is zero if there is none.
func (b Backups) latest() time.Time {
	return slices.MaxFunc(append(b.made(), time.Time{}), time.Time.Compare)
}

// A backupRunner makes one server's backups.
type backupRunner struct {
	Backups
	dataDir           string
	store             *store.Store
	log               *slog.Logger
	succeeded, failed atomic.Uint64
}

// run takes its schedule from the files' names, so a restart neither skips a backup nor adds one.
func (r *backupRunner) run(ctx context.Context) {
	for {
		// Timers stand still while a laptop sleeps, so look at the time of day now and then.
		wait := min(time.Until(r.latest().Add(r.Every)), retryBackup)
		if wait <= 0 && r.nothingToAdd(ctx) {
			wait = min(r.Every, retryBackup)
		} else if wait <= 0 {
			err := r.backUp(ctx)
			if err == nil {
				r.succeeded.Add(1)
			} else if ctx.Err() == nil {
				r.failed.Add(1)
				r.log.Error("the backup failed", "error", err)
				wait = min(r.Every, retryBackup)
			}
		}
		if !sleep(ctx, wait) || ctx.Err() != nil {
			return
		}
	}
}

// nothingToAdd reports whether the database is empty, and there is a backup already. A server that
// has lost its data folder starts with an empty one, whose copies must not push out the real ones.
func (r *backupRunner) nothingToAdd(ctx context.Context) bool {
	census, err := r.store.Census(ctx)
	return err == nil && census.Contents == store.Contents{} && !r.latest().IsZero()
}

// backUp removes old backups only once there is a sound new one. One that
// holds a damaged event is kept, but is an error, since an older one is needed to put that back.
func (r *backupRunner) backUp(ctx context.Context) error {
	r.removeUnfinished()
	if err := r.checkRoom(ctx); err != nil {
		return err
	}
	file := r.path(time.Now())
	has, err := store.Backup(ctx, r.dataDir, file)
	if _, damaged := errors.AsType[store.DamageErrors](err); damaged {
		return fmt.Errorf("%s is kept, as are all older backups, but %w", file, err)
	}
	if err != nil {
		return err
	}
	r.log.Info("made a backup", "file", file, "events", has.Events, "clubs", has.Clubs)
	made := r.made()
	for _, at := range made[:max(0, len(made)-r.Keep)] {
		err = errors.Join(err, os.Remove(r.path(at)))
	}
	if err != nil {
		r.log.Error("cannot remove an old backup", "error", err)
	}
	return nil
}

// checkRoom keeps a backup from filling a disk that games may be using.
func (r *backupRunner) checkRoom(ctx context.Context) error {
	data, err := r.store.Space(ctx)
	if err != nil {
		return err
	}
	disk, err := store.DiskOf(r.Dir)
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", r.Dir, err)
	}
	if needed := data.Used + disk.Reserve(); disk.Free < needed {
		return fmt.Errorf("it needs %s free in %s, which has %s", humanize.Bytes(needed), r.Dir, humanize.Bytes(disk.Free))
	}
	return nil
}

// removeUnfinished clears away what a crash in the middle of a backup has left.
func (r *backupRunner) removeUnfinished() {
	files, _ := os.ReadDir(r.Dir) // the backup says what is wrong with the folder
	for _, f := range files {
		if !strings.HasPrefix(f.Name(), "bunco-") || !strings.Contains(f.Name(), ".unfinished") {
			continue
		}
		if info, err := f.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(r.Dir, f.Name())) // it is tried again next time
		}
	}
}
