package store_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/notice"
	"bunco/internal/event/thread"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

// A subject is one empty database, which may be opened many times.
type subject struct {
	try  func(context.Context) (*store.Store, error)
	exec func(query string)
	// another returns a second database of the same kind.
	another func() subject
	// raw opens it without the store, and so without migrating it.
	raw func() (*sql.DB, error)
}

func (db subject) open(t *testing.T) *store.Store {
	t.Helper()
	s, err := db.try(t.Context())
	must(t, err)
	return s
}

func (db subject) fresh(t *testing.T) *store.Store {
	s := db.open(t)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// suite is what must hold of both kinds of database.
var suite = map[string]func(*testing.T, subject){
	"everything saved is there after reopening":    everythingIsKept,
	"news is only what follows a revision":         newsFollowsARevision,
	"a long record is read whole and in order":     aLongRecord,
	"damage is found, and put back alone":          damageIsFound,
	"a backup's damage is not put back":            aDamagedBackup,
	"a server that is behind reads what is new":    onlyNewRows,
	"the first release's data gains checksums":     firstRelease,
	"a stale change is refused whole":              aStaleChange,
	"one event's conflict does not cost others":    rivals,
	"a deleted event leaves nothing, and stays so": deleting,
	"a letter is claimed once":                     claiming,
	"a secret is kept, replaced and deleted":       secrets,
	"a picture is kept, replaced and deleted":      pictures,
	"a club is saved only over what was read":      clubVersions,
	"a club knows what its nights have told it":    clubNights,
	"an event is listed and removed unloaded":      removing,
	"a club is removed with its nights":            removingAClub,
	"untouched events expire":                      expiring,
	"a club expires only whole":                    clubsExpiring,
	"a living club's damaged night is spared":      damagedNightsStay,
	"what is put back has its days again":          putBackAfterExpiry,
	"days with no expiry do not count":             expiryTurnedOff,
	"the outbox and the space are counted":         census,
	"a closed store says so":                       closed,
}

func inSQLite(t *testing.T) subject {
	dir := t.TempDir()
	return subject{
		try:     func(ctx context.Context) (*store.Store, error) { return store.Open(ctx, dir) },
		exec:    func(query string) { execSQLite(t, dir, query) },
		another: func() subject { return inSQLite(t) },
		raw:     func() (*sql.DB, error) { return sql.Open("sqlite", filepath.Join(dir, store.FileName)) },
	}
}

func inPostgres(server *pgtest.Server) subject {
	url := server.NewDatabase()
	return subject{
		try:     func(ctx context.Context) (*store.Store, error) { return store.OpenPostgres(ctx, url) },
		exec:    func(query string) { server.Exec(url, query) },
		another: func() subject { return inPostgres(server) },
		raw:     func() (*sql.DB, error) { return sql.Open("pgx", url) },
	}
}

func TestSQLite(t *testing.T) {
	t.Parallel()
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { test(t, inSQLite(t)) })
	}
}

func TestPostgreSQL(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { test(t, inPostgres(server)) })
	}
}

func everythingIsKept(t *testing.T, db subject) {
	ctx, e := t.Context(), details("e")
	ann, bea, cy := guests.Guest{ID: "p2", Place: 2, Name: "Ann"}, guests.Guest{ID: "p10", Place: 10, Name: "李娜 🎲\x00", Computer: true}, guests.Guest{ID: "p3", Place: 3, Name: "Cy"}
	kept := access.Grant{Hash: access.NewToken().Hash(), Identity: access.AsPlayer("p2")}
	cancelled := access.Grant{Hash: access.NewToken().Hash(), Identity: access.AsPlayer("p3")}
	receipt := store.Receipt{ReceiptKey: store.ReceiptKey{Identity: kept.Identity, Key: "k"}, Fingerprint: "f", Answer: []byte(`{"entries":[]}`)}
	message := thread.Message{ID: 1, After: 2, Table: 1, Text: "'); --\\", At: e.Created}

	s := db.open(t)
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{
		Details: e, Guests: []guests.Guest{bea, cy, ann}, Grants: []access.Grant{cancelled}, Lines: pagesOf(1, 2),
	}}))
	must(t, s.AddGrant(ctx, "e", kept))
	ann.Name, e.Signups = "Annie", 11
	must(t, save(s, &store.Change{ID: "e", After: 1, Receipts: []store.Receipt{receipt}, Wake: &e.Created, Change: event.Change{
		Details: e, Guests: []guests.Guest{ann}, Removed: []record.ID{cy.ID}, Revoked: []access.Identity{cancelled.Identity}, Lines: pagesOf(3), Messages: []thread.Message{message},
	}}))
	idle := details("idle")
	must(t, save(s, &store.Change{ID: idle.ID, Wake: &time.Time{}, Change: event.Change{Details: idle, Guests: []guests.Guest{cy}, Lines: pagesOf(9)}}))
	must(t, s.Close())

	s = db.fresh(t)
	news, err := s.Since(ctx, "e", 0)
	must(t, err)
	same(t, "rows", *news.Rows, event.Rows{Details: *e, Guests: []guests.Guest{ann, bea}, Grants: []access.Grant{kept}, Messages: []thread.Message{message}})
	same(t, "wake", news.Wake.UTC(), e.Created)
	same(t, "record", entries(t, s, "e"), undos(1, 2, 3))
	got, err := s.Receipt(ctx, "e", receipt.ReceiptKey)
	must(t, err)
	same(t, "receipt", got, receipt)
	who, err := s.Grant(ctx, "e", kept.Hash)
	must(t, err)
	same(t, "grant", who, kept.Identity)
	id, err := s.ByJoinCode(ctx, e.JoinCode)
	must(t, err)
	same(t, "by its code", id, "e")
	for before, want := range map[time.Time][]access.EventID{e.Created: nil, e.Created.Add(time.Second): {"e"}} {
		waking, err := s.DueBefore(ctx, before)
		must(t, err)
		same(t, "waking", waking, want)
	}

	_, noEvent := s.Since(ctx, "nope", 0)
	_, noCode := s.ByJoinCode(ctx, "NOPE")
	_, noReceipt := s.Receipt(ctx, idle.ID, receipt.ReceiptKey)
	_, noGrant := s.Grant(ctx, "e", cancelled.Hash)
	same(t, "what is not there", []error{noEvent, noCode, noReceipt, noGrant}, slices.Repeat([]error{store.ErrNotFound}, 4))
}

func newsFollowsARevision(t *testing.T, db subject) {
	s := db.fresh(t)
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{Details: details("e"), Lines: pagesOf(1)}}))
	must(t, save(s, &store.Change{ID: "e", After: 1, Change: event.Change{Guests: []guests.Guest{{ID: "p1"}}}}))
	must(t, save(s, &store.Change{ID: "e", After: 2, Change: event.Change{Lines: pagesOf(2, 3)}}))
	must(t, save(s, &store.Change{ID: "e", After: 3, Change: event.Change{Lines: pagesOf(4)}}))
	for known, edited := range map[store.Revision]bool{1: true, 2: false, 4: false} {
		news, err := s.Since(t.Context(), "e", known)
		must(t, err)
		same(t, "revision", news.Revision, 4)
		same(t, fmt.Sprint("rows since ", known), news.Rows != nil, edited)
	}
	same(t, "lines", entriesBetween(t, s, "e", 1, 3), undos(2, 3))
}

func aLongRecord(t *testing.T, db subject) {
	s := db.fresh(t)
	var tables []int
	for n := range 300_000 { // more revisions than are read at once
		tables = append(tables, n)
	}
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{Details: details("e"), Lines: pagesOf(tables...)}}))
	if got := entries(t, s, "e"); !slices.Equal(got, undos(tables...)) {
		t.Errorf("read %d entries, not the %d saved", len(got), len(tables))
	}
	stop := errors.New("stop")
	same(t, "the reader's own error", s.Lines(t.Context(), "e", 0, 1, func([]byte) error { return stop }), stop)
}

func aStaleChange(t *testing.T, db subject) {
	s, e := db.fresh(t), details("e")
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{Details: e, Lines: pagesOf(1, 2)}}))
	must(t, save(s, &store.Change{ID: "e", After: 1}))
	err := save(s, &store.Change{ID: "e", After: 1, Change: event.Change{Details: details("e"), Guests: []guests.Guest{{ID: "p1"}}, Lines: pagesOf(8, 9)}})
	if err == nil || errors.Is(err, store.ErrUnsure) {
		t.Errorf("a second revision 2 gave %v", err)
	}
	news, err := s.Since(t.Context(), "e", 0)
	must(t, err)
	same(t, "rows", *news.Rows, event.Rows{Details: *e})
	must(t, save(s, &store.Change{ID: "e", After: 2, Change: event.Change{Lines: pagesOf(3)}}))
	same(t, "record", entries(t, s, "e"), undos(1, 2, 3))
}

func rivals(t *testing.T, db subject) {
	s := db.fresh(t)
	const events, each = 20, 3
	id := func(i int) access.EventID { return access.EventID(fmt.Sprint(i % events)) }
	errs := make([]error, events*each)
	var saves sync.WaitGroup
	for i := range errs {
		saves.Go(func() {
			errs[i] = save(s, &store.Change{ID: id(i), Change: event.Change{Details: details(id(i)), Lines: pagesOf(i)}})
		})
	}
	saves.Wait()
	saved := 0
	for i, err := range errs {
		if err == nil {
			saved++
			same(t, "record", entries(t, s, id(i)), undos(i))
		}
	}
	same(t, "changes saved", saved, events)
}

func deleting(t *testing.T, db subject) {
	s, ctx := db.fresh(t), t.Context()
	grant := access.Grant{Hash: access.NewToken().Hash(), Identity: access.AsPlayer("p1")}
	key := store.ReceiptKey{Identity: grant.Identity, Key: "k"}
	must(t, save(s, &store.Change{ID: "e", Receipts: []store.Receipt{{ReceiptKey: key}}, Change: event.Change{
		Details: details("e"), Lines: pagesOf(1), Grants: []access.Grant{grant}, Letters: []event.Letter{{Guest: "p1", Kind: notice.Turn, About: "1", Due: time.Now()}},
	}}))
	must(t, save(s, &store.Change{ID: "e", After: 1, Change: event.Change{Delete: true, Scrub: true}}))
	if save(s, &store.Change{ID: "e", After: 1, Change: event.Change{Details: details("e"), Lines: pagesOf(2)}}) == nil {
		t.Error("a server that had not heard of the deleting saved a change")
	}
	_, noEvent := s.Since(ctx, "e", 0)
	_, noGrant := s.Grant(ctx, "e", grant.Hash)
	_, noReceipt := s.Receipt(ctx, "e", key)
	_, _, noLetter := s.NextLetter(ctx)
	same(t, "what is left", []error{noEvent, noGrant, noReceipt, noLetter}, slices.Repeat([]error{store.ErrNotFound}, 4))
	same(t, "record", entries(t, s, "e"), nil)
}

func claiming(t *testing.T, db subject) {
	s, ctx, to, now := db.fresh(t), t.Context(), store.Addressee{Event: "e", Guest: "p1"}, time.Now()
	must(t, save(s, &store.Change{ID: "e", Change: event.Change{
		Details: details("e"), Letters: []event.Letter{
			{Guest: "p1", Kind: notice.Turn, About: "1", Due: now}, {Guest: "p1", Kind: notice.Reminder, About: "1", Due: now},
		},
	}}))
	unclaimed := func(at time.Time) []event.Letter {
		letters, _, err := s.Letters(ctx, to, at)
		must(t, err)
		return letters
	}
	letters := unclaimed(now)
	same(t, "letters", len(letters), 2)
	var claims sync.WaitGroup
	var won atomic.Int32
	for i := range 8 {
		claims.Go(func() {
			if claimed, err := s.ClaimLetters(ctx, to, slices.Clone(letters), now.Add(time.Minute+time.Duration(i)*time.Second)); err != nil {
				t.Error(err)
			} else if claimed {
				won.Add(1)
			}
		})
	}
	claims.Wait()
	same(t, "claims won", won.Load(), 1)
	same(t, "letters for another server", unclaimed(now), nil)
	same(t, "letters once their sender must have died", len(unclaimed(now.Add(2*time.Minute))), 2)
}

func closed(t *testing.T, db subject) {
	s := db.open(t)
	must(t, s.Ping(t.Context()))
	must(t, s.Close())
	if save(s, &store.Change{ID: "e", Change: event.Change{Details: details("e")}}) == nil || s.Ping(t.Context()) == nil {
		t.Error("a closed store took a change or a ping")
	}
}
