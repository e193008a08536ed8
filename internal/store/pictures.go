package store

import (
	"context"

	"bunco/internal/event/access"
)

// Picture returns the host's picture as a JPEG, or ErrNotFound.
func (s *Store) Picture(ctx context.Context, id access.EventID) (jpeg []byte, err error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	err = s.readers.QueryRowContext(ctx, `SELECT jpeg FROM pictures WHERE event_id = $1`, id).Scan(&jpeg)
	return jpeg, mapNotFound(err)
}
