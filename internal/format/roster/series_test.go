package roster_test

import (
	"strings"
	"testing"

	"bunco/internal/format/roster"
	"bunco/internal/refusal"
)

func TestANumberIsInDoubtUnlessItTellsNamesApart(t *testing.T) {
	for _, names := range [][]string{{"Guest 1", "Guest 2", "Guest 3"}, {"Player0001", "Player0002", "Player0003"}, {"Ann Lee 10", "Ann Lee 11", "Ann Lee 12"}} {
		for _, heading := range []string{"", "Name\n"} {
			list, _ := roster.Read([]byte(heading + strings.Join(names, "\n")))
			if people, err := list.Certain(); err != nil || len(people) != 3 || people[2].Name != names[2] {
				t.Errorf("%q reads as %+v, %v", names, list.People, err)
			}
		}
	}
	list, _ := roster.Read([]byte("Ann Lee\nBea Fox 2\nCy Oh"))
	if _, err := list.Certain(); !refusal.InDoubt.Is(err) || !strings.Contains(err.Error(), "Row 2, “Bea Fox 2”") {
		t.Errorf("got %v, want the row named", err)
	}
}
