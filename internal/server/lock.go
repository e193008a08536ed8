package server

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// LockName is the file in the data folder that a running server holds.
const LockName = "bunco.lock"

// lockFolder keeps a second server out, which would not see this one's changes.
// The system lets go of the lock however the process ends.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, LockName))
	switch ours, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	case !ours:
		return nil, fmt.Errorf("another Bunco is already running with the data in %s: use that one, or stop it first", dir)
	}
	return lock, nil
}
