package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/hex"
	"strconv"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

type statement struct {
	query string
	args  []any
}

// A plan gathers the statements that save one event's change.
type plan struct {
	id         access.EventID
	revision   int64 // the change's first
	statements []statement
	written    rowChecksums
	err        error
}

// add gives the statement the event's id as $1.
func (p *plan) add(query string, args ...any) {
	p.statements = append(p.statements, statement{query, append([]any{string(p.id)}, args...)})
}

func (p *plan) json(v any) string {
	text, err := json.Marshal(v)
	p.err = cmp.Or(p.err, err)
	return string(text)
}

func (c *Change) statements() ([]statement, error) {
	p, sums := plan{id: c.ID, revision: int64(c.After) + 1}, c.Checksums
	if c.Delete { // this needs nothing of the event to be sound
		p.add(restampClub, int64(c.Stamp))
		p.add(`DELETE FROM events WHERE id = $1`)
		return p.statements, nil
	}
	if sums == nil {
		sums = &Checksums{}
	}
	if c.edits() {
		p.written = rowChecksums{}
		p.details(c)
		p.rows(c)
		sums.edit(guestKeys(c.Removed), p.written)
	}
	p.record(c, sums)
	if c.Wake != nil {
		p.add(`UPDATE events SET wake = $2 WHERE id = $1`, sql.NullInt64{Int64: c.Wake.UnixMilli(), Valid: !c.Wake.IsZero()})
	}
	for _, r := range c.Receipts {
		p.add(`INSERT INTO receipts (event_id, identity, request_key, fingerprint, answer, revision) VALUES ($1, $2, $3, $4, $5, $6)`,
			r.Identity.Key(), r.Key, r.Fingerprint, string(r.Answer), p.revision)
	}
	p.outbox(c)
	if picture := c.Picture; picture != nil && picture.Exists() {
		p.add(`INSERT INTO pictures (event_id, jpeg) VALUES ($1, $2) ON CONFLICT (event_id) DO UPDATE SET jpeg = excluded.jpeg`, picture.JPEG)
	} else if picture != nil {
		p.add(`DELETE FROM pictures WHERE event_id = $1`)
	}
	if c.Night != nil {
		p.night(c.Night, c.Stamp)
	}
	return p.statements, p.err
}

func (p *plan) details(c *Change) {
	if c.Details == nil {
		return
	}
	code, text := string(c.Details.JoinCode), p.json(c.Details)
	p.written.add("events", "", string(p.id), code, text)
	if c.After == 0 {
		p.add(`INSERT INTO events (id, join_code, details) VALUES ($1, $2, $3)`, code, text)
	} else {
		p.add(`UPDATE events SET join_code = $2, details = $3 WHERE id = $1`, code, text)
	}
}

func (p *plan) rows(c *Change) {
	if len(c.Removed)+len(c.Revoked) > 0 {
		p.add(`INSERT INTO removals (event_id, revision, details) VALUES ($1, $2, $3)`, p.revision, p.json(event.Removals{Guests: c.Removed, Tokens: c.Revoked}))
	}
	for _, id := range c.Removed {
		p.add(`DELETE FROM guests WHERE event_id = $1 AND id = $2`, id)
		p.add(`DELETE FROM outbox WHERE event_id = $1 AND guest_id = $2`, id)
	}
	for _, g := range c.Guests {
		text := p.json(&g)
		p.written.add("guests", string(g.ID), text)
		p.add(`INSERT INTO guests (event_id, id, place, details, revision) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (event_id, id) DO UPDATE SET place = $3, details = $4, revision = $5`, g.ID, g.Place, text, p.revision)
	}
	for _, who := range c.Revoked {
		p.add(`DELETE FROM grants WHERE event_id = $1 AND identity = $2`, who.Key())
	}
	for _, g := range c.Grants {
		p.grant(g)
	}
	for _, m := range c.Messages {
		text := p.json(&m)
		p.written.add("messages", strconv.Itoa(m.ID), text)
		p.add(`INSERT INTO messages (event_id, id, details, revision) VALUES ($1, $2, $3, $4)
			ON CONFLICT (event_id, id) DO UPDATE SET details = $3, revision = $4`, m.ID, text, p.revision)
	}
}

// A grant has a checksum of its own, and is no part of the head's, since [Store.AddGrant] takes no lock.
func (p *plan) grant(g access.Grant) {
	hash, text := hex.EncodeToString(g.Hash[:]), p.json(&g.Identity)
	p.add(`INSERT INTO grants (event_id, token_hash, identity, details, revision, checksum) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		hash, g.Key(), text, p.revision, int64(grantChecksum(p.id, hash, g.Key(), text)))
}

const insertHead = `INSERT INTO heads (event_id, revision, record_checksum, rows_checksum) VALUES ($1, $2, $3, $4)`

// record adds the revisions, and then the head that vouches for the last of them.
func (p *plan) record(c *Change, sums *Checksums) {
	if c.After == 0 || c.EmptyRecord {
		sums.record = emptyRecord(p.id)
	}
	if c.EmptyRecord {
		// The new stamp makes every other server load the event afresh.
		p.add(`UPDATE revisions SET lines = '', stamp = $2, checksum = $3 WHERE event_id = $1`, int64(c.Stamp), int64(sums.record))
	}
	for i, page := range c.Lines.All() {
		sums.record = sums.record.then(page.String())
		p.add(`INSERT INTO revisions (event_id, number, stamp, lines, edits, checksum) VALUES ($1, $2, $3, $4, $5, $6)`,
			p.revision+int64(i), int64(c.Stamp), linesOf(page), c.edits(), int64(sums.record))
	}
	query := `UPDATE heads SET revision = $2, record_checksum = $3, rows_checksum = $4 WHERE event_id = $1`
	if c.After == 0 {
		query = insertHead
	}
	p.add(query, int64(c.Head().Revision), int64(sums.record), int64(sums.total))
}

// linesOf leaves a packed page as it is until its statement runs.
func linesOf(page record.Page) any {
	if page.Packed() {
		return packedLines{page}
	}
	return page.String()
}

type packedLines struct{ page record.Page }

func (l packedLines) Value() (driver.Value, error) { return l.page.String(), nil }

func (p *plan) outbox(c *Change) {
	if c.EmptyRecord {
		p.add(`DELETE FROM outbox WHERE event_id = $1 AND due IS NULL AND guest_id <> ''`) // so that a second start is mailed too
	}
	for _, l := range c.Letters {
		p.add(`INSERT INTO outbox (event_id, guest_id, kind, about, due) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (event_id, guest_id, kind) DO UPDATE SET about = $4, due = $5, claimed = FALSE, tries = 0 WHERE outbox.about <> $4`,
			l.Guest, l.Kind, l.About, l.Due.UnixMilli())
	}
	if c.DropNews {
		p.add(`DELETE FROM outbox WHERE event_id = $1 AND guest_id = ''`)
	}
	if !c.NewsDue.IsZero() {
		p.add(flagNews, strconv.FormatInt(int64(c.Stamp), 36), c.NewsDue.UnixMilli())
	}
}

const (
	checksumNight = `UPDATE events SET club_id = $2, night_checksum = $3 WHERE id = $1`
	// restampClub makes servers read a night's club again.
	restampClub = `UPDATE clubs SET stamp = $2 WHERE id = (SELECT club_id FROM events WHERE id = $1)`
)

func (p *plan) night(n *event.ClubNight, stamp Stamp) {
	text := p.json(n)
	p.add(`INSERT INTO club_nights (event_id, club_id, details) VALUES ($1, $2, $3) ON CONFLICT (event_id) DO UPDATE SET club_id = $2, details = $3`, string(n.Club), text)
	p.add(checksumNight, string(n.Club), int64(nightChecksum(p.id, n.Club, text)))
	p.add(restampClub, int64(stamp))
}

// A script runs statements in a transaction, and does nothing more after its first error.
type script struct {
	tx  *sql.Tx
	err error
}

func (s *script) exec(ctx context.Context, query string, args ...any) {
	if s.err == nil {
		_, s.err = s.tx.ExecContext(ctx, query, args...)
	}
}
