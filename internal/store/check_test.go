package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/look"
	"bunco/internal/event/notice"
	"bunco/internal/event/thread"
	"bunco/internal/store"
)

// saveNight stores a club's night with a row in every table. Its record has five revisions, the third with no lines.
func saveNight(t *testing.T, s *store.Store, id, club access.EventID) {
	t.Helper()
	e, host := details(id), access.Identity{Role: access.Host}
	for i, c := range []event.Change{
		{Details: e, Lines: pagesOf(1), Guests: []guests.Guest{{ID: "p1", Place: 1, Name: "Ann"}, {ID: "p2", Place: 2, Name: "Bea"}, {ID: "p3", Place: 3}}},
		{Lines: pagesOf(2), Removed: []record.ID{"p3"}, Grants: access.NewToken().Grants(host), Picture: &look.Picture{ID: "x", JPEG: []byte{0xff, 0, 1}}},
		{Messages: []thread.Message{{ID: 1, Text: "Hello"}}, Night: &event.ClubNight{Club: club, Event: id, Takings: 20}, Letters: []event.Letter{{Guest: "p1", Kind: notice.Turn, Due: e.Created}}},
		{Lines: pagesOf(3)},
		{Lines: pagesOf(4)},
	} {
		receipt := store.Receipt{ReceiptKey: store.ReceiptKey{Identity: host, Key: fmt.Sprint(i)}}
		must(t, save(s, &store.Change{ID: id, After: store.Revision(i), Stamp: store.NewStamp(), Change: c, Receipts: []store.Receipt{receipt}}))
	}
}

// Each damages the event "e".
var eventDamage = map[string]string{
	"one digit":                     `UPDATE revisions SET lines = replace(lines, '2', '3') WHERE event_id = 'e' AND number = 2`,
	"one digit of the last":         `UPDATE revisions SET lines = replace(lines, '4', '3') WHERE event_id = 'e' AND number = 5`,
	"lines emptied":                 `UPDATE revisions SET lines = '' WHERE event_id = 'e' AND number = 4`,
	"the last revisions lost":       `DELETE FROM revisions WHERE event_id = 'e' AND number > 3`,
	"those, and the head put back":  `DELETE FROM revisions WHERE event_id = 'e' AND number = 5; UPDATE heads SET revision = 4 WHERE event_id = 'e'`,
	"the first revision lost":       `DELETE FROM revisions WHERE event_id = 'e' AND number = 1`,
	"a middle revision lost":        `DELETE FROM revisions WHERE event_id = 'e' AND number = 4`,
	"a revision with no lines lost": `DELETE FROM revisions WHERE event_id = 'e' AND number = 3`,
	"every revision lost":           `DELETE FROM revisions WHERE event_id = 'e'`,
	"a revision repeated": `INSERT INTO revisions (event_id, number, stamp, lines, edits, checksum)
		SELECT event_id, 6, stamp, lines, edits, checksum FROM revisions WHERE event_id = 'e' AND number = 5`,
	"two revisions swapped": `UPDATE revisions SET number = -number WHERE event_id = 'e' AND number IN (1, 2);
		UPDATE revisions SET number = 3 + number WHERE number < 0`,
	"another event's revision": `UPDATE revisions SET checksum = (SELECT checksum FROM revisions WHERE event_id = 'sound' AND number = 1) WHERE event_id = 'e' AND number = 1`,
	"a checksum blanked":       `UPDATE revisions SET checksum = 0 WHERE event_id = 'e' AND number = 2`,
	"every checksum blanked":   `UPDATE revisions SET checksum = 0 WHERE event_id = 'e'; UPDATE heads SET record_checksum = 0, rows_checksum = 0 WHERE event_id = 'e'`,
	"the head lost":            `DELETE FROM heads WHERE event_id = 'e'`,
	"the details changed":      `UPDATE events SET details = replace(details, '"signups":3', '"signups":4') WHERE id = 'e'`,
	"the join code changed":    `UPDATE events SET join_code = 'OTHER' WHERE id = 'e'`,
	"a guest changed":          `UPDATE guests SET details = replace(details, '}', ',"paid":true}') WHERE event_id = 'e' AND id = 'p1'`,
	"two guests changed alike": `UPDATE guests SET details = replace(details, '}', ',"paid":true}') WHERE event_id = 'e'`,
	"a guest lost":             `DELETE FROM guests WHERE event_id = 'e' AND id = 'p2'`,
	"a removed guest back":     `INSERT INTO guests (event_id, id, place, details) VALUES ('e', 'p3', 3, '{"id":"p3"}')`,
	"a message changed":        `UPDATE messages SET details = replace(details, 'Hello', 'Jello') WHERE event_id = 'e'`,
	"a message lost":           `DELETE FROM messages WHERE event_id = 'e'`,
	"a link's role changed":    `UPDATE grants SET details = '{"role":"player"}' WHERE event_id = 'e'`,
	"a link's checksum gone":   `UPDATE grants SET checksum = NULL WHERE event_id = 'e'`,
}

// Each damages what "e" has told its club.
var nightDamage = map[string]string{
	"a summary changed":         `UPDATE club_nights SET details = replace(details, '"takings":', '"kept":') WHERE event_id = 'e'`,
	"a summary lost":            `DELETE FROM club_nights WHERE event_id = 'e'`,
	"a summary given away":      `UPDATE club_nights SET club_id = 'other' WHERE event_id = 'e'`,
	"a summary's checksum gone": `UPDATE events SET night_checksum = NULL WHERE id = 'e'`,
	"a night's club forgotten":  `UPDATE events SET club_id = NULL WHERE id = 'e'`,
}

var clubDamage = map[string]string{
	"a club changed":         `UPDATE clubs SET details = replace(details, 'Ann', 'Amy')`,
	"a club's checksum gone": `UPDATE clubs SET checksum = NULL`,
}

func damagedIDs(t *testing.T, err error) (ids []access.EventID) {
	t.Helper()
	if !store.Finished(err) {
		t.Fatal(err)
	}
	found, _ := errors.AsType[store.DamageErrors](err)
	for _, d := range found {
		ids = append(ids, d.ID)
	}
	return ids
}

// rowsOf returns all that a database holds of an event, in whichever tables it has.
func rowsOf(t *testing.T, db *sql.DB, id string) (all []string) {
	t.Helper()
	tables, err := texts(t, db, `SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%event_id%'`)
	if err != nil {
		tables, err = texts(t, db, `SELECT table_name::text FROM information_schema.columns WHERE column_name = 'event_id'`)
	}
	must(t, err)
	for _, table := range tables {
		rows, err := texts(t, db, `SELECT * FROM `+table+` WHERE event_id = $1`, id)
		if must(t, err); len(rows) == 0 {
			t.Errorf("%s has nothing in %s", id, table)
		}
		all = append(all, rows...)
	}
	return slices.Sorted(slices.Values(all))
}

func texts(t *testing.T, db *sql.DB, query string, args ...any) (all []string, err error) {
	err = eachRow(t, db, func(values []any) { all = append(all, strings.TrimSpace(fmt.Sprintln(values...))) }, query, args...)
	return all, err
}

func eachRow(t *testing.T, db *sql.DB, visit func([]any), query string, args ...any) error {
	rows, err := db.QueryContext(t.Context(), query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for must(t, err); rows.Next(); {
		values, into := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			into[i] = &values[i]
		}
		must(t, rows.Scan(into...))
		visit(values)
	}
	return rows.Err()
}

func (db subject) connect(t *testing.T) *sql.DB {
	raw, err := db.raw()
	must(t, err)
	t.Cleanup(func() { must(t, raw.Close()) })
	return raw
}

func damageIsFound(t *testing.T, db subject) {
	ctx, s, backup, raw := t.Context(), db.fresh(t), db.another().fresh(t), db.connect(t)
	club := newClub(t, s).ID
	saveNight(t, s, "e", club)
	saveNight(t, s, "sound", club)
	saved, err := backup.PutBack(ctx, s, []access.EventID{club})
	same(t, "a club comes with its nights", []any{saved, err}, []any{store.Contents{Events: 2, Clubs: 1}, nil})
	must(t, save(s, &store.Change{ID: "sound", After: 5, Change: event.Change{Lines: pagesOf(5)}}))
	must(t, s.Check(ctx))
	before := rowsOf(t, raw, "e")

	all := maps.Clone(eventDamage)
	maps.Copy(all, nightDamage)
	maps.Copy(all, clubDamage)
	for name, statement := range all {
		db.exec(statement)
		want := []access.EventID{"e"}
		if clubDamage[name] != "" {
			want[0] = club
		}
		same(t, name, damagedIDs(t, s.Check(ctx)), want)
		_, err := s.Club(ctx, club)
		same(t, name+" damages the club", errors.Is(err, store.ErrDamaged), eventDamage[name] == "")
		_, err = s.PutBack(ctx, backup, want)
		must(t, errors.Join(err, s.Check(ctx)))
		same(t, "put back after "+name, rowsOf(t, raw, "e"), before)
	}
	same(t, "the other event", entries(t, s, "sound"), undos(1, 2, 3, 4, 5))
}

func aDamagedBackup(t *testing.T, db subject) {
	ctx, backup, s := t.Context(), db.fresh(t), db.another().fresh(t)
	saveNight(t, backup, "e", "club")
	saveNight(t, backup, "sound", "club")
	db.exec(eventDamage["one digit"])
	for id, says := range map[access.EventID]string{"e": "try an earlier backup", "nope": "has no event or club"} {
		if _, err := s.PutBack(ctx, backup, []access.EventID{"sound", id}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	events, err := s.Events(ctx)
	same(t, "what was put back", []any{len(events), err}, []any{0, nil})
}

func onlyNewRows(t *testing.T, db subject) {
	s := db.fresh(t)
	saveNight(t, s, "e", "club")
	var behind, misled store.Checksums
	first, err := s.Since(t.Context(), "e", 0)
	must(t, errors.Join(err, behind.Follow(first), misled.Follow(first)))
	di, host := guests.Guest{ID: "p4", Place: 4, Name: "Di"}, access.Identity{Role: access.Host}
	link, said := access.NewToken().Grants(access.AsPlayer(di.ID)), []thread.Message{{ID: 2, Text: "Hi"}}
	must(t, save(s, &store.Change{ID: "e", After: 5, Change: event.Change{Guests: []guests.Guest{di}, Grants: link, Revoked: []access.Identity{host}}}))
	must(t, save(s, &store.Change{ID: "e", After: 6, Change: event.Change{Removed: []record.ID{"p1"}, Messages: said}}))

	news, err := s.Since(t.Context(), "e", 5)
	must(t, errors.Join(err, behind.Follow(news)))
	same(t, "rows", *news.Rows, event.Rows{
		Details: first.Rows.Details, Removals: event.Removals{Guests: []record.ID{"p1"}, Tokens: []access.Identity{host}},
		Guests: []guests.Guest{di}, Grants: link, Messages: said,
	})
	db.exec(`DELETE FROM guests WHERE id = 'p4'`)
	news, err = s.Since(t.Context(), "e", 5)
	must(t, err)
	same(t, "a new row that is lost is damage", errors.Is(misled.Follow(news), store.ErrDamaged), true)
}

func TestABackupSavesTheSoundEventsOfAFileWithABadPage(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), store.FileName)
	s := open(t, dir)
	saveNight(t, s, "sound", "club")
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{Details: details("e"), Lines: pagesOf(slices.Repeat([]int{777}, 5000)...)}}))
	must(t, s.Close())
	content, err := os.ReadFile(filepath.Join(dir, store.FileName))
	must(t, err)
	const page = 4096
	at := (strings.LastIndex(string(content), `"table":777`)/page - 10) * page
	copy(content[at:], strings.Repeat("x", page))
	must(t, os.WriteFile(filepath.Join(dir, store.FileName), content, 0o600))

	saved, err := store.Backup(t.Context(), dir, file)
	same(t, "damaged", damagedIDs(t, err), []access.EventID{"e"})
	same(t, "saved", saved, store.Contents{Events: 1})
	s = open(t, filepath.Dir(file))
	defer s.Close()
	must(t, s.Check(t.Context()))
	same(t, "the sound event", entries(t, s, "sound"), undos(1, 2, 3, 4))
}
