package server

import (
	"context"
	"errors"
	"fmt"

	"bunco/internal/store"
)

// Restore puts a backup in a data folder, and keeps servers out meanwhile.
func Restore(ctx context.Context, dir, file string) (store.Restored, error) {
	lock, err := LockFolder(dir)
	if err != nil {
		return store.Restored{}, fmt.Errorf("nothing was restored: %w", err)
	}
	restored, err := store.Restore(ctx, dir, file)
	return restored, errors.Join(err, lock.Unlock())
}
