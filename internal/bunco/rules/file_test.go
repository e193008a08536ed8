package rules_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const clubFile = `# Thursdays
preset = "hall"
games = 3
currency = "€"
round_time = "3m"

[[prizes]]
for = "wins"
name = "Café cup"
amounts = [20.5, 10]
`

func club() rules.Rules {
	r := rules.Hall()
	r.Games, r.Currency, r.RoundTime = 3, "€", rules.Duration(3*time.Minute)
	r.Prizes = rules.Prizes{{For: rules.MostWins, Name: "Café cup", Amounts: []rules.Amount{41 * rules.One / 2, 10 * rules.One}}}
	return r
}

func wantRules(t *testing.T, file string, want rules.Rules) {
	t.Helper()
	got, err := rules.ReadFile([]byte(file))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func wantRefusal(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if !refusal.BadRules.Is(err) {
		t.Fatalf("got %v, want a refusal with %q", err, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q does not say %q", err, phrase)
		}
	}
}

func TestAFileGivesOnlyWhatDiffersHoweverItIsSaved(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8,
		"BOM":          unicode.UTF8BOM,
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252": charmap.Windows1252,
	} {
		t.Run(name, func(t *testing.T) {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				file, err := saved.NewEncoder().String(strings.ReplaceAll(clubFile, "\n", end))
				if err != nil {
					t.Fatal(err)
				}
				wantRules(t, file, club())
			}
		})
	}
}

func TestWithNoPresetAFileStartsFromClassic(t *testing.T) {
	want := rules.Classic()
	want.Goal = 23
	wantRules(t, "goal = 23", want)
}

func TestRulesPrintedAsJSONReadBack(t *testing.T) {
	wantRules(t, asJSON(t, club()), club())
}

func TestABadFileNamesTheLineTheKeyAndWhatIsAllowed(t *testing.T) {
	for file, phrases := range map[string][]string{
		`preset = "casino"`:                   {"line 3:", "preset", `"casino"`, `"hall", "forum" or "classic"`},
		`gaol = 21`:                           {"line 3:", "gaol", "goal"},
		`tie = "coin"`:                        {"line 3:", "tie", `"coin"`, `"lap", "sudden-death" or "high-die"`},
		`tie = lap`:                           {"line 3:", "tie", `"lap", "sudden-death" or "high-die"`},
		`tie = “lap”`:                         {"line 3:", "straight quotes"},
		"tie =\u00a0\"lap\"":                  {"line 3:", "no-break space"},
		`games = "3"`:                         {"line 3:", "games", "1 to 12"},
		`goal = 20.5`:                         {"line 3:", "goal", "whole number"},
		`goal = nan`:                          {"line 3:", "goal", "whole number"},
		"goal = 5\ngoal = 6":                  {"line 4:", "goal", "once"},
		`wipeout = "yes"`:                     {"line 3:", "wipeout", "true or false"},
		`target_order = [1, 7]`:               {"line 3:", "target_order", "1 to 6"},
		`target_order = []`:                   {"line 3:", "target_order", "one or more"},
		`turn_time = 20`:                      {"line 3:", "turn_time", `"20s"`},
		`turn_time = "-1s"`:                   {"line 3:", "turn_time", `"20s"`},
		`called = ""`:                         {"line 3:", "called", "1 to 100"},
		`round_ends = "timer"`:                {"line 3:", "round_ends", "round_time"},
		`prizes = 5`:                          {"line 3:", "prizes", "a list"},
		"[house]\ngoal = 5":                   {"line 3:", "house", "not a known key"},
		"[[prizes]]\nfor = 'wins'":            {"line 3:", "prize 1", "amounts is missing"},
		"[[prizes]]\nfor = 'luck'":            {"line 4:", `"luck"`, `"fewest-points"`},
		"[[prizes]]\nfor = 'wins'\ngames = 2": {"line 5:", "prize 1", "games"},

		"[[prizes]]\nfor = 'wins'\namounts = [-1]":                                     {"line 5:", "amounts", "from 0"},
		"[[prizes]]\nfor = 'bear'\namounts = [2, 1]":                                   {"line 5:", "amounts", "one amount"},
		"prizes = [\n{for = 'wins', amounts = [1]},\n{for = 'wins', amounts = [2]}\n]": {"line 5:", "prize 2", "only once"},
	} {
		t.Run(file, func(t *testing.T) {
			_, err := rules.ReadFile([]byte("# Our club\r\n\r\n" + file))
			wantRefusal(t, err, phrases...)
		})
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	if _, err := rules.ReadFile([]byte(strings.Repeat("#", rules.MaxFile+1))); !refusal.TooLarge.Is(err) {
		t.Errorf("got %v", err)
	}
}
