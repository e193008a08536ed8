package store

import (
	"context"
	"database/sql"
	"encoding/hex"
	"math/rand/v2"
	"strconv"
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

const insertGrant = `INSERT INTO grants (event_id, token_hash, identity, details) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`

// AddGrant adds a token without going through a server. It takes no lock, so
// servers look here for any token that they do not know.
func (s *Store) AddGrant(ctx context.Context, id access.EventID, g access.Grant) error {
	ctx, cancel := withTimeout(ctx, s.queryTimeout)
	defer cancel()
	_, err := s.writers.ExecContext(ctx, insertGrant, id, hex.EncodeToString(g.Hash[:]), g.Key(), asJSON(&g.Identity))
	return err
}

type statement struct {
	query string
	args  []any
}

func (c *Change) statements() []statement {
	var list []statement
	add := func(query string, args ...any) {
		list = append(list, statement{query, append([]any{string(c.ID)}, args...)})
	}
	if e := c.Details; c.After == 0 {
		add(`INSERT INTO events (id, join_code, details) VALUES ($1, $2, $3)`, e.JoinCode, asJSON(e))
	} else if e != nil {
		add(`UPDATE events SET join_code = $2, details = $3 WHERE id = $1`, e.JoinCode, asJSON(e))
	}
	if c.EmptyRecord {
		// The new stamp makes every other server load the event afresh.
		add(`UPDATE revisions SET lines = '', stamp = $2 WHERE event_id = $1`, int64(c.Stamp))
		add(`DELETE FROM outbox WHERE event_id = $1 AND due IS NULL AND guest_id <> ''`) // so that a second start is mailed too
	}
	for i, lines := range c.Lines.All() {
		add(`INSERT INTO revisions (event_id, number, stamp, lines, edits) VALUES ($1, $2, $3, $4, $5)`,
			int64(c.After)+int64(i)+1, int64(c.Stamp), lines, c.edits())
	}
	if c.Wake != nil {
		add(`UPDATE events SET wake = $2 WHERE id = $1`, sql.NullInt64{Int64: c.Wake.UnixMilli(), Valid: !c.Wake.IsZero()})
	}
	for _, id := range c.Removed {
		add(`DELETE FROM guests WHERE event_id = $1 AND id = $2`, id)
		add(`DELETE FROM outbox WHERE event_id = $1 AND guest_id = $2`, id)
	}
	for _, g := range c.Guests {
		add(`INSERT INTO guests (event_id, id, place, details) VALUES ($1, $2, $3, $4)
			ON CONFLICT (event_id, id) DO UPDATE SET place = $3, details = $4`, g.ID, g.Place, asJSON(&g))
	}
	for _, who := range c.Revoked {
		add(`DELETE FROM grants WHERE event_id = $1 AND identity = $2`, who.Key())
	}
	for _, g := range c.Grants {
		add(insertGrant, hex.EncodeToString(g.Hash[:]), g.Key(), asJSON(&g.Identity))
	}
	for _, r := range c.Receipts {
		add(`INSERT INTO receipts (event_id, identity, request_key, fingerprint, answer, revision) VALUES ($1, $2, $3, $4, $5, $6)`,
			r.Identity.Key(), r.Key, r.Fingerprint, string(r.Answer), int64(c.After)+1)
	}
	for _, m := range c.Messages {
		add(`INSERT INTO messages (event_id, id, details) VALUES ($1, $2, $3) ON CONFLICT (event_id, id) DO UPDATE SET details = $3`, m.ID, asJSON(&m))
	}
	for _, l := range c.Letters {
		add(`INSERT INTO outbox (event_id, guest_id, kind, about, due) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (event_id, guest_id, kind) DO UPDATE SET about = $4, due = $5, claimed = FALSE, tries = 0 WHERE outbox.about <> $4`,
			l.Guest, l.Kind, l.About, l.Due.UnixMilli())
	}
	if c.DropNews {
		add(`DELETE FROM outbox WHERE event_id = $1 AND guest_id = ''`)
	}
	if !c.NewsDue.IsZero() {
		add(flagNews, strconv.FormatInt(int64(c.Stamp), 36), c.NewsDue.UnixMilli())
	}
	if p := c.Picture; p != nil && p.Exists() {
		add(`INSERT INTO pictures (event_id, jpeg) VALUES ($1, $2) ON CONFLICT (event_id) DO UPDATE SET jpeg = excluded.jpeg`, p.JPEG)
	} else if p != nil {
		add(`DELETE FROM pictures WHERE event_id = $1`)
	}
	if n := c.Night; n != nil {
		add(`INSERT INTO club_nights (event_id, club_id, details) VALUES ($1, $2, $3) ON CONFLICT (event_id) DO UPDATE SET club_id = $2, details = $3`, string(n.Club), asJSON(n))
		list = append(list, statement{`UPDATE clubs SET stamp = $2 WHERE id = $1`, []any{string(n.Club), int64(c.Stamp)}})
	}
	if c.Delete {
		add(`DELETE FROM events WHERE id = $1`)
	}
	return list
}
