package store

import (
	"context"
	"encoding/base64"
)

// Secret returns something that the servers keep for themselves, or ErrNotFound.
func (s *Store) Secret(ctx context.Context, name string) ([]byte, error) {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	var text string
	if err := s.readers.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, name).Scan(&text); err != nil {
		return nil, mapNotFound(err)
	}
	return base64.StdEncoding.DecodeString(text)
}

// PutSecret keeps any bytes under a name, in place of what was there.
func (s *Store) PutSecret(ctx context.Context, name string, value []byte) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, base64.StdEncoding.EncodeToString(value))
	return err
}

// DeleteSecret forgets a secret, if there is one.
func (s *Store) DeleteSecret(ctx context.Context, name string) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, `DELETE FROM secrets WHERE name = $1`, name)
	return err
}
