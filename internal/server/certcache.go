package server

import (
	"context"
	"errors"
	"log/slog"

	"golang.org/x/crypto/acme/autocert"

	"bunco/internal/store"
)

// A certificateCache keeps keys, certificates and open challenges in the database.
// So they survive the loss of a server's disk, and any server can answer another's challenge.
type certificateCache struct {
	db        *store.Store
	authority string // so that a staging authority's certificate is not served after a change of authority
	log       *slog.Logger
}

func (c certificateCache) name(key string) string { return c.authority + " " + key }

func (c certificateCache) Get(ctx context.Context, key string) ([]byte, error) {
	value, err := c.db.Secret(ctx, c.name(key))
	if errors.Is(err, store.ErrNotFound) {
		return nil, autocert.ErrCacheMiss
	}
	return value, err
}

func (c certificateCache) Put(ctx context.Context, key string, value []byte) error {
	err := c.db.PutSecret(ctx, c.name(key), value)
	if err != nil {
		c.log.Error("cannot save a certificate or its key", "error", err) // autocert would not log it
	}
	return err
}

func (c certificateCache) Delete(ctx context.Context, key string) error {
	return c.db.DeleteSecret(ctx, c.name(key))
}
