package store

import (
	"cmp"
	"context"
	"encoding/hex"
	"math/rand/v2"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
)

// A Revision counts an event's changes. Before the event is made, it is 0.
type Revision int64

// A Stamp tells apart two revisions with the same number, which can happen after a
// restore from a backup or a failover to a standby.
type Stamp int64

// NewStamp returns a random stamp.
func NewStamp() Stamp { return Stamp(rand.Int64()) } //nolint:gosec // It is no secret.

// A Head is the latest revision of one history.
type Head struct {
	Revision Revision
	Stamp    Stamp
}

// A Change is saved whole or not at all, and only if the event is still at the
// revision After.
type Change struct {
	ID    access.EventID
	After Revision
	Stamp Stamp
	// Checksums are the event's as of After, and a new event needs none. Saving moves them
	// on, so after a failure they must be read again.
	Checksums *Checksums

	event.Change // each page of its lines is a revision
	Wake         *time.Time
	Receipts     []Receipt
}

// Empty reports whether there is nothing to save.
func (c *Change) Empty() bool {
	return !c.edits() && !c.Delete && c.Wake == nil && c.Lines.Entries()+len(c.Receipts)+len(c.Letters) == 0
}

// edits reports whether it changes the event's rows.
func (c *Change) edits() bool {
	return c.Details != nil || len(c.Guests)+len(c.Removed)+len(c.Grants)+len(c.Revoked)+len(c.Messages) > 0
}

// Head returns the event's head after the change is saved.
func (c *Change) Head() Head { return Head{c.After + Revision(c.Lines.Len()), c.Stamp} }

// AddGrant adds a token without going through a server. It takes no lock, so
// servers look here for any token that they do not know.
func (s *Store) AddGrant(ctx context.Context, id access.EventID, g access.Grant) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	p, w := plan{id: id}, script{tx: tx}
	hash, text := hex.EncodeToString(g.Hash[:]), p.json(&g.Identity)
	// Writing first waits for a migration that is under way, and keeps out one that is not. So one of the two adds the checksum.
	w.exec(ctx, `INSERT INTO grants (event_id, token_hash, identity, details) VALUES ($1, $2, $3, $4)`, id, hash, g.Key(), text)
	checked, err := reached(ctx, tx, checksumsVersion)
	if checked {
		w.exec(ctx, checksumGrant, id, hash, int64(grantChecksum(id, hash, g.Key(), text)))
	}
	if err := cmp.Or(p.err, w.err, err); err != nil {
		return err
	}
	return tx.Commit()
}
