package guests_test

import (
	"strings"
	"testing"

	"bunco/internal/event/guests"
)

func TestNamesakesAreToldApartAsTheListChanges(t *testing.T) {
	l := guests.NewList([]guests.Guest{{ID: "a", Name: "Ann"}, {ID: "b", Name: "Bea"}, {ID: "c", Name: "ann"}})
	want := func(want string) {
		t.Helper()
		var labels []string
		for _, g := range l.All {
			labels = append(labels, l.Get(g.ID).Label)
		}
		if got := strings.Join(labels, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	want("Ann, Bea, ann (2)")
	l.Put(guests.Guest{ID: "b", Name: "Ann"})
	want("Ann, Ann (3), ann (2)")
	l.Remove("a")
	l.Put(guests.Guest{ID: "d", Name: "Ann"})
	want("Ann (3), ann (2), Ann")
	if g := l.Get("a"); g != nil {
		t.Errorf("the removed guest is still found: %+v", g)
	}
	if got := l.Get("d").Player().Name; got != "Ann" {
		t.Errorf("the record would get %q, want the name without its number", got)
	}
}
