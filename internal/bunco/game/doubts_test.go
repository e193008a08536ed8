package game_test

import (
	"strings"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/sim"
)

func wantDoubt(t *testing.T, about any, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("%+v: got %q, want %q", about, got, want)
	}
}

func TestAScoreThatCannotBeRightIsDoubtedButTaken(t *testing.T) {
	for _, c := range []struct {
		settings        string
		table, us, them int
		buncos, want    string
	}{
		{"", 1, 21, 20, "", ""},
		{"", 1, 20, 3, "", "Neither team reached 21"},
		{"", 1, 22, 21, "", "Both teams"},
		{"", 1, 41, 0, "ann", ""},
		{"", 1, 42, 0, "", "no team can get to 42"},
		{"", 2, 2, 1, "", ""},
		{"", 2, 84, 60, "", ""},
		{"", 2, 85, 60, "", "huge"},
		{"", 2, 105, 60, "ed", ""},
		{"", 2, 106, 60, "ed", "huge"},
		{"", 2, 30, 20, "ed", ""},
		{"", 2, 30, 20, "flo", "at least 21, not 20"},
		{"", 2, 30, 20, "ed gus", "at least 42, not 30"},
		{`"wipeout": true`, 2, 30, 0, "flo", ""},
		{`"cap_at_goal": true`, 1, 22, 0, "", "exactly 21"},
		{`"cap_at_goal": true, "bunco_points": 25`, 1, 21, 0, "ann", ""},
		{`"round_time": "3m"`, 1, 5, 3, "", ""},
		{`"round_ends": "any-table"`, 1, 5, 3, "", ""},
		{`"round_ends": "each-table"`, 2, 5, 3, "", "Neither team"},
		{`"bunco_rings_bell": true`, 1, 5, 3, "", ""},
		{`"everyone_rolls": true`, 1, 5, 3, "", "Neither team"},
		{`"everyone_rolls": true, "wipeout": true`, 1, 0, 3, "", ""},
		{`"everyone_rolls": true, "cap_at_goal": true`, 1, 43, 22, "ann bea", ""},
		{`"pair_points": 30`, 1, 50, 0, "", ""},
		{`"low_triple_points": 30`, 1, 51, 0, "", "no team can get to 51"},
		{`"bunco_rings_bell": true, "round_ends": "each-table"`, 2, 5, 3, "", ""},
		{`"bunco_rings_bell": true, "round_ends": "timer"`, 2, 150, 130, "", ""},
		{`"bunco_rings_bell": true, "round_ends": "timer"`, 2, 1500, 130, "", "huge"},
	} {
		g := play(t, house(t, c.settings), twoTables, with(rules.Tallied))
		sheet := g.final(c.table, c.us, c.them, ids(c.buncos)...)
		wantDoubt(t, c, g.SheetDoubt(sheet), c.want)
		g.enter(sheet)
	}
}

func TestABuncoIsDoubtedAfterItsRollerHasGoneHome(t *testing.T) {
	g := tallied(t, oneTable)
	g.firstTeamsWin()
	g.replace("bea", "mo")
	wantDoubt(t, "Bea’s Bunco", g.SheetDoubt(g.final(1, 21, 10, "bea")), "at least 21, not 10")
}

func TestACardThatCannotBeRightIsDoubted(t *testing.T) {
	for _, c := range []struct {
		rules rules.Rules
		card  card
		want  string
	}{
		{rules.Hall(), card{Points: 504, Wins: 4, Losses: 6, Buncos: 3}, ""},
		{rules.Hall(), card{Points: 505}, "huge"},
		{rules.Hall(), card{Wins: 5, Losses: 6}, "11 wins and losses"},
		{rules.Hall(), card{Points: 41, Buncos: 2}, "at least 42"},
		{rules.Hall(), card{Buncos: 1}, "at least 21"},
		{rules.Classic(), card{Buncos: 1}, ""}, // no prize is for points
	} {
		wantDoubt(t, c.card, play(t, c.rules, oneTable, with(rules.Cards)).CardDoubt(record.Card{Game: 1, Totals: c.card}), c.want)
	}
}

func TestScoresThatWereReallyRolledAreHardlyEverDoubted(t *testing.T) {
	for _, settings := range []string{
		`"everyone_rolls": true, "cap_at_goal": true, "wipeout": true, "goal": 7`,
		`"bunco_rings_bell": true, "after_bell": "finish-turn", "round_ends": "each-table"`,
		`"bunco_rings_bell": true, "round_ends": "timer"`,
		`"pair_points": 25, "low_triple_points": 30`,
		`"pair_points": 25, "round_ends": "timer", "round_time": "3m"`,
	} {
		r := house(t, settings)
		r.Games, r.Rounds = 5, 20
		if r.RoundTime > 0 {
			r.RoundTime /= 2 // the simulator rolls twice as fast as a table with real dice
		}
		played, err := sim.Play(r, 8, dice.Seed{}, func(record.Entry) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		played.Rules.RoundTime = house(t, settings).RoundTime
		var doubts []string
		for _, round := range played.Rounds {
			for _, table := range round.Tables {
				if doubt := played.SheetDoubt(round.Sheet(table)); doubt != "" {
					doubts = append(doubts, doubt)
				}
			}
		}
		if len(doubts) > 4 {
			t.Errorf("%s: %d of 200 sheets are doubted: %q", settings, len(doubts), doubts)
		}
	}
}
