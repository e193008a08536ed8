package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/paste"
	"bunco/internal/refusal"
)

var host = game.Actor{Host: true}

// twoTables is round 1, for 1s. Ann starts at the head table, and Eve at the other.
func twoTables(t *testing.T) *game.State {
	t.Helper()
	facts := []record.Fact{record.Event{Format: record.Format, Dice: rules.Typed, Rules: rules.Forum()}}
	for i, name := range []string{"Ann Lee", "Zoë", "_Zoe_", "Di: O'Hara", "Eve Ash", "Ghost", "Eve Oak", "فاطمة"} {
		facts = append(facts, record.Player{ID: record.ID(rune('a' + i)), Name: name, Ghost: name == "Ghost"})
	}
	g := game.New(record.Event{})
	for _, f := range append(facts, record.Round{Round: 1, Target: 1, Tables: []record.Seats{{"a", "b", "c", "d"}, {"e", "f", "g", "h"}}}) {
		if err := g.Apply(record.Entry{Fact: f}); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// save pastes a text, and returns the rolls that the record gained.
func save(t *testing.T, g *game.State, text string) (paste.Paste, string) {
	t.Helper()
	before := g.Length
	p, err := paste.Read(g, text)
	if err != nil || g.Length != before {
		t.Fatalf("reading %q gave %v, and %d entries", text, err, g.Length-before)
	}
	out, err := g.Do(host, game.Rolls{Rolls: p.Rolls, Seen: game.Saw(before)}, game.Env{})
	if err != nil {
		t.Fatal(err)
	}
	var saved []string
	for i, e := range out.Entries {
		roll, _ := e.Fact.(record.Roll)
		if roll != p.Tried[i].Roll {
			t.Errorf("the host was shown %+v, but %+v was saved", p.Tried[i].Roll, roll)
		}
		saved = append(saved, fmt.Sprintf("%s%d%d%d", roll.Player, roll.Dice[0], roll.Dice[1], roll.Dice[2]))
	}
	return p, strings.Join(saved, " ")
}

func TestLinesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"Ann Lee: 4 4 2":                                    "a442",
		"\ufeff ann : 442 \r\n\r\nZOE:4,4,3\r":              "a442 b443",
		"**@Ann:** 1-2-3, 4-5-6":                            "a123 a456",
		"Ａｎｎ：４４２":                                           "a442",
		"Ann\t4\t4\t2\nZoë:\t⚃\t⚃\t⚂":                       "a442 b443",
		"_Zoe_ for Ann: 442":                                "a442",
		"Ann: 442\nZoë: 443\n_Zoe_: 445\n“Di: O’Hara”: 446": "a442 b443 c445 d446",
		"Eve Ash: 442\nAnn: 443\nفاطمة: 445":                "e442 a443 f445",
	} {
		if _, got := save(t, twoTables(t), text); got != want {
			t.Errorf("%q saved %q, want %q", text, got, want)
		}
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"Ann: 556":     "It’s Zoë’s turn",
		"Zoë 442":      "a colon",
		"Zoë: 4 4":     "has 2",
		"Zoë:":         "has 0",
		"Zoë: 447":     "not 7",
		"Zoë: 442 yay": "is not dice",
		"Mo: 442":      "Nobody at the tables is called Mo",
		"> Zoë: 442":   "Nobody at the tables",
		"Eve: 442":     "Eve Ash and Eve Oak",
		"Eve Oak: 442": "It’s Ghost’s turn",
	} {
		g := twoTables(t)
		_, err := paste.Read(g, "Ann: 123 456\nEve Ash: 235\n\n"+line+"\nZoë: 235")
		if err == nil || !strings.HasPrefix(err.Error(), "Line 4, “"+line+"”") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want line 4 and %q", line, err, want)
		}
		if head := g.Current().Table(1); head.Rolls != 0 || head.Points != [2]int{} {
			t.Errorf("%q left the head table as %+v", line, head)
		}
	}
}

func TestSeveralUnreadableLinesAreNamedAtOnce(t *testing.T) {
	_, err := paste.Read(twoTables(t), "Ann: 12\nAnn: 123\nMo: 442")
	if err == nil || !strings.Contains(err.Error(), "Line 1,") || !strings.Contains(err.Error(), "Line 3,") || strings.Contains(err.Error(), "Line 2,") {
		t.Errorf("got %v, want lines 1 and 3", err)
	}
}

func TestAPasteIsSavedWholeOrNotAtAll(t *testing.T) {
	g := twoTables(t)
	before := g.Length
	p, err := paste.Read(g, "Eve Ash: 235\nAnn: 123")
	if err != nil {
		t.Fatal(err)
	}
	refuse := func(by game.Actor, a game.Rolls, want refusal.Reason) {
		t.Helper()
		if _, err := g.Do(by, a, game.Env{}); !want.Is(err) || g.Current().Table(2).Rolls != 0 {
			t.Errorf("got %v and %d rolls, want %s and none", err, g.Current().Table(2).Rolls, want)
		}
	}
	refuse(game.Actor{Player: "a"}, game.Rolls{Rolls: p.Rolls}, refusal.NotYours)
	refuse(host, game.Rolls{Rolls: append(p.Rolls, p.Rolls[0])}, refusal.NotYourTurn)
	save(t, g, "Ann: 123") // as if she had entered it herself meanwhile
	refuse(host, game.Rolls{Rolls: p.Rolls, Seen: game.Saw(before)}, refusal.Stale)
}

func TestTheRollThatRingsTheBellGoesLast(t *testing.T) {
	g := twoTables(t)
	p, got := save(t, g, "Ann: 123\nAnn: 111\nEve Ash: 112 345")
	if got != "a123 e112 e345 a111" || !p.Rings() || p.Lines[p.Tried[3].Index] != 2 || !g.Current().Done() {
		t.Errorf("saved %q from %+v", got, p)
	}
	if _, err := paste.Read(twoTables(t), "Ann: 111\nAnn: 234\nEve Ash: 345"); !refusal.TableDone.Is(err) || !strings.HasPrefix(err.Error(), "Line 2") {
		t.Errorf("a roll after the winning one got %v", err)
	}
}

func TestAPasteHasLimits(t *testing.T) {
	for text, want := range map[string]refusal.Reason{
		"\n\n": refusal.Malformed,
		strings.Repeat("Ann: 123\n", paste.MaxRolls+1): refusal.TooLarge,
		strings.Repeat("a for ", 100_000) + "Ann: 123": refusal.NoSuchPlayer,
	} {
		if _, err := paste.Read(twoTables(t), text); !want.Is(err) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}
