package store

import (
	"context"
	"database/sql"

	"bunco/internal/club"
	"bunco/internal/event/access"
)

// An Inventory is all that a database holds, for whoever runs the site.
type Inventory struct {
	Events []Listing
	Clubs  []ClubListing
	People map[access.EventID]int
	ClubOf map[access.EventID]club.ID
}

// sizeQueries each give ids and sizes, from the version that added their table.
var sizeQueries = []struct {
	since int64
	query string
}{
	{1, `SELECT id, octet_length(details) FROM events`},
	{1, `SELECT event_id, SUM(octet_length(lines)) FROM revisions GROUP BY event_id`},
	{1, `SELECT event_id, SUM(octet_length(details)) FROM guests GROUP BY event_id`},
	{1, `SELECT event_id, SUM(octet_length(token_hash) + octet_length(details)) FROM grants GROUP BY event_id`},
	{1, `SELECT event_id, SUM(octet_length(request_key) + octet_length(answer)) FROM receipts GROUP BY event_id`},
	{1, `SELECT event_id, SUM(octet_length(details)) FROM messages GROUP BY event_id`},
	{2, `SELECT event_id, octet_length(jpeg) FROM pictures`},
	{clubsVersion, `SELECT id, octet_length(details) FROM clubs`},
}

// Inventory loads no event, so it lists damaged ones too, and an earlier release's.
func (s *Store) Inventory(ctx context.Context) (all Inventory, err error) {
	if all.Events, err = s.Events(ctx); err != nil {
		return all, err
	}
	if all.Clubs, err = s.Clubs(ctx); err != nil {
		return all, err
	}
	if all.ClubOf, err = s.clubsOfNights(ctx); err != nil {
		return all, err
	}
	all.People = map[access.EventID]int{}
	return all, addUp(ctx, s.readers, all.People, `SELECT event_id, COUNT(*) FROM guests GROUP BY event_id`)
}

// Sizes returns the bytes of each event's and club's own data, without the database's
// indexes or a club's nights. It reads every table, and so has no time limit.
func (s *Store) Sizes(ctx context.Context) (map[access.EventID]int64, error) {
	version, err := latestMigration(ctx, s.readers)
	sizes := map[access.EventID]int64{}
	for _, q := range sizeQueries {
		if err == nil && version >= q.since {
			err = addUp(ctx, s.readers, sizes, q.query)
		}
	}
	return sizes, err
}

func addUp[N int | int64](ctx context.Context, db querier, sums map[access.EventID]N, query string) error {
	return eachRow(ctx, db, func(rows *sql.Rows) error {
		var id access.EventID
		var n N
		err := rows.Scan(&id, &n)
		sums[id] += n
		return err
	}, query)
}

// clubsOfNights leaves out any night whose club has gone. Either of a night's two rows
// is enough, so that one which is damaged is not taken for an event with no club.
func (s *Store) clubsOfNights(ctx context.Context) (map[access.EventID]club.ID, error) {
	if kept, err := reached(ctx, s.readers, checksumsVersion); !kept {
		return nil, err
	}
	clubs := map[access.EventID]club.ID{}
	return clubs, eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		var night, of access.EventID
		err := rows.Scan(&night, &of)
		clubs[night] = of
		return err
	}, `SELECT e.id, clubs.id FROM events e LEFT JOIN club_nights n ON n.event_id = e.id
		JOIN clubs ON clubs.id = COALESCE(e.club_id, n.club_id)`)
}
