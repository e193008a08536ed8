package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func pad(table int) game.Actor { return game.Actor{Table: table} }

func TestAPadScoresItsOwnTableInTheCurrentRoundWhoeverSitsThere(t *testing.T) {
	g := tallied(t, twoTables)
	first := game.Sheet{Sheet: g.final(2, 5, 9)}
	g.refused(pad(1), first, refusal.NotYours)
	g.refused(pad(3), game.Sheet{Sheet: g.sheet(3, 1, 0)}, refusal.NoSuchTable)
	g.refused(pad(1), game.Swap{Swap: swap(1, "ed", "flo")}, refusal.NotYours)
	g.refused(pad(1), game.Swap{Swap: swap(1, "ann", "ed")}, refusal.NotYours)
	g.do(pad(1), game.Swap{Swap: swap(1, "ann", "bea")})
	g.do(pad(1), game.Sheet{Sheet: g.final(1, 21, 0)})
	g.do(pad(2), first)
	g.refused(pad(1), game.NextRound{}, refusal.NotYours)

	g.do(host, game.NextRound{})
	g.refused(pad(2), first, refusal.NotYours)
	g.refused(pad(1), game.Swap{Swap: swap(1, "ann", "bea")}, refusal.NotYours)
	g.do(pad(2), game.Sheet{Sheet: g.sheet(2, 1, 0)})
	g.wantScoreAt(2, 1, 0)
}

func TestARacingTableRingsTheBellOnce(t *testing.T) {
	for _, by := range []game.Actor{pad(1), as("ann"), host} {
		g := tallied(t, twoTables)
		ring := game.Ring{Round: 1, Table: 1}
		for _, other := range []game.Actor{watcher, pad(2), as("ed")} {
			g.refused(other, ring, refusal.NotYours)
		}
		g.refused(pad(2), game.Ring{Round: 1, Table: 2}, refusal.NotYours)
		g.wantEntries(g.do(by, ring).Entries, "bell")
		g.refused(by, ring, refusal.BellRung)
	}
}

func TestWhichTablesMayRing(t *testing.T) {
	ring := game.Ring{Round: 1, Table: 2}
	g := play(t, house(t, `"round_ends": "any-table"`), twoTables, with(rules.Tallied))
	g.wantEntries(g.do(pad(2), ring).Entries, "bell")
	play(t, house(t, `"round_ends": "each-table"`), twoTables, with(rules.Tallied)).refused(pad(2), ring, refusal.NotYours)
	play(t, house(t, `"round_ends": "any-table"`), twoTables).refused(as("ed"), ring, refusal.WrongDice)
}

func TestABellMeantForTheLastRoundDoesNotEndThisOne(t *testing.T) {
	g := tallied(t, oneTable)
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.refused(pad(1), game.Ring{Round: 1, Table: 1}, refusal.Stale)
	g.refused(host, game.Bell{Round: 1}, refusal.Stale)
	g.wantEntries(g.do(host, game.Bell{Round: 2}).Entries, "bell")
}

func TestTheHostOrTheTablesPadPicksForSomeone(t *testing.T) {
	for _, by := range []game.Actor{host, pad(1), as("ann")} {
		g := picking(t, twoTables, rules.Tallied)
		pick := game.Pick{Player: "ann", Partner: "bea"}
		for _, other := range []game.Actor{watcher, pad(2), as("cy")} {
			g.refused(other, pick, refusal.NotYours)
		}
		g.refused(pad(1), game.Pick{Partner: "bea"}, refusal.NotYours)
		g.do(by, pick)
		g.do(host, game.NextRound{})
		g.wantPartners("ann", "bea")
	}
}

func TestUndoGoesBackThroughEachChangeToTheSheet(t *testing.T) {
	g := tallied(t, oneTable)
	blank, one, bunco := g.sheet(1, 0, 0), g.sheet(1, 1, 0), g.sheet(1, 22, 0, "ann")
	g.enter(one, one, bunco, g.final(1, 22, 0, "ann"))
	g.want("earlier", g.table(1).Earlier, []record.Sheet{blank, one, bunco})
	g.enter(bunco, one)
	g.want("earlier", g.table(1).Earlier, []record.Sheet{blank})
	g.wantBear("")
}

func TestUndoKeepsTheLastFortyAndOnlyForTheCurrentRound(t *testing.T) {
	g := tallied(t, oneTable)
	for points := range 50 {
		g.enter(g.sheet(1, points+1, 0))
	}
	earlier := g.table(1).Earlier
	g.want("kept", len(earlier), 40)
	g.want("oldest and newest", [2]int{earlier[0].Points[0], earlier[39].Points[0]}, [2]int{10, 49})

	correction := g.final(1, 3, 21)
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.enter(correction)
	g.want("kept", len(g.Rounds[0].Table(1).Earlier)+len(g.table(1).Earlier), 0)
}

func TestOneUndoOnlyReopensAScoreFromPaper(t *testing.T) {
	g := tallied(t, oneTable)
	g.enter(g.sheet(1, 3, 1), g.final(1, 21, 4))
	g.want("earlier", g.table(1).Earlier, []record.Sheet{g.sheet(1, 0, 0), g.sheet(1, 3, 1), g.sheet(1, 21, 4)})
	g.want("cleared", g.Current().Cleared(g.table(1)), g.sheet(1, 3, 1))
}
