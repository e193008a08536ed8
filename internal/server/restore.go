package server

import (
	"context"
	"errors"
	"fmt"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

// Restore puts a backup in a data folder, or only some of its events and clubs, and keeps servers out meanwhile.
func Restore(ctx context.Context, dir, file string, only ...access.EventID) (restored store.Restored, err error) {
	lock, err := LockFolder(dir)
	if err != nil {
		return restored, fmt.Errorf("nothing was restored: %w", err)
	}
	if len(only) == 0 {
		restored, err = store.Restore(ctx, dir, file)
	} else {
		restored, err = store.RestoreOnly(ctx, dir, file, only)
	}
	return restored, errors.Join(err, lock.Unlock())
}
