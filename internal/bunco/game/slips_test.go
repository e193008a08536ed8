package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func repick(player, partner record.ID) game.Repick {
	return game.Repick{Repick: record.Repick{Player: player, Partner: partner}}
}

func retract(round int) game.Retract { return game.Retract{Retract: record.Retract{Round: round}} }

func TestAWrongPickIsPutRightUntilSomeoneThereRolls(t *testing.T) {
	for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied} {
		g := picking(t, twoTables, kind)
		g.do(as("ann"), game.Pick{Partner: "bea"})
		for _, other := range []game.Actor{as("ann"), pad(2), watcher} {
			g.refused(other, repick("ann", "di"), refusal.NotYours)
		}
		g.do(pad(1), repick("ann", "di"))
		g.wantPhase(game.PickingPhase)
		g.do(as("ed"), game.Pick{Partner: "flo"})
		g.wantPartners("ann", "di")

		starter := g.table(2).Holder()
		g.refused(host, repick("ed", "ann"), refusal.WrongSeats)
		for _, partner := range ids("gus flo hal") {
			g.do(host, repick("ed", partner))
			g.wantPartners("ed", partner)
			g.want("who starts", g.table(2).Holder(), starter)
		}
		if kind == rules.Tallied {
			g.enter(g.sheet(2, 1, 0))
		} else {
			g.rollsAt(2, miss)
		}
		g.refused(host, repick("ed", "gus"), refusal.Picked)
		if kind == rules.Typed {
			g.enter(record.Undo{Table: 2})
			g.wantPartners("ed", "hal")
		}
	}
}

func TestAPickPutRightStillChangesPartners(t *testing.T) {
	g := pickingAgain(t, oneTable)
	g.do(as("ann"), game.Pick{Partner: "bea"})
	g.refused(host, repick("ann", "cy"), refusal.SamePartner)
	g.replace("cy", "mo")
	g.refused(host, repick("mo", "ann"), refusal.SamePartner)
	g.do(host, repick("mo", "bea"))
	tallied(t, oneTable).refused(host, repick("ann", "bea"), refusal.NotPicking)
}

func TestWithCardsASkippedRoundIsTakenBack(t *testing.T) {
	g := play(t, house(t, `"bear": "bunco"`), oneTable, with(rules.Cards))
	g.refused(host, retract(1), refusal.CannotUndo)
	g.do(host, game.NextRound{Target: 2})
	g.do(host, game.NextRound{Target: 3})
	g.enter(record.Bear{Player: "bea"})
	g.refused(host, retract(2), refusal.Stale)
	g.refused(as("ann"), retract(3), refusal.NotYours)
	g.do(host, retract(3))
	g.refused(host, retract(3), refusal.Stale)
	g.want("the round and its number", []int{g.Results().Rounds, int(g.Current().Target)}, []int{2, 2})
	g.wantBear("bea")
	g.do(host, game.NextRound{Round: 3, Target: 5})
}

func TestAnOpeningIsTakenBackOnlyWhileNothingIsScored(t *testing.T) {
	g := tallied(t, oneTable)
	g.firstTeamsWin()
	g.join("mo")
	g.do(host, game.NextRound{Tables: tables("ann mo bea cy")})
	opened := g.table(1).Version
	g.enter(g.sheet(1, 1, 0))
	g.refused(host, retract(2), refusal.CannotUndo)
	g.enter(g.sheet(1, 0, 0))
	g.do(host, retract(2))
	g.wantPhase(game.Between)
	g.want("people with a card", len(g.Results().Players), 4)
	g.want("the version has grown", g.table(1).Version > opened, true)
	g.enter(g.sheet(1, 20, 10)) // round 1 can be reopened
	g.wantPhase(game.Playing)
}

func TestATypedRollCanBeUndoneOnceTheNextRoundIsTakenBack(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("412 444")
	g.do(host, game.NextRound{})
	g.do(host, retract(2))
	g.enter(record.Undo{Table: 1})
	g.wantScore(1, 0)
}

func TestACardInTheWrongRowIsCleared(t *testing.T) {
	g := play(t, rules.Hall(), oneTable, with(rules.Cards))
	g.enter(record.Card{Player: "ann", Game: 1, Totals: card{Points: 80}}, record.ClearCard{Player: "ann", Game: 1})
	_, typed := g.Card("ann", 1)
	g.want("typed", typed, false)
	g.wantCard("ann", card{})
	g.illegal(record.ClearCard{Player: "ann", Game: 3}, refusal.NoSuchRound)
}

func TestAHeldRoundWaitsForTheHost(t *testing.T) {
	g := online(t, "", oneTable)
	g.refused(host, game.Hold{Round: 1}, refusal.Stale)
	g.do(host, game.Hold{Round: 2})
	g.rolls("444")
	g.wantEntries(g.after(time.Hour), "")
	g.join("mo")
	g.do(host, game.NextRound{Tables: []record.Seats{{"ann", "cy", "bea", "di"}, {"mo"}}})
	g.want("held", g.Held, false)

	g = online(t, "", oneTable)
	g.rolls("444")
	g.do(host, game.Hold{})
	g.wantNoDeadline()
	g.do(host, game.Release{})
	g.wantEntries(g.after(6*time.Second), "round")
}

func TestAHoldOutlastsThePicks(t *testing.T) {
	g := picking(t, oneTable, rules.Rolled)
	g.do(host, game.Hold{})
	g.wantEntries(g.do(as("ann"), game.Pick{Partner: "bea"}).Entries, "pick")
	g.wantNoDeadline()
	g.wantEntries(g.do(host, game.Release{}).Entries, "release round")
	g.wantPartners("ann", "bea")
}

func TestTakingBackAnOpeningKeepsACreditInTheRoundBefore(t *testing.T) {
	g := tallied(t, oneTable)
	g.firstTeamsWin()
	g.join("mo")
	g.do(host, game.NextRound{Tables: tables("ann mo bea cy")})
	g.enter(record.Credit{Round: 1, Table: 1, Seat: 3, Player: "mo"}, record.Retract{Round: 2})
	g.wantCard("mo", card{Points: 10, Losses: 1})
}

func TestAPickIsPutRightThoughSomeoneIsLeavingAfterTheRound(t *testing.T) {
	g := picking(t, oneTable, rules.Tallied)
	g.do(as("ann"), game.Pick{Partner: "bea"})
	g.handOver("ann", "mo", game.NextRoundOn)
	g.do(host, repick("ann", "di"))
	g.want("Ann’s partner", g.table(1).Lineup().PartnerOf("ann"), record.ID("di"))
}
