package paste_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/poststyle"
	"bunco/internal/format/paste"
)

// posts turns "a142 b235" into a line for each roll. Any other word is a line of its own.
func posts(rolls string) string {
	var text strings.Builder
	for roll := range strings.FieldsSeq(rolls) {
		if who := int(roll[0]) - 'a'; who >= 0 && who < len(plain) {
			roll = plain[who] + ": " + strings.Join(strings.Split(roll[1:], ""), " ")
		}
		text.WriteString(strings.ReplaceAll(roll, "_", " ") + "\n")
	}
	return text.String()
}

func TestOnlyNewRollsAreSaved(t *testing.T) {
	const lap = "a142 a235 b346 c224 d556"
	for _, c := range []struct{ name, saved, pasted, want string }{
		{"the same page", lap, lap, ""},
		{"three new posts", lap, lap + " a123 a245 b336", "a123 a245 b336"},
		{"only the new posts", lap, "a123 a245", "a123 a245"},
		{"from mid-way", lap, "c224 d556 a245", "a245"},
		{"an older page", lap, "a142 a235 b346", ""},
		{"the same dice again", "a142", "a142 a142", "a142"},
		{"the same lap again", lap, lap + " " + lap, lap},
		{"everyone has the same dice", "a234 b234", "c234 d234", "c234 d234"},
		{"two tables", "a235 e235", "a235 b346 e235 h346", "b346 f346"},
		{"a ghost's roll by its partner", "e235 h346", "e235 h346 g224", "g224"},
		{"a roll that was entered by hand", lap, "a142 a235 c224 d556 a245", "a245"},
		{"a long turn that was entered by hand", "a235 b142 b113 b125 b146 b346 c224 d556", "a235 c224 d556", ""},
		{"a typo that was put right", lap, "a142 a2355 b346 c224 d556 a245", "a245"},
		{"a partner's roll that was settled", "a235 b346", "c235 b346 c224", "c224"},
		{"pictures that were tapped in", "a235 b346", "a▢▢▢ b▢▢▢ c224", "c224"},
		{"pictures on a second page", lap, "Cyd_rolled_3d6_total_8 Dice4life_rolled_3d6_total_16 a245", "a245"},
		{"a picture with another total", "a142", "Nora_rolled_3d6_total_12", "? can’t be seen"},
		{"a changed roll", lap, "a142 a235 b345 c224 d556 a245", "? saved in this place is 3 4 6"},
		{"a changed last roll", "a142 a113", "a142 a114", "? saved in this place is 1 1 3"},
		{"a changed first roll", lap, "a143 a235 b346 c224 d556", "? saved in this place is 1 4 2"},
		{"a roll that was missed", lap, "a142 a113 a235 b346", "? not among the saved"},
		{"an old roll or a new one", lap, "a142", "? Is this a new one"},
		{"an overlap of one in mid-turn", "a113 a142", "a142 a235", "? Is this a new one"},
		{"after the bell", "e123 a111", "e123 e234", "? after the bell"},
	} {
		g := twoTables(t, plain)
		send(t, g, posts(c.saved))
		if got := send(t, g, posts(c.pasted)); !agrees(got, c.want) {
			t.Errorf("%s gave %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAPageMayStartWithTheRoundBefore(t *testing.T) {
	const first, second = "a235 b346 c224 d556 a111", "e123 e234 h345"
	for pasted, want := range map[string]string{
		first + " a345 e346": "a345 e346",
		first + " Stage_2 a345 " + second + " Stage_2 b123 e346": "? turn",
		first + " Stage_2 a345 " + second + " Stage_2 e346":      "a345 e346",
		"d556 a111 a345":        "a345",
		"a111 a345":             "a345",
		"a111 Stage_2 a123":     "a123",
		"a235":                  "a235",
		"a111":                  "? Is this a new one",
		first:                   "",
		first + " a346 Stage_2": "? before round 2 was opened",
	} {
		g := twoTables(t, plain)
		send(t, g, posts(first+" "+second))
		must(t, g.Apply(record.Entry{Fact: record.Round{Round: 2, Target: 2, Reseated: true, Tables: []record.Seats{{"a", "e", "g", "c"}, {"d", "b", "f", "h"}}}}))
		if got := send(t, g, posts(pasted)); !agrees(got, want) {
			t.Errorf("%q gave %q, want %q", pasted, got, want)
		} else if again := send(t, g, posts(pasted)); !strings.HasPrefix(want, "?") && again != "" {
			t.Errorf("%q, pasted again, gave %q", pasted, again)
		}
	}
}

func TestTheFirstRollMaySayWhoStarts(t *testing.T) {
	g := twoTables(t, plain)
	must(t, g.Apply(record.Entry{Fact: record.FirstRoll{On: true}}))
	if got := send(t, g, posts("c235 b346 a224")); got != "c235 b346 a224" {
		t.Errorf("saved %q", got)
	}
	if got := send(t, g, posts("c235 b346 a224 d556")); got != "d556" {
		t.Errorf("then saved %q", got)
	}
}

func TestADoubtIsSettledAndStopsOnlyWhatFollowsFromIt(t *testing.T) {
	text := posts("e123 a1425 a235 d346 c111")
	for want, answers := range map[string]paste.Answers{
		"e123":                     nil,
		"e123 a235":                {"2-0": {Skip: true}},
		"e123 a142 a235 b346 c111": {"2-0": {Dice: []dice.Face{1, 4, 2}}, "4-0": {Player: "b"}},
	} {
		g := twoTables(t, plain)
		p, err := plan(g, text, answers)
		must(t, err)
		if got := commit(t, g, p); got != want {
			t.Errorf("%v saved %q, want %q", answers, got, want)
		}
	}
}

func TestTheBellWaitsForAnotherTablesDoubt(t *testing.T) {
	g := twoTables(t, plain)
	p, err := plan(g, posts("a123 a111 e1234"), nil)
	must(t, err)
	if got := commit(t, g, p); got != "a123" || g.Phase() != game.Playing {
		t.Errorf("saved %q", got)
	}
}

func TestASkippedRollIsNotAskedAboutAgain(t *testing.T) {
	g := twoTables(t, plain)
	p, err := plan(g, posts("a235 c224 b346"), paste.Answers{"2-0": {Skip: true}})
	must(t, err)
	commit(t, g, p)
	page, err := paste.Read(posts("a235 c224 b346 c556"), "", paste.NamesOf(g, event.Details{}))
	must(t, err)
	p, err = page.Plan(g, p.Skipped, nil)
	must(t, err)
	must(t, p.Certain())
	if got := commit(t, g, p); got != "c556" {
		t.Errorf("saved %q", got)
	}
}

func TestHandlesStandForPlayersOrForNobody(t *testing.T) {
	g := twoTables(t, plain)
	p, err := plan(g, "xX_Quill_Xx: 2 3 5\nLurker: 1 1 1\nBea: 3 4 6", nil, event.Handle{Name: "xx quill xx", Player: "a"}, event.Handle{Name: "lurker"})
	must(t, err)
	must(t, p.Certain())
	if got := commit(t, g, p); got != "a235 b346" {
		t.Errorf("saved %q", got)
	}
}

func TestHerOwnWordForARoundIsKnown(t *testing.T) {
	g := twoTables(t, plain)
	send(t, g, posts("a235 b346 c224 d556 a111 e123 e234 h345"))
	must(t, g.Apply(record.Entry{Fact: record.Round{Round: 2, Target: 2, Reseated: true, Tables: []record.Seats{{"a", "e", "g", "c"}, {"d", "b", "f", "h"}}}}))
	who := paste.NamesOf(g, event.Details{PostStyle: poststyle.Style{Round: "heat"}})
	// Only the heading tells that the Bunco is the one that ended the round before.
	for heading, want := range map[string]paste.Status{
		"The Attic – Heat 2 is open": paste.Saved, "Table 4 – Game 1, heat 2 is open": paste.Saved,
		"Table 4 – Game 2, heat 2 is open": paste.InDoubt, "Wheat 2": paste.InDoubt,
	} {
		page, err := paste.Read("Nora: 1 1 1\n"+heading+"\nBea: heat 2, roll 1: 3 4 5", "", who)
		must(t, err)
		p, err := page.Plan(g, nil, nil)
		must(t, err)
		if got := p.Rows[0].Status; got != want || p.Rows[1].Doubt == paste.Unsure {
			t.Errorf("before %q the Bunco is %v, want %v. After it: %s", heading, got, want, p.Rows[1].Why)
		}
	}
}

func TestOneAnswerCoversAPartnersWholeTurn(t *testing.T) {
	g := twoTables(t, plain)
	text := posts("c142 c115 c235 b346 c224")
	p, err := plan(g, text, paste.Answers{"1-0": {Player: "a"}})
	must(t, err)
	if got := commit(t, g, p); got != "a142 a115 a235 b346 c224" {
		t.Errorf("saved %q", got)
	}
	if got := send(t, g, text+posts("d556")); got != "d556" {
		t.Errorf("pasted again with one more, it gave %q", got)
	}
}

// A game master comes by every few posts, and pastes the pages of ten that have something new.
func TestRandomThreadsAreSavedExactlyOnce(t *testing.T) {
	const pageLength = 10
	visits, questions := 0, 0
	for seed := range uint64(40) {
		random, g := rand.New(rand.NewPCG(seed, 0)), twoTables(t, plain)
		var thread []string
		for turn, saved := 0, 0; len(thread) < 40; saved = len(thread) {
			for range 1 + random.IntN(4) {
				d := [3]dice.Face{dice.Face(1 + random.IntN(6)), dice.Face(1 + random.IntN(6)), dice.Face(1 + random.IntN(6))}
				thread = append(thread, fmt.Sprintf("%c%d%d%d", "efgh"[turn%4], d[0], d[1], d[2]))
				if !g.Rules.Score(1, d).KeepsTurn {
					turn++
				}
			}
			// Player 1 posts for the ghost.
			text := posts(strings.ReplaceAll(strings.Join(thread[saved/pageLength*pageLength:], " "), "f", "h"))
			got, want := send(t, g, text), strings.Join(thread[saved:], " ")
			if visits++; strings.HasPrefix(got, "?") { // dice that match saved ones by chance
				questions++
				break
			}
			if got != want {
				t.Fatalf("with %v saved, pasting\n%sgave %q, want %q", thread[:saved], text, got, want)
			}
		}
	}
	// Most are a page whose one saved roll kept the turn, which could as well be the same dice again.
	if questions*20 > visits {
		t.Errorf("%d of %d visits had a question", questions, visits)
	}
}
