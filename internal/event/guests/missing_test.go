package guests_test

import (
	"slices"
	"testing"

	"bunco/internal/event/guests"
)

func TestAFullerNameAtTheSameAddressIsTheSamePerson(t *testing.T) {
	home := guests.Contact{Email: "smiths@example.org"}
	list := guests.NewList([]guests.Guest{{ID: "p1", Name: "Dot", Contact: home}})
	got := list.Missing([]guests.Guest{{Name: "Ed Smith", Contact: home}, {Name: "Dot Jones"}, {Name: "Dot Smith", Contact: home}})
	if want := []bool{true, true, false}; !slices.Equal(got, want) {
		t.Errorf("missing: got %v, want %v", got, want)
	}
}
