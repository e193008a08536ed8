package potluck_test

import (
	"strings"
	"testing"

	"bunco/internal/event/potluck"
)

func TestWhatIsWantedAsTyped(t *testing.T) {
	const want = "3 mains\n4 desserts"
	for _, typed := range []string{want, "3 mains, 4 desserts", " 3 mains\r\n\r\n4 desserts\r\n", "mains: 3; desserts x 4", "3 x mains, and 4 desserts"} {
		if got, err := potluck.ReadWanted(typed); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v", typed, got, err)
		}
	}
	for typed, want := range map[string]string{"mains": "how many", "0 mains": "how many", "3 mains, 2 Mains": "twice"} {
		if _, err := potluck.ReadWanted(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a refusal with %q", typed, err, want)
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
