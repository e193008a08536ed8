package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// PrepareFolder makes a data folder if it is not there, and checks that files can be made in it.
func PrepareFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder (%w): give one that you can write to with --data", err)
	}
	trial, err := os.CreateTemp(dir, "bunco-*.unfinished")
	if err != nil {
		return Unwritable(dir, err)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Unwritable says what to do about a data folder, or a file in it, that cannot be written.
func Unwritable(path string, cause error) error {
	if e, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = e.Err
	}
	if errors.Is(cause, syscall.ENOSPC) {
		return fmt.Errorf("cannot write to %s: %w: %w", path, ErrFull, cause)
	}
	return fmt.Errorf("cannot write to %s (%w): let this user write to it, or give another data folder with --data", path, cause)
}

// checkWritable comes first because SQLite would open a read-only file without
// an error, and then fail at every write.
func checkWritable(path string) error {
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		if f, err := os.OpenFile(name, os.O_RDWR, 0); err == nil {
			_ = f.Close() // nothing was written
		} else if !errors.Is(err, fs.ErrNotExist) {
			return Unwritable(name, err)
		}
	}
	return nil
}

// checkRelease refuses a newer release's database without writing a byte. An
// ordinary connection would set its journal mode, and empty its log on closing.
func checkRelease(ctx context.Context, path string) error {
	options := "mode=ro&immutable=1"
	if exists(path + "-wal") {
		options = "mode=ro&readonly_shm=1"
	}
	db, err := openFile(path, options)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := checkSchema(ctx, db); errors.Is(err, errNewer) {
		return fmt.Errorf("cannot open %s: %w", path, err)
	}
	return nil // Open reports any other error
}
