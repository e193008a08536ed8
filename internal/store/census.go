package store

import (
	"context"
	"database/sql"
	"time"
)

// A Census counts what is stored, and what waits to be sent.
type Census struct {
	Contents
	Mail, ClubMail, Discord Backlog
}

// A Backlog is one part of the outbox. Mail is counted in guests' notices, clubs' mail in clubs, and Discord in channels.
type Backlog struct {
	Waiting  int           // whether due yet or not
	Retrying int           // of those, how many have failed at least once. A club's row does not say
	Overdue  time.Duration // how long the oldest has been due
}

// Census reads only indexes and the rows that wait.
func (s *Store) Census(ctx context.Context) (c Census, err error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	err = s.readers.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM events), (SELECT COUNT(*) FROM clubs)`).Scan(&c.Events, &c.Clubs)
	const outbox = `SELECT COUNT(*), COUNT(NULLIF(tries, 0)), MIN(due) FROM outbox WHERE due IS NOT NULL AND guest_id `
	for b, query := range map[*Backlog]string{
		&c.Mail: outbox + `<> ''`, &c.Discord: outbox + `= ''`,
		&c.ClubMail: `SELECT COUNT(*), 0, MIN(wake) FROM clubs WHERE wake IS NOT NULL`,
	} {
		var oldest sql.NullInt64
		if err == nil {
			err = s.readers.QueryRowContext(ctx, query).Scan(&b.Waiting, &b.Retrying, &oldest)
		}
		if oldest.Valid {
			b.Overdue = max(0, s.Now().Sub(time.UnixMilli(oldest.Int64)))
		}
	}
	return c, err
}
