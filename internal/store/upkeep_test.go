package store_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/notice"
	"bunco/internal/store"
)

var newYear = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

func onDay(n int) time.Time { return newYear.AddDate(0, 0, n) }

// put makes an event, or adds a change to it.
func put(t *testing.T, s *store.Store, id access.EventID, edit func(*store.Change)) {
	t.Helper()
	head, err := s.Latest(t.Context(), id)
	must(t, err)
	c := &store.Change{ID: id, After: head.Revision, Stamp: store.NewStamp(), Change: event.Change{Details: details(id)}}
	if head.Revision > 0 {
		c.Details = nil
	}
	edit(c)
	must(t, save(s, c))
}

func asItIs(*store.Change) {}

func nightOf(id club.ID) func(*store.Change) {
	return func(c *store.Change) { c.Night = &event.ClubNight{Club: id, Night: event.NightID(c.ID), Event: c.ID} }
}

func wantStored(t *testing.T, s *store.Store, want ...access.EventID) {
	t.Helper()
	sizes, err := s.Sizes(t.Context())
	must(t, err)
	var got []access.EventID
	for id := range sizes {
		got = append(got, id)
	}
	slices.Sort(got)
	slices.Sort(want)
	same(t, "what has any rows", got, want)
}

func removing(t *testing.T, db subject) {
	ctx, s := t.Context(), db.fresh(t)
	put(t, s, "small", asItIs)
	var recordBytes int64
	put(t, s, "large", func(c *store.Change) {
		for range 600 { // each fills a page, and so is a revision
			must(t, c.Lines.Add(record.Entry{Fact: record.Player{ID: "p", Name: string(slices.Repeat([]byte("a"), 16<<10))}}))
		}
		for i := range 1200 {
			c.Receipts = append(c.Receipts, store.Receipt{ReceiptKey: store.ReceiptKey{Key: strconv.Itoa(i)}})
		}
		recordBytes = int64(c.Lines.Bytes())
	})
	sizes, err := s.Sizes(ctx)
	must(t, err)
	same(t, "its size is about its record's", sizes["large"] > recordBytes && sizes["large"] < recordBytes+10_000, true)
	before, err := s.Space(ctx)
	must(t, err)
	head, err := s.Latest(ctx, "large")
	must(t, err)

	must(t, s.RemoveEvent(ctx, "large"))
	if err := save(s, &store.Change{ID: "large", After: head.Revision, Change: event.Change{Details: details("large"), Lines: pagesOf(1)}}); err == nil {
		t.Error("a server that still had it wrote it back")
	}
	wantStored(t, s, "small")
	if after, err := s.Space(ctx); !s.Shared() {
		same(t, "its room is free again", []any{after.Used < before.Used/10, after.Total > 0, err}, []any{true, true, nil})
	}
}

func removingAClub(t *testing.T, db subject) {
	ctx, s := t.Context(), db.fresh(t)
	ours, theirs := newClub(t, s).ID, newClub(t, s).ID
	put(t, s, "march", nightOf(ours))
	put(t, s, "april", nightOf(ours))
	put(t, s, "may", nightOf(theirs))
	before, err := s.ClubStamp(ctx, ours)
	must(t, err)
	must(t, s.RemoveEvent(ctx, "march"))
	after, err := s.Club(ctx, ours)
	same(t, "the club, less a night", []any{len(after.Nights), after.Stamp != before, err}, []any{1, true, nil})
	must(t, s.RemoveClub(ctx, ours))
	wantStored(t, s, theirs, "may")
}

// round is what a server does each hour.
func round(t *testing.T, s *store.Store, e store.Expiry, day int) (removed []access.EventID) {
	t.Helper()
	must(t, s.NoteTouched(t.Context(), e, onDay(day)))
	must(t, s.Expire(t.Context(), e, onDay(day), func(id access.EventID) { removed = append(removed, id) }))
	return removed
}

func expiring(t *testing.T, db subject) {
	s := db.fresh(t)
	for _, id := range []access.EventID{"left", "changed", "just changed", "damaged"} {
		put(t, s, id, asItIs)
	}
	put(t, s, "planned", func(c *store.Change) { c.Details.Invitation.Starts = onDay(100) })
	put(t, s, "slow", func(c *store.Change) { c.Wake = new(onDay(200)) })
	db.exec(`UPDATE events SET details = '[' WHERE id = 'damaged'`)

	same(t, "at first", round(t, s, 30, 0), nil)
	put(t, s, "changed", asItIs)
	same(t, "on the last day", round(t, s, 30, 30), nil)
	must(t, s.NoteTouched(t.Context(), 30, onDay(31)))
	put(t, s, "just changed", asItIs)
	must(t, s.Expire(t.Context(), 30, onDay(31), func(id access.EventID) { same(t, "removed", id, "left") }))
	wantStored(t, s, "changed", "just changed", "damaged", "planned", "slow")
	same(t, "30 days after a change", round(t, s, 30, 61), []access.EventID{"changed"})
	same(t, "30 days after a date", round(t, s, 30, 131), []access.EventID{"just changed"})
	same(t, "once that whole day is over", round(t, s, 30, 132), []access.EventID{"planned"})
	wantStored(t, s, "damaged", "slow")
}

func clubsExpiring(t *testing.T, db subject) {
	s := db.fresh(t)
	dead, edited, played := newClub(t, s), newClub(t, s), newClub(t, s)
	put(t, s, "of dead", nightOf(dead.ID))
	put(t, s, "of edited", nightOf(edited.ID))
	put(t, s, "of played", nightOf(played.ID))
	put(t, s, "of none", nightOf("gone"))
	round(t, s, 30, 0)
	same(t, "within two years", round(t, s, 30, 730), nil)
	must(t, s.SaveClub(t.Context(), edited, 1))
	put(t, s, "of played", asItIs)
	same(t, "how many go after them", len(round(t, s, 30, 731)), 2)
	wantStored(t, s, edited.ID, "of edited", played.ID, "of played")
}

func damagedNightsStay(t *testing.T, db subject) {
	s := db.fresh(t)
	living := newClub(t, s)
	put(t, s, "e", nightOf(living.ID))
	put(t, s, "f", nightOf(living.ID))
	round(t, s, 30, 0)
	db.exec(nightDamage["a summary lost"])
	db.exec(`UPDATE events SET club_id = NULL WHERE id = 'f'`)
	must(t, s.SaveClub(t.Context(), living, 1))
	same(t, "removed", round(t, s, 30, 1000), nil)
}

func expiryTurnedOff(t *testing.T, db subject) {
	s := db.fresh(t)
	put(t, s, "left", asItIs)
	round(t, s, 30, 0)
	same(t, "with none", round(t, s, 0, 1000), nil)
	same(t, "when it is turned on again", round(t, s, 30, 1001), nil)
	same(t, "a month later", round(t, s, 30, 1032), []access.EventID{"left"})
}

func putBackAfterExpiry(t *testing.T, db subject) {
	s, backup, ids := db.fresh(t), db.another().fresh(t), []access.EventID{"left"}
	put(t, backup, "left", asItIs)
	for _, day := range []int{0, 31} {
		_, err := s.PutBack(t.Context(), backup, ids)
		must(t, err)
		same(t, "once it is back", round(t, s, 30, day), nil)
		same(t, "a month later", round(t, s, 30, day+31), ids)
	}
}

func TestTheDaysCountFromARestore(t *testing.T) {
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "friday.db")
	s := open(t, dir)
	put(t, s, "left", asItIs)
	round(t, s, 30, 0)
	_, err := store.Backup(t.Context(), dir, file)
	must(t, errors.Join(err, s.Close()))
	_, err = store.Restore(t.Context(), dir, file)
	must(t, err)
	s = open(t, dir)
	defer s.Close()
	same(t, "once it is back", round(t, s, 30, 100), nil)
	same(t, "a month later", round(t, s, 30, 131), []access.EventID{"left"})
}

func census(t *testing.T, db subject) {
	ctx, s := t.Context(), db.fresh(t)
	late, later := s.Now().Add(-time.Hour), s.Now().Add(time.Hour)
	put(t, s, "e", func(c *store.Change) {
		c.Letters, c.NewsDue = []event.Letter{{Guest: "p1", Kind: notice.Turn, Due: late}, {Guest: "p2", Kind: notice.Turn, Due: later}}, later
	})
	db.exec(`UPDATE outbox SET tries = 2 WHERE guest_id = 'p2'`)
	d := newClub(t, s)
	d.Outbox = []club.Letter{{Person: "m1", Topic: club.Confirm, Due: later}}
	must(t, s.SaveClub(ctx, d, 1))
	c, err := s.Census(ctx)
	must(t, err)
	c.Mail.Overdue = c.Mail.Overdue.Round(time.Hour)
	same(t, "the census", c, store.Census{
		Contents: store.Contents{Events: 1, Clubs: 1},
		Mail:     store.Backlog{Waiting: 2, Retrying: 1, Overdue: time.Hour}, ClubMail: store.Backlog{Waiting: 1}, Discord: store.Backlog{Waiting: 1},
	})
	space, err := s.Space(ctx)
	must(t, err)
	same(t, "low, with no limit, a limit of its size, and a larger", []bool{space.Low(0), space.Low(space.Used), space.Low(2 * space.Used)}, []bool{false, true, false})
}

func TestTheReserveFitsTheDisk(t *testing.T) {
	const mb = 1 << 20
	for disk, low := range map[store.Disk]bool{
		{Free: 255 * mb, Total: 100_000 * mb}: true, {Free: 256 * mb, Total: 100_000 * mb}: false,
		{Free: 9 * mb, Total: 50 * mb}: true, {Free: 10 * mb, Total: 50 * mb}: false,
		{}: false,
	} {
		same(t, "low", store.Space{Disk: disk}.Low(0), low)
	}
}
