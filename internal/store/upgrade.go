package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"

	"bunco/internal/event/access"
)

const checksumsFile = "0005_checksums.sql"

// checksumEverything is that file's migration. It takes what is stored to be right, and holds at most
// the events' ids, and one event's tokens and checksums.
func checksumEverything(ctx context.Context, tx *sql.Tx, dialect goose.Dialect) error {
	schema, err := migrations.ReadFile("migrations/" + checksumsFile)
	if err != nil {
		return err
	}
	u := upgrade{script{tx: tx}}
	u.exec(ctx, string(schema))
	for _, id := range u.ids(ctx, `SELECT id FROM events`) {
		last, chain := u.record(ctx, id)
		u.exec(ctx, insertHead, id, last, int64(chain), int64(u.rows(ctx, id)))
		u.grants(ctx, id)
		for _, n := range u.texts(ctx, `SELECT club_id, details FROM club_nights WHERE event_id = $1`, id) {
			u.exec(ctx, checksumNight, id, n[0], int64(nightChecksum(id, access.EventID(n[0]), n[1])))
		}
	}
	for _, id := range u.ids(ctx, `SELECT id FROM clubs`) {
		for _, c := range u.texts(ctx, `SELECT code, details FROM clubs WHERE id = $1`, id) {
			u.exec(ctx, `UPDATE clubs SET checksum = $2 WHERE id = $1`, id, int64(clubChecksum(id, access.Code(c[0]), c[1])))
		}
	}
	if dialect == goose.DialectPostgres {
		// If a server of the earlier release is still running, its saves must fail, and not count as damage later.
		// The rule spares any rows that belong to no event.
		u.exec(ctx, `ALTER TABLE revisions ADD CONSTRAINT has_checksum CHECK (checksum IS NOT NULL) NOT VALID`)
	}
	return u.err
}

type upgrade struct{ script }

func (u *upgrade) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) {
	if u.err == nil {
		u.err = eachRow(ctx, u.tx, scan, query, args...)
	}
}

// texts reads all of a query's rows, since PostgreSQL takes no statement while one is being read.
func (u *upgrade) texts(ctx context.Context, query string, args ...any) (all [][]string) {
	u.each(ctx, func(rows *sql.Rows) error {
		texts, err := scanRow[string](rows)
		all = append(all, texts)
		return err
	}, query, args...)
	if u.err != nil {
		return nil
	}
	return all
}

func (u *upgrade) ids(ctx context.Context, query string) (ids []access.EventID) {
	for _, row := range u.texts(ctx, query) {
		ids = append(ids, access.EventID(row[0]))
	}
	return ids
}

func (u *upgrade) record(ctx context.Context, id access.EventID) (last Revision, chain checksum) {
	type link struct {
		number Revision
		sum    checksum
	}
	for chain = emptyRecord(id); ; {
		var page []link
		u.each(ctx, func(rows *sql.Rows) error {
			var lines string
			err := rows.Scan(&last, &lines)
			chain = chain.then(lines)
			page = append(page, link{last, chain})
			return err
		}, `SELECT number, lines FROM revisions WHERE event_id = $1 AND number > $2 ORDER BY number LIMIT $3`, id, last, revisionsAtOnce)
		for _, l := range page {
			u.exec(ctx, `UPDATE revisions SET checksum = $3 WHERE event_id = $1 AND number = $2`, id, l.number, int64(l.sum))
		}
		if len(page) < revisionsAtOnce {
			return last, chain
		}
	}
}

func (u *upgrade) rows(ctx context.Context, id access.EventID) checksum {
	sums := rowChecksums{}
	for _, e := range u.texts(ctx, `SELECT join_code, details FROM events WHERE id = $1`, id) {
		sums.add("events", "", string(id), e[0], e[1])
	}
	for _, table := range []string{"guests", "messages"} {
		u.each(ctx, func(rows *sql.Rows) error {
			var key, text string
			err := rows.Scan(&key, &text)
			sums.add(table, key, text)
			return err
		}, `SELECT id, details FROM `+table+` WHERE event_id = $1`, id)
	}
	return sums.total()
}

const checksumGrant = `UPDATE grants SET checksum = $3 WHERE event_id = $1 AND token_hash = $2`

func (u *upgrade) grants(ctx context.Context, id access.EventID) {
	for _, g := range u.texts(ctx, `SELECT token_hash, identity, details FROM grants WHERE event_id = $1`, id) {
		u.exec(ctx, checksumGrant, id, g[0], int64(grantChecksum(id, g[0], g[1], g[2])))
	}
}
