package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const keepsPartners = `"head_keeps_partners": true`

func TestEachGroupMovesAsIfItWereTheRoom(t *testing.T) {
	const (
		before = "a1 a2 a3 a4 | b1 b2 b3 b4 | c1 c2 c3 c4 | d1 d2 d3 d4 | e1 e2 e3 e4" // the odd ones win
		ring   = "a2 a4 b1 b3 | b2 b4 a1 a3 | c2 c4 d1 d3 | d2 d4 c1 c3 | e1 e2 e3 e4"
	)
	for settings, after := range map[string]string{
		`"group_tables": 2, "movement": "ring-up"`:       ring,
		`"group_tables": 2, "movement": "ring-down"`:     ring,
		`"group_tables": 3, "movement": "drop"`:          "a1 a3 b1 b3 | b2 b4 c1 c3 | c2 c4 a2 a4 | d1 d3 e1 e3 | e2 e4 d2 d4",
		`"group_tables": 3, "movement": "ladder"`:        "a1 a3 b1 b3 | a2 a4 c1 c3 | b2 b4 c2 c4 | d1 d3 e1 e3 | e2 e4 d2 d4",
		`"group_tables": 3, "movement": "losers-down"`:   "a1 a3 c2 c4 | b1 b3 a2 a4 | c1 c3 b2 b4 | d1 d3 e2 e4 | e1 e3 d2 d4",
		`"group_tables": 100, "movement": "losers-down"`: "a1 a3 e2 e4 | b1 b3 a2 a4 | c1 c3 b2 b4 | d1 d3 c2 c4 | e1 e3 d2 d4",
	} {
		t.Run(settings, func(t *testing.T) {
			g := play(t, house(t, settings), before, with(rules.Tallied))
			g.firstTeamsWin()
			g.want("reseated", g.next(), false)
			g.wantTables(after)
		})
	}
}

func TestGroupsShareOneHeadTableAndOneBell(t *testing.T) {
	g := play(t, house(t, `"group_tables": 2`), threeTables)
	g.rollsAt(3, "444")
	g.wantTurn("ivy")
	g.rolls("444")
	g.wantWinners(3, "ivy kit")
}

func TestPairsStayTogetherOnlyAtEachGroupsFirstTable(t *testing.T) {
	g := play(t, house(t, keepsPartners+`, "group_tables": 2, "movement": "stay"`), threeTables, with(rules.Tallied))
	g.firstTeamsWin()
	g.replace("ann", "mo")
	g.illegal(g.round("mo cy bea di | ed gus flo hal | ivy jo kit lou"), refusal.WrongSeats)
	g.illegal(g.round("mo bea cy di | ed flo gus hal | ivy jo kit lou"), refusal.SamePartner)
	g.illegal(g.round("mo bea cy di | ed gus flo hal | ivy kit jo lou"), refusal.WrongSeats)
	g.opens("di cy bea mo | ed gus flo hal | jo ivy lou kit")
}

func TestATableThatIsAddedJoinsTheLastGroup(t *testing.T) {
	const newcomers = "mo nan ghost1 ghost2"
	g := declare(t, house(t, `"group_tables": 2, "movement": "losers-down"`), threeTables+" "+newcomers, with(rules.Tallied))
	g.opens(threeTables)
	g.firstTeamsWin()
	g.do(host, game.NextRound{Tables: tables(threeTables + " | " + newcomers)})
	g.firstTeamsWin()
	g.want("reseated", g.next(), false)
	g.wantTables("ann cy flo hal | ed gus bea di | ivy kit nan ghost2 | mo ghost1 jo lou")
}

func TestThereIsNoPickWherePairsStayTogether(t *testing.T) {
	g := signup(t, house(t, keepsPartners+`, "partners": "chosen", "seating": "signup", "movement": "ladder"`), twoTables, with(rules.Tallied))
	g.do(host, game.NextRound{})
	g.do(as("ann"), game.Pick{Partner: "cy"}) // round 1 has one
	g.do(as("ed"), game.Pick{Partner: "gus"})
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.refused(as("ann"), game.Pick{Partner: "ed"}, refusal.Picked)
	g.wantEntries(g.do(as("bea"), game.Pick{Partner: "flo"}).Entries, "pick round")
	g.wantPartners("ann", "cy")
	g.refused(host, game.Repick{Repick: record.Repick{Player: "ann", Partner: "ed"}}, refusal.Picked)
}

func TestOneTableThatKeepsPartnersHasFixedTeams(t *testing.T) {
	g := play(t, house(t, keepsPartners+`, "partners": "chosen", "rounds": 1`), oneTable)
	g.rolls("444")
	g.wantEntries(g.do(host, game.NextRound{}).Entries, "picking round")
	g.wantPartners("ann", "cy")
}

func TestSomeoneWhoStaysPutPartsTheArrivingPair(t *testing.T) {
	g := play(t, house(t, keepsPartners+`, "movement": "losers-down"`), twoTables, with(rules.Tallied))
	g.stay("bea")
	g.firstTeamsWin()
	g.want("reseated", g.next(), true)
	g.wantPartners("ann", "cy")
	g.wantPartners("bea", "hal")
}

func TestAGroupsSeatsCanBeAskedForAfterEndHasDroppedTheOnlyRound(t *testing.T) {
	g := play(t, house(t, `"group_tables": 2`), threeTables, with(rules.Tallied))
	g.stay("ann")
	g.enter(g.final(1, 21, 0), g.final(2, 5, 0), record.End{})
	seats, known := g.AssignedAt(1)
	g.want("Ann is known to be at table 1", known && seats.Of("ann") >= 0, true)
}
