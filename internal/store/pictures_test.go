package store_test

import (
	"errors"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/look"
	"bunco/internal/store"
)

func pictures(t *testing.T, db subject) {
	s, id := db.fresh(t), access.NewEventID()
	var head store.Head
	change := func(c event.Change, want string) {
		t.Helper()
		c.Details = details(id)
		next := &store.Change{ID: id, After: head.Revision, Change: c}
		must(t, save(s, next))
		head = next.Head()
		got, err := s.Picture(t.Context(), id)
		if string(got) != want || errors.Is(err, store.ErrNotFound) != (want == "") {
			t.Errorf("the picture is %q (%v), want %q", got, err, want)
		}
	}
	of := func(jpeg string) *look.Picture { return &look.Picture{ID: "a", JPEG: []byte(jpeg)} }
	change(event.Change{}, "")
	change(event.Change{Picture: of("\xff\xd8\x00\\x")}, "\xff\xd8\x00\\x")
	change(event.Change{Picture: of("0012")}, "0012") // SQLite must not take it for a number
	change(event.Change{}, "0012")
	change(event.Change{Picture: &look.Picture{}}, "")
	change(event.Change{Picture: of("again")}, "again")
	change(event.Change{Delete: true}, "")
}
