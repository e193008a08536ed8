package potluck_test

import (
	"strings"
	"testing"

	"bunco/internal/event/potluck"
)

func TestWhatIsWantedIsChecked(t *testing.T) {
	for want, wanted := range map[string]potluck.Wanted{
		"how many": {{Name: "mains"}},
		"twice":    {{Name: "mains", Count: 3}, {Name: " Mains", Count: 2}},
	} {
		if _, err := wanted.Tidy(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want a refusal with %q", wanted, err, want)
		}
	}
}

func TestADishWhoseCourseIsNoLongerWantedIsAnExtra(t *testing.T) {
	table := potluck.Lay(potluck.Wanted{{Name: "Mains", Count: 3}}, []potluck.Offer[string]{
		{Dish: potluck.Dish{Course: "mains"}, By: "Ann"}, {Dish: potluck.Dish{Course: "soups"}, By: "Bea"},
	})
	if len(table) != 2 || table[0].Gaps() != 2 || len(table[1].Offers) != 1 || table[1].Offers[0].By != "Bea" {
		t.Errorf("the table is %+v", table)
	}
}
