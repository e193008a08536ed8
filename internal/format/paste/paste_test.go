package paste_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/format/paste"
	"bunco/internal/refusal"
)

var (
	host   = game.Actor{Host: true}
	plain  = []string{"Nora Quill", "Bea Moss", "Cyd Ray", "dice4life", "Eve Ash", "Ghost", "May Oak", "Player 1"}
	tricky = []string{"Ann Lee", "Zoë", "_Zoe_", "Di: O'Hara", "Eve Ash", "Ghost", "Eve Oak", "فاطمة"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// twoTables is round 1, for 1s. Players a to d are at the head table, in that order, and e to h at the other.
func twoTables(t testing.TB, names []string) *game.State {
	t.Helper()
	facts := []record.Fact{record.Event{Format: record.Format, Dice: rules.Typed, Rules: rules.Forum()}}
	for i, name := range names {
		facts = append(facts, record.Player{ID: record.ID(rune('a' + i)), Name: name, Ghost: name == "Ghost"})
	}
	g := game.New(record.Event{})
	for _, f := range append(facts, record.Round{Round: 1, Target: 1, Tables: []record.Seats{{"a", "b", "c", "d"}, {"e", "f", "g", "h"}}}) {
		must(t, g.Apply(record.Entry{Fact: f}))
	}
	return g
}

func plan(g *game.State, text string, answers paste.Answers, handles ...event.Handle) (paste.Plan, error) {
	page, err := paste.Read(text, "", paste.NamesOf(g, event.Details{Handles: handles}))
	if err != nil {
		return paste.Plan{}, err
	}
	return page.Plan(g, nil, answers)
}

// commit saves a plan, and returns what the record gained, as in "a142 b235".
func commit(t testing.TB, g *game.State, p paste.Plan) string {
	t.Helper()
	var saved []string
	if len(p.Rolls) > 0 {
		out, err := g.Do(host, game.Rolls{Rolls: p.Rolls}, game.Env{})
		must(t, err)
		for i, e := range out.Entries[:len(p.Rolls)] {
			roll, _ := e.Fact.(record.Roll)
			if roll != p.New[i].Tried.Roll {
				t.Errorf("the host was shown %+v, but %+v was saved", p.New[i].Tried.Roll, roll)
			}
			saved = append(saved, fmt.Sprintf("%s%d%d%d", roll.Player, roll.Dice[0], roll.Dice[1], roll.Dice[2]))
		}
	}
	for _, tiebreak := range p.Tiebreaks {
		_, err := g.Do(host, game.Tiebreak{Tiebreak: tiebreak}, game.Env{})
		must(t, err)
		saved = append(saved, fmt.Sprintf("tie%d%d", tiebreak.Dice[0], tiebreak.Dice[1]))
	}
	return strings.Join(saved, " ")
}

// send pastes as the API does. It returns what was saved, or "? " and the refusal.
func send(t testing.TB, g *game.State, text string) string {
	t.Helper()
	p, err := plan(g, text, nil)
	if err == nil {
		err = p.Certain()
	}
	if err != nil {
		return "? " + err.Error()
	}
	return commit(t, g, p)
}

// agrees takes "? words" for a refusal that has those words.
func agrees(got, want string) bool {
	words, refused := strings.CutPrefix(want, "? ")
	return got == want || refused && strings.HasPrefix(got, "? ") && strings.Contains(got, words)
}

func TestTheSamplePosts(t *testing.T) {
	file, err := os.ReadFile("testdata/pastes.json")
	must(t, err)
	var samples map[string]struct {
		Text  string   `json:"text"`
		Rolls []string `json:"rolls"`
	}
	must(t, json.Unmarshal(file, &samples))
	for name, s := range samples {
		g := twoTables(t, plain)
		if got, want := send(t, g, s.Text), "a"+strings.Join(s.Rolls, " a"); got != want {
			t.Errorf("%s saved %q, want %q", name, got, want)
		}
		if again := send(t, g, s.Text); again != "" {
			t.Errorf("%s, pasted again, gave %q", name, again)
		}
	}
}

func TestNamesAndDiceAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"Ann Lee: 4 4 2":                       "a442",
		"\ufeff ann : 442 \r\n\r\nZOE:4,4,3\r": "a442 b443",
		"**@Ann:** 1-2-3, 4-5-6":               "a123 a456",
		"Ａｎｎ：４４２":                              "a442",
		"Ann: 123456":                          "a123 a456",
		"Ann: (1 2 3) (4 5 6)":                 "a123 a456",
		"Ann: 44 2":                            "a442",
		"Ann\t4\t4\t2\nZoë:\t⚃\t⚃\t⚂":          "a442 b443",
		"_Zoe_ for Ann: 442":                   "a442",
		"Mo for Ann: 442":                      "a442",
		"Ann: 442\nZoë: 443\n_Zoe_: 445\n“Di: O’Hara”: 446": "a442 b443 c445 d446",
		"Eve Ash: 442\nAnn: 443\nفاطمة: 445":                "e442 a443 f445",
		"ann_lee: 442":               "a442",
		"Ann: 442\nAnn: 556":         "? Line 2, “Ann: 556”: It’s Zoë’s turn",
		"Ann: 4 4":                   "? has 2",
		"Ann: 1 4 2 x2":              "? more than one roll",
		"Ann: 1 4 2 (× 2)":           "? more than one roll",
		"Ann: 1 4 2 twice":           "? more than one roll",
		"Ann: 447":                   "? not 7",
		"Mo: 442":                    "? Nobody at the tables is called Mo",
		"Ann Leeson: 442":            "? called Ann Leeson",
		"Eve: 442":                   "? Eve Ash and Eve Oak",
		"Ann: 12\nAnn: 123\nMo: 442": "? Line 3,",
	} {
		if got := send(t, twoTables(t, tricky), text); !agrees(got, want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestTheRollThatRingsTheBellGoesLast(t *testing.T) {
	g := twoTables(t, plain)
	if got := send(t, g, "Nora: 123\nNora: 111\nEve Ash: 112 345"); got != "a123 e112 e345 a111" || !g.Current().Done() {
		t.Errorf("saved %q", got)
	}
	if got := send(t, twoTables(t, plain), "Nora: 111\nNora: 234\nEve Ash: 345"); !agrees(got, "? Line 2, “Nora: 234”: This came after the bell") {
		t.Errorf("a roll after the winning one got %q", got)
	}
}

func TestAPasteHasLimits(t *testing.T) {
	for text, want := range map[string]refusal.Reason{
		"\n\n": refusal.Malformed,
		strings.Repeat("Nora: 123\n", paste.MaxRolls+1):    refusal.TooLarge,
		"Nora: " + strings.Repeat("123", 100_000):          refusal.TooLarge,
		"Nora: 442" + strings.Repeat(" ", paste.MaxText-8): refusal.TooLarge,
	} {
		if _, err := plan(twoTables(t, plain), text, nil); !want.Is(err) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
	if got := send(t, twoTables(t, plain), "Nora: 442"+strings.Repeat(" ", paste.MaxText-9)); got != "a442" {
		t.Errorf("the longest paste gave %q", got)
	}
}

func read(t *testing.T, g *game.State, text string) paste.Page {
	t.Helper()
	page, err := paste.Read(text, "", paste.NamesOf(g, event.Details{}))
	must(t, err)
	return page
}

func TestAnUnknownNameMayBeANickname(t *testing.T) {
	for text, want := range map[string]bool{
		"4life: 1 4 2":                     true,
		"4life\nToday at 9:02 AM\n1 4 2":   false,
		"4life rolled 3d6: 1, 4, 2":        false,
		"[9:02 PM] Mr_dice4life_jr: 1 4 2": false,
	} {
		roll := read(t, twoTables(t, plain), text).Rolls[0]
		if roll.Nickname != want || !slices.Contains(roll.Author.Like, "d") {
			t.Errorf("%q: nickname is %v, and it is like %v", text, roll.Nickname, roll.Author.Like)
		}
	}
}

func TestThreePicturesWithNoDescriptionAreAskedAbout(t *testing.T) {
	const post = `<h4>Nora Quill</h4><time>Today at 9:02 AM</time><p>1 4 2</p><p>%s</p>`
	for pictures, want := range map[string]string{
		strings.Repeat(`<img src="https://i.example/a8Xk.png"> `, 3): "? can’t be seen",
		strings.Repeat(`<img alt="Image" src="/u/81.png">`, 6):       "? can’t be seen",
		strings.Repeat(`<img src="https://i.example/a8Xk.png">`, 2):  "a142",
		strings.Repeat(`<img alt="" src="/images/star.gif">`, 3):     "a142",
		strings.Repeat(`<img alt="Party hat" src="/u/81.png">`, 3):   "a142",
	} {
		if got := send(t, twoTables(t, plain), fmt.Sprintf(post, pictures)); !agrees(got, want) {
			t.Errorf("%s gave %q, want %q", pictures, got, want)
		}
	}
}
