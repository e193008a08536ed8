package hall

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// tapCases are also run against the pad's script, by tap_test.js.
type tapCases struct {
	Rules map[string]tableRules
	Names map[record.ID]string
	Marks map[rules.Mark]string
	Taps  []struct {
		Name         string
		Sheet, After record.Sheet
		Earlier      []record.Sheet
		Rules        string
		Tap          tap
	}
	Shown []struct {
		Name, Line string
		Rules      string
		Sheet      record.Sheet
		Earlier    []record.Sheet
		Holds      []string
	}
}

func readTapCases(t *testing.T) (cases tapCases) {
	t.Helper()
	text, err := os.ReadFile("testdata/taps.json")
	if err == nil {
		err = json.Unmarshal(text, &cases, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true))
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestWhatATapDoes(t *testing.T) {
	cases := readTapCases(t)
	for _, c := range cases.Taps {
		if got, want := ui.JSON(c.Tap.after(c.Sheet, c.Earlier, cases.Rules[c.Rules])), ui.JSON(c.After); got != want {
			t.Errorf("%s: got %s, want %s", c.Name, got, want)
		}
	}
}

func TestWhatAPadShows(t *testing.T) {
	cases := readTapCases(t)
	for _, c := range cases.Shown {
		holds := conditions(c.Sheet, c.Earlier, cases.Rules[c.Rules])
		maps.DeleteFunc(holds, func(_ string, holds bool) bool { return !holds })
		if got := slices.Sorted(maps.Keys(holds)); !slices.Equal(got, c.Holds) {
			t.Errorf("%s: %v hold, want %v", c.Name, got, c.Holds)
		}
		if got := marksLine(c.Sheet, cases.Names, cases.Marks); got != c.Line {
			t.Errorf("%s: the marks read %q, want %q", c.Name, got, c.Line)
		}
	}
}
