package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"bunco/internal/store"
)

const (
	// LockName is the file in the data folder that a running server holds.
	LockName = "bunco.lock"
	// The holder's address has a file of its own, since Windows lets nobody read a locked one.
	urlName = "bunco.url"
)

// ErrFolderHeld is LockFolder's refusal when another process has the folder.
var ErrFolderHeld = errors.New("another Bunco is already running")

// A Folder is a data folder that this process holds.
type Folder struct {
	dir  string
	lock *flock.Flock
}

// LockFolder keeps a second server out, which would not see this one's changes.
// The system lets go of the lock however the process ends.
func LockFolder(dir string) (*Folder, error) {
	if err := store.PrepareFolder(dir); err != nil {
		return nil, err
	}
	f := &Folder{dir, flock.New(filepath.Join(dir, LockName))}
	switch ours, err := f.lock.TryLock(); {
	case err != nil:
		return nil, store.Unwritable(f.lock.Path(), err)
	case !ours:
		return nil, fmt.Errorf("%w with the data in %s: use that one, or stop it first", ErrFolderHeld, dir)
	}
	// A server that crashed has left its address behind.
	if err := f.removeURL(); err != nil {
		return nil, errors.Join(err, f.lock.Unlock())
	}
	return f, nil
}

// Announce writes the site's address to the folder, for any process that finds it locked.
func (f *Folder) Announce(url string) error {
	return atomic.WriteFile(filepath.Join(f.dir, urlName), strings.NewReader(url))
}

// Announced returns the address that a folder's holder has left, or "" if it has left none yet.
func Announced(dir string) string {
	url, _ := os.ReadFile(filepath.Join(dir, urlName))
	return string(url)
}

// Unlock releases the folder.
func (f *Folder) Unlock() error { return errors.Join(f.removeURL(), f.lock.Unlock()) }

func (f *Folder) removeURL() error {
	if err := os.Remove(filepath.Join(f.dir, urlName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
