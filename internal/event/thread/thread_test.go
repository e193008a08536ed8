package thread_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/thread"
)

func TestAnUndoStrikesOutOnlyTheRollThatItTookBack(t *testing.T) {
	g := game.New(record.Event{})
	threads := thread.Follow(g)
	facts := []record.Fact{record.Event{Format: record.Format, Dice: rules.Typed, Rules: rules.Forum()}}
	for _, id := range []record.ID{"a", "b", "c", "d"} {
		facts = append(facts, record.Player{ID: id, Name: string(id)})
	}
	for _, f := range append(facts,
		record.Round{Round: 1, Target: 1, Tables: []record.Seats{{"a", "b", "c", "d"}}},
		record.Roll{Table: 1, Player: "a", Dice: [3]dice.Face{1, 2, 3}},
		record.Roll{Table: 1, Player: "a", Dice: [3]dice.Face{4, 5, 6}},
		record.Undo{Table: 1},
		record.Roll{Table: 1, Player: "a", Dice: [3]dice.Face{1, 1, 1}},
		// This round has a tie-break to take back, and no rolls.
		record.Round{Round: 2, Target: 2, Tables: []record.Seats{{"a", "c", "b", "d"}}},
		record.Bell{},
		record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}},
		record.Undo{Table: 1},
	) {
		if err := g.Apply(record.Entry{Fact: f}); err != nil {
			t.Fatal(err)
		}
	}
	var got []bool
	for _, p := range threads.Of(1) {
		if p.Roll != nil {
			got = append(got, p.Roll.TakenBack)
		}
	}
	if want := []bool{false, true, false}; !slices.Equal(got, want) {
		t.Errorf("taken back: got %v, want %v", got, want)
	}
}

func TestATableIsToldWhereToGoOnlyOnceThatIsCertain(t *testing.T) {
	g := game.New(record.Event{})
	threads := thread.Follow(g)
	house := rules.Hall()
	house.Tie = rules.HighDie
	facts := []record.Fact{record.Event{Format: record.Format, Dice: rules.Typed, Rules: house}}
	for _, id := range "abcdefgh" {
		facts = append(facts, record.Player{ID: record.ID(id), Name: string(id)})
	}
	for _, f := range append(facts,
		record.Round{Round: 1, Target: 1, Tables: []record.Seats{{"a", "b", "c", "d"}, {"e", "f", "g", "h"}}},
		record.Stay{Player: "a", On: true},
		record.Bell{},
		record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}},
		record.Tiebreak{Table: 2, Dice: [2]dice.Face{6, 1}},
	) {
		if err := g.Apply(record.Entry{Fact: f}); err != nil {
			t.Fatal(err)
		}
	}
	posts := threads.Of(1)
	got := []string{posts[len(posts)-2].Notice, posts[len(posts)-1].Notice}
	want := []string{
		"a and c won, on the tie-break. a stays. b waits for another table’s score. c moves to table 2. d waits for another table’s score.",
		"For round 2: a stays. b stays. c moves to table 2. d stays.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
