package paste_test

import (
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/format/paste"
)

const (
	roundOne = "a235 b346 c224 d556 a111"
	opening  = "High_Table_–_Stage_2_is_open:_we_want_twos"
)

// roundTwo is for 2s, and the first roll at each table will say who starts.
func roundTwo(t *testing.T) *game.State {
	t.Helper()
	g := twoTables(t, plain)
	send(t, g, posts(roundOne+" e123 e234 h345"))
	must(t, g.Apply(record.Entry{Fact: record.Round{Round: 2, Target: 2, Reseated: true, Tables: []record.Seats{{"a", "e", "g", "c"}, {"d", "b", "f", "h"}}}}))
	must(t, g.Apply(record.Entry{Fact: record.FirstRoll{On: true}}))
	return g
}

func TestRollsAfterTheBellDoNotCountInTheNextRound(t *testing.T) {
	for _, c := range []struct{ name, pasted, want string }{
		{"no heading", roundOne + " b123 b456", "? Was it rolled for round 2"},
		{"a page that starts with them", "b222 " + opening + " e345", "? This was posted before round 2"},
		{"under her last call", "High_Table_–_Stage_1:_we_want_ones b123 b456", "? This and 1 more roll were posted before"},
		{"with a typo", "b2227 " + opening, "? posted before round 2"},
		{"after the opening", roundOne + " " + opening + " a345", "a345"},
		{"after an opening in her own words", "High_Table_–_Stage_1:_we_want_ones Stage_2,_go! a345", "a345"},
		{"above a later call", "a345 High_Table_–_Stage_2:_we_want_twos e346", "a345 e346"},
		{"under talk of the last round", "Stage_1_was_fun a345", "a345"},
		{"from another table", roundOne + " e345", "e345"},
	} {
		if got := send(t, roundTwo(t), posts(c.pasted)); !agrees(got, c.want) {
			t.Errorf("%s gave %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOneAnswerSettlesARunOfLateRolls(t *testing.T) {
	text := posts(roundOne + " b123 b456 d345 " + opening + " e345")
	for want, answer := range map[string]paste.Answer{"e345": {Skip: true}, "b123 b456 d345 e345": {Count: true}} {
		g := roundTwo(t)
		p, err := plan(g, text, nil)
		must(t, err)
		doubts := p.With(paste.InDoubt)
		if len(doubts) != 1 {
			t.Fatalf("there are %d questions", len(doubts))
		}
		p, err = plan(g, text, paste.Answers{doubts[0].Key: answer})
		must(t, err)
		must(t, p.Certain())
		if got := commit(t, g, p); got != want {
			t.Errorf("%+v saved %q, want %q", answer, got, want)
		}
		again, err := read(t, g, text).Plan(g, p.Skipped, nil)
		must(t, err)
		if err := again.Certain(); err != nil || len(again.New) > 0 {
			t.Errorf("after %+v the same page has %d new rolls: %v", answer, len(again.New), err)
		}
	}
}

func TestAMissingTurnIsGivenInPlace(t *testing.T) {
	g, text, answers := twoTables(t, plain), posts("a235 c224 d556"), paste.Answers{}
	for _, faces := range [][]dice.Face{{1, 4, 2}, {3, 4, 6}} {
		p, err := plan(g, text, answers)
		must(t, err)
		doubts := p.With(paste.InDoubt)
		if len(doubts) != 1 || len(doubts[0].Gaps) != 1 {
			t.Fatalf("before %v the doubts are %+v", faces, doubts)
		}
		answers[doubts[0].Gaps[0].Key] = paste.Answer{Dice: faces}
	}
	p, err := plan(g, text, answers)
	must(t, err)
	if got := commit(t, g, p); got != "a235 b142 b346 c224 d556" {
		t.Errorf("saved %q", got)
	}
	if got := send(t, g, text+posts("a245")); got != "a245" {
		t.Errorf("pasted again with one more, it gave %q", got)
	}
}
