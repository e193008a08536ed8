package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bunco/internal/access"
	"bunco/internal/dice"
	"bunco/internal/guests"
	"bunco/internal/record"
	"bunco/internal/rules"
	"bunco/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func open(t *testing.T, dir string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), dir)
	must(t, err)
	return s
}

func fresh(t *testing.T) *store.Store {
	s := open(t, t.TempDir())
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func save(s *store.Store, c *store.Change) error {
	turn, err := s.Take(c.ID)
	if err != nil {
		return err
	}
	defer turn.End()
	return turn.Save(c)
}

func event(id access.EventID) *store.Event {
	return &store.Event{
		ID: id, JoinCode: access.NewJoinCode(), Created: time.Date(2026, 11, 6, 19, 0, 0, 0, time.UTC),
		Plan:    record.Event{Format: record.Format, Title: "ブンコ", Dice: rules.Rolled, Rules: rules.Forum()},
		Signups: 3, Seed: dice.NewSeed(), SharedKey: access.SharedKey(access.NewToken()),
	}
}

// undos makes entries that can be told apart by their tables.
func undos(tables ...int) []record.Entry {
	var entries []record.Entry
	for _, n := range tables {
		entries = append(entries, record.Entry{Fact: record.Undo{Table: n}})
	}
	return entries
}

func entries(t *testing.T, s *store.Store, id access.EventID) []record.Entry {
	t.Helper()
	var all []record.Entry
	latest, err := s.Latest(t.Context(), id)
	must(t, err)
	must(t, s.Lines(t.Context(), id, 0, latest, func(line []byte) error {
		all = append(all, record.Entry{})
		return all[len(all)-1].UnmarshalJSON(line)
	}))
	return all
}

func TestEverythingSavedIsThereAfterReopening(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	e := event("e")
	ann, bea, cy := guests.Guest{ID: "p2", Place: 2, Name: "Ann"}, guests.Guest{ID: "p10", Place: 10, Name: "李娜", Computer: true}, guests.Guest{ID: "p3", Place: 3, Name: "Cy"}
	kept := access.Grant{Hash: access.NewToken().Hash(), Identity: access.AsPlayer("p2")}
	cancelled := access.Grant{Hash: access.NewToken().Hash(), Identity: access.AsPlayer("p3")}
	receipt := store.Receipt{ReceiptKey: store.ReceiptKey{Identity: kept.Identity, Key: "k"}, Fingerprint: "f", Answer: []byte(`{"entries":[]}`)}

	s := open(t, dir)
	must(t, save(s, &store.Change{ID: "e", Event: e, Guests: []guests.Guest{bea, cy, ann}, Grants: []access.Grant{kept, cancelled}, Entries: undos(1, 2)}))
	ann.Name, e.Signups = "Annie", 11
	must(t, save(s, &store.Change{
		ID: "e", Event: e, Guests: []guests.Guest{ann}, Removed: []record.ID{cy.ID}, Revoked: []access.Identity{cancelled.Identity},
		Receipts: []store.Receipt{receipt}, After: 1, Entries: undos(3), Wake: &e.Created,
	}))
	idle := event("idle")
	must(t, save(s, &store.Change{ID: idle.ID, Event: idle, Guests: []guests.Guest{cy}, Entries: undos(9)}))
	must(t, s.Close())

	s = open(t, dir)
	defer s.Close()
	loaded, err := s.Since(ctx, "e", 0)
	must(t, err)
	same(t, "event", *loaded.Rows, store.Rows{Event: *e, Guests: []guests.Guest{ann, bea}, Grants: []access.Grant{kept}})
	same(t, "record", entries(t, s, "e"), undos(1, 2, 3))
	got, err := s.Receipt(ctx, "e", receipt.ReceiptKey)
	must(t, err)
	same(t, "receipt", got, receipt)
	id, err := s.ByJoinCode(ctx, e.JoinCode)
	must(t, err)
	same(t, "by its code", id, "e")
	ticking, err := s.Waking(ctx, e.Created.Add(time.Second))
	must(t, err)
	same(t, "ticking", ticking, []access.EventID{"e"})

	_, noEvent := s.Since(ctx, "nope", 0)
	_, noCode := s.ByJoinCode(ctx, "NOPE")
	_, noReceipt := s.Receipt(ctx, idle.ID, receipt.ReceiptKey)
	same(t, "what is not there", []error{noEvent, noCode, noReceipt}, slices.Repeat([]error{store.ErrNotFound}, 3))
}

func TestALongRecordIsReadWholeAndInOrder(t *testing.T) {
	s := fresh(t)
	var tables []int
	for n := range 5001 {
		tables = append(tables, n)
	}
	must(t, save(s, &store.Change{ID: "e", Event: event("e"), Entries: undos(tables...)}))
	if got := entries(t, s, "e"); !slices.Equal(got, undos(tables...)) {
		t.Errorf("read %d entries, not the %d saved", len(got), len(tables))
	}
	stop := errors.New("stop")
	same(t, "the reader's own error", s.Lines(t.Context(), "e", 0, 1, func([]byte) error { return stop }), stop)
}

func TestAChangeAtATakenPlaceIsRefusedWhole(t *testing.T) {
	s := fresh(t)
	must(t, save(s, &store.Change{ID: "e", Event: event("e"), Entries: undos(1, 2)}))
	must(t, save(s, &store.Change{ID: "e", After: 1}))
	if save(s, &store.Change{ID: "e", Guests: []guests.Guest{{ID: "p1"}}, After: 1, Entries: undos(8, 9)}) == nil {
		t.Error("a second entry 2 was saved")
	}
	loaded, err := s.Since(t.Context(), "e", 0)
	must(t, err)
	same(t, "guests", loaded.Rows.Guests, nil)
	must(t, save(s, &store.Change{ID: "e", After: 2, Entries: undos(3)}))
	same(t, "record", entries(t, s, "e"), undos(1, 2, 3))
}

func TestOneEventsConflictDoesNotCostTheOthers(t *testing.T) {
	s := fresh(t)
	const events, rivals = 20, 3
	id := func(i int) access.EventID { return access.EventID(fmt.Sprint(i % events)) }
	errs := make([]error, events*rivals)
	var saves sync.WaitGroup
	for i := range errs {
		saves.Go(func() { errs[i] = save(s, &store.Change{ID: id(i), Event: event(id(i)), Entries: undos(i)}) })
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

func TestAClosedStoreSaysSo(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.Ping(t.Context()))
	must(t, s.Close())
	if save(s, &store.Change{ID: "e", Event: event("e"), Entries: undos(1)}) == nil || s.Ping(t.Context()) == nil {
		t.Error("a closed store took a change or a ping")
	}
}

func TestOddFolderNames(t *testing.T) {
	names := []string{"Ann's Bunco", "ブンコ", "#1 100%20", "a&b=c", filepath.Join("not", "made", "yet")}
	if runtime.GOOS != "windows" {
		names = append(names, "who?mode=memory")
	}
	t.Chdir(t.TempDir())
	for _, dir := range names {
		s := open(t, dir)
		must(t, save(s, &store.Change{ID: "e", Event: event("e"), Entries: undos(1)}))
		same(t, dir, entries(t, s, "e"), undos(1))
		must(t, s.Close())
		_, err := os.Stat(filepath.Join(dir, store.FileName))
		must(t, err)
	}
}

func TestWhatCannotBeOpenedIsRefused(t *testing.T) {
	newer, spoilt := t.TempDir(), t.TempDir()
	must(t, open(t, newer).Close())
	db, err := sql.Open("sqlite", filepath.Join(newer, store.FileName))
	must(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	must(t, errors.Join(err, db.Close()))
	notADatabase := filepath.Join(spoilt, store.FileName)
	must(t, os.WriteFile(notADatabase, []byte(strings.Repeat("a shopping list\n", 100)), 0o600))

	for dir, says := range map[string]string{newer: "newer release", spoilt: notADatabase, notADatabase: "cannot make the data folder"} {
		if _, err := store.Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error with %q", err, says)
		}
	}
}
