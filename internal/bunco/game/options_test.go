package game_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestAWinningSheetCanRingTheBell(t *testing.T) {
	for name, c := range map[string]struct {
		settings          string
		before            func(*event)
		table             int
		points            int
		unfinished, quiet bool
		want              string
	}{
		"the head table wins":        {table: 1, points: 21, want: "sheet bell"},
		"any table may":              {settings: `"round_ends": "any-table"`, table: 2, points: 21, want: "sheet bell"},
		"not asked to":               {table: 1, points: 21, quiet: true, want: "sheet"},
		"not final":                  {table: 1, points: 21, unfinished: true, want: "sheet"},
		"short of the goal":          {table: 1, points: 20, want: "sheet"},
		"a table that does not race": {table: 2, points: 21, want: "sheet"},
		"each table races alone":     {settings: `"round_ends": "each-table"`, table: 1, points: 21, want: "sheet"},
		"already rung":               {before: (*event).bell, table: 1, points: 21, want: "sheet"},
		"the others have finished":   {before: func(g *event) { g.enter(g.final(2, 9, 3)) }, table: 1, points: 21, want: "sheet"},
	} {
		t.Run(name, func(t *testing.T) {
			g := play(t, house(t, c.settings), twoTables, with(rules.Tallied))
			if c.before != nil {
				c.before(g)
			}
			sheet := g.sheet(c.table, c.points, 3)
			sheet.Final = !c.unfinished
			entries := g.do(game.Actor{Table: c.table}, game.Sheet{Sheet: sheet, Ring: !c.quiet}).Entries
			g.wantEntries(entries, c.want)
			if len(entries) == 2 {
				g.want("the bell", entries[1].Fact, record.Bell{Pad: c.table})
			}
		})
	}
}

func TestCorrectingAnEarlierRoundRingsNoBell(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	correction := g.final(1, 21, 12)
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.wantEntries(g.do(host, game.Sheet{Sheet: correction, Ring: true}).Entries, "sheet")
}

func TestARolloffByChanceIsShuffledFromTheSeed(t *testing.T) {
	tied := ids(twoTables)
	draw := func(n int64, chance bool) []record.ID {
		g := play(t, rules.Classic(), twoTables, with(rules.Cards), seed(n))
		g.do(host, game.End{})
		action := game.Rolloff{Rolloff: record.Rolloff{For: rules.MostWins, Order: tied}, Chance: chance}
		g.refused(as("ann"), action, refusal.NotYours)
		rolloff, _ := g.do(host, action).Entries[0].Fact.(record.Rolloff)
		g.want("the sender's list", tied, ids(twoTables))
		g.want("the people", slices.Sorted(slices.Values(rolloff.Order)), tied)
		return rolloff.Order
	}
	if got := draw(1, false); !slices.Equal(got, tied) {
		t.Errorf("without chance the order is %v", got)
	}
	if first, same, other := draw(1, true), draw(1, true), draw(2, true); !slices.Equal(first, same) || slices.Equal(first, other) || slices.Equal(first, tied) {
		t.Errorf("one seed gave %v and %v, and another %v", first, same, other)
	}
}

func TestSeatsDraftedBeforeACorrectionAreStale(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	g.firstTeamsWin()
	next := game.NextRound{Tables: tables(twoTables), Drafted: g.Length}
	g.enter(g.final(2, 10, 21))
	g.refused(host, next, refusal.Stale)
	next.Drafted = g.table(2).Version
	g.do(host, next)
	g.wantTables(twoTables)
}

func TestADraftOutlastsWhatChangesNoTable(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	g.firstTeamsWin()
	next := game.NextRound{Drafted: g.Length}
	g.enter(record.Prizes{Prizes: rules.Hall().Prizes})
	g.do(host, next)
	g.want("the round", g.Current().Number, 2)
}
