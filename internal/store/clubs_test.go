package store_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/store"
)

func newClub(t *testing.T, s *store.Store) *club.Details {
	t.Helper()
	secrets := club.Secrets{ID: access.NewEventID(), Code: access.NewJoinCode(), Key: access.NewToken()}
	plan := club.Plan{Name: "ブンコ", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Hall()}, Members: []string{"Ann"}}
	state, _, err := club.New(plan, secrets, access.NewToken(), club.Env{Now: time.Date(2026, 11, 6, 19, 0, 0, 0, time.UTC)})
	must(t, err)
	must(t, s.SaveClub(t.Context(), &state.Details, 0))
	return &state.Details
}

func clubVersions(t *testing.T, db subject) {
	ctx, s := t.Context(), db.fresh(t)
	d := newClub(t, s)
	same(t, "making it twice", s.SaveClub(ctx, d, 0), store.ErrChanged)
	_, _, err := s.NextClubLetter(ctx)
	same(t, "the next letter", err, store.ErrNotFound)

	due := d.Created.Add(time.Hour)
	d.Outbox = []club.Letter{{Person: "m1", Topic: club.Confirm, Due: due.Add(time.Hour)}, {Person: "m1", Topic: club.Results, Due: due}}
	var saved atomic.Int32
	var rivals sync.WaitGroup
	for range 8 {
		rivals.Go(func() {
			if err := s.SaveClub(ctx, d, 1); err == nil {
				saved.Add(1)
			} else if !errors.Is(err, store.ErrChanged) {
				t.Error(err)
			}
		})
	}
	rivals.Wait()
	same(t, "saves over one version", saved.Load(), 1)

	stored, err := s.Club(ctx, d.ID)
	must(t, err)
	same(t, "the club", []any{stored.Version, stored.Secrets, stored.Organisers, stored.People, stored.Outbox}, []any{int64(2), d.Secrets, d.Organisers, d.People, d.Outbox})
	id, err := s.ClubByCode(ctx, d.Code)
	same(t, "by its code", []any{id, err}, []any{d.ID, nil})
	id, at, err := s.NextClubLetter(ctx)
	same(t, "the next letter", []any{id, at.UTC(), err}, []any{d.ID, due, nil})
	must(t, s.PostponeClub(ctx, id, due.Add(time.Minute)))
	_, at, err = s.NextClubLetter(ctx)
	same(t, "once put off", []any{at.UTC(), err}, []any{due.Add(time.Minute), nil})
	listed, err := s.Clubs(ctx)
	same(t, "the list", []any{listed, err}, []any{[]store.ClubListing{{ID: d.ID, Code: d.Code, Name: d.Name, Created: d.Created}}, nil})

	db.exec(`UPDATE clubs SET details = '['`)
	_, err = s.Club(ctx, d.ID)
	same(t, "damaged", errors.Is(err, store.ErrDamaged), true)
	listed, err = s.Clubs(ctx)
	same(t, "the list", []any{listed, err}, []any{[]store.ClubListing{{ID: d.ID, Code: d.Code, Damaged: true}}, nil})

	must(t, s.DeleteClub(ctx, d.ID))
	same(t, "saving once it is deleted", s.SaveClub(ctx, d, 2), store.ErrChanged)
	_, err = s.ClubStamp(ctx, d.ID)
	same(t, "its stamp", err, store.ErrNotFound)
}

func clubNights(t *testing.T, db subject) {
	s, id := db.fresh(t), access.NewEventID()
	ours, theirs := newClub(t, s), newClub(t, s)
	var head store.Head
	tell := func(title string, deleted bool) (titles []string) {
		t.Helper()
		before, err := s.ClubStamp(t.Context(), ours.ID)
		must(t, err)
		night := &event.ClubNight{Club: ours.ID, Night: "2026-11", Event: id, Title: title}
		change := &store.Change{ID: id, After: head.Revision, Stamp: store.NewStamp(), Change: event.Change{Details: details(id), Night: night, Delete: deleted}}
		must(t, save(s, change))
		head = change.Head()
		stored, err := s.Club(t.Context(), ours.ID)
		must(t, err)
		same(t, "a new stamp, at the same version", stored.Stamp != before && stored.Version == 1, true)
		other, err := s.Club(t.Context(), theirs.ID)
		same(t, "another club’s nights", []any{len(other.Nights), err}, []any{0, nil})
		for _, n := range stored.Nights {
			titles = append(titles, n.Title)
		}
		return titles
	}
	same(t, "made", tell("November", false), []string{"November"})
	same(t, "changed", tell("Harvest", false), []string{"Harvest"})
	same(t, "deleted", tell("Harvest", true), nil)
}
