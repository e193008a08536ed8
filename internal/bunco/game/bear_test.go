package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestTheLatestMarkOfItsKindTakesTheBear(t *testing.T) {
	for bear, holder := range map[string]record.ID{"bunco": "di", "triple": "bea", "wipeout": "cy", "off": ""} {
		g := play(t, house(t, `"goal": 100, "wipeout": true, "bear": "`+bear+`"`), oneTable)
		g.wantBear("")
		g.rolls("444 123   222 123   111   444")
		g.wantBear(holder)
	}
}

func TestTheBearIsWithTheLatestHolderWhoIsStillSeated(t *testing.T) {
	g := tallied(t, oneTable)
	g.enter(g.final(1, 21, 22, "ann", "bea"))
	g.do(host, game.NextRound{})
	g.replace("bea", "mo")
	g.wantBear("ann")
	g.replace("ann", "nan")
	g.wantBear("")
	g.replace("mo", "bea")
	g.wantBear("bea")
}

func TestAMarkFromAnEarlierSheetKeepsItsPlace(t *testing.T) {
	g := tallied(t, twoTables)
	g.enter(g.sheet(1, 21, 0, "ann"), g.sheet(2, 21, 0, "ed"), g.sheet(1, 25, 0, "ann"))
	g.wantBear("ed")
	g.enter(g.sheet(1, 46, 0, "ann", "ann"))
	g.wantBear("ann")
	g.enter(g.sheet(1, 25, 0, "ann")) // the earlier of the two is kept
	g.wantBear("ed")
	g.enter(g.sheet(1, 46, 21, "cy", "bea", "ann"))
	g.wantBear("bea")
}

func TestALaterRoundOutranksALaterCorrection(t *testing.T) {
	g := tallied(t, oneTable)
	forgotten := g.final(1, 21, 10, "cy")
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.enter(record.Bear{Player: "di"}, forgotten)
	g.wantBear("di")
	g.enter(record.End{}) // drops round 2, and its hand-over
	g.wantBear("cy")
}

func TestTheHostHandsTheBearOnlyToASeatedPerson(t *testing.T) {
	g := tallied(t, "ann bea cy ghost1")
	g.enter(player("mo"))
	g.illegal(record.Bear{Player: "mo"}, refusal.NotSeated)
	g.illegal(record.Bear{Player: "ghost1"}, refusal.NoBear)

	play(t, rules.Hall(), oneTable, with(rules.Cards)).illegal(record.Bear{Player: "ann"}, refusal.NoBear)
}
