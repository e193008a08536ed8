package store_test

import (
	"errors"
	"testing"

	"bunco/internal/store"
)

func secrets(t *testing.T, db subject) {
	ctx, key := t.Context(), []byte("not text: \x00\xff")
	s := db.open(t)
	must(t, s.PutSecret(ctx, "kept", []byte("replaced")))
	must(t, s.PutSecret(ctx, "kept", key))
	must(t, s.PutSecret(ctx, "deleted", key))
	must(t, s.DeleteSecret(ctx, "deleted"))
	must(t, s.Close())

	s = db.fresh(t)
	got, err := s.Secret(ctx, "kept")
	must(t, err)
	same(t, "the secret", got, key)
	if _, err := s.Secret(ctx, "deleted"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("a deleted secret: %v", err)
	}
}
