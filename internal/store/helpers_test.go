package store_test

import (
	"context"
	"reflect"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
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

// save gives a change the checksums that a server would have.
func save(s *store.Store, c *store.Change) error {
	if stored, err := s.Since(context.Background(), c.ID, 0); err == nil && c.Checksums == nil {
		c.Checksums = &store.Checksums{}
		if err := c.Checksums.Follow(stored); err != nil {
			return err
		}
	}
	lock, err := s.Lock(c.ID)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	return lock.Save(c)
}

func details(id access.EventID) *event.Details {
	return &event.Details{
		Secrets: event.Secrets{ID: id, JoinCode: access.NewJoinCode(), Seed: dice.NewSeed(), SharedKey: access.SharedKey(access.NewToken())},
		Created: time.Date(2026, 11, 6, 19, 0, 0, 0, time.UTC), Signups: 3,
		Plan: record.Event{Format: record.Format, Title: "ブンコ", Dice: rules.Rolled, Rules: rules.Forum()},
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

func pagesOf(tables ...int) (pages record.Pages) {
	_ = pages.Add(undos(tables...)...) // these always encode, and each test reads them back
	return pages
}

func entries(t *testing.T, s *store.Store, id access.EventID) []record.Entry {
	t.Helper()
	latest, err := s.Latest(t.Context(), id)
	must(t, err)
	return entriesBetween(t, s, id, 0, latest.Revision)
}

func entriesBetween(t *testing.T, s *store.Store, id access.EventID, after, upTo store.Revision) []record.Entry {
	t.Helper()
	var all []record.Entry
	must(t, s.Lines(t.Context(), id, after, upTo, func(line []byte) error {
		all = append(all, record.Entry{})
		return all[len(all)-1].UnmarshalJSON(line)
	}))
	return all
}
