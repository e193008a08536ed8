package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func picking(t *testing.T, people string, kind rules.Dice) *event {
	t.Helper()
	g := signup(t, rules.Forum(), people, with(kind))
	g.do(host, game.NextRound{})
	g.wantPhase(game.PickingPhase)
	return g
}

// pickingAgain is a tallied event in which the first teams have won round 1.
func pickingAgain(t *testing.T, seating string) *event {
	t.Helper()
	g := play(t, rules.Forum(), seating, with(rules.Tallied))
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	return g
}

func TestTheFirstPickSettlesATableAndAllTablesStartTogether(t *testing.T) {
	g := picking(t, twoTables, rules.Typed)
	g.wantEntries(g.do(as("di"), game.Pick{Partner: "ann"}).Entries, "pick")
	g.refused(as("bea"), game.Pick{Partner: "ann"}, refusal.Picked)
	g.refused(host, game.Roll{Table: 1, Dice: new(faces(miss))}, refusal.NotStarted)
	g.wantEntries(g.do(as("ed"), game.Pick{Partner: "flo"}).Entries, "pick round")
	g.wantPartners("ann", "di")
	g.wantPartners("gus", "hal")
	g.refused(as("ed"), game.Pick{Partner: "gus"}, refusal.NotPicking)
}

func TestAPickIsOneOfTheOtherThreeAndNotTheLastPartner(t *testing.T) {
	g := pickingAgain(t, twoTables)
	g.wantTables("ann cy ed gus | bea di flo hal")
	g.refused(as("ann"), game.Pick{Partner: "cy"}, refusal.SamePartner)
	g.refused(as("ann"), game.Pick{Partner: "ann"}, refusal.WrongSeats)
	g.refused(as("ann"), game.Pick{Partner: "bea"}, refusal.WrongSeats)
	g.refused(as("mo"), game.Pick{Partner: "ann"}, refusal.NotYours)
	g.refused(host, game.Pick{Partner: "ann"}, refusal.NotYours)
	g.do(as("ann"), game.Pick{Partner: "gus"})
}

func TestTheHostAssignsTablesThatHaveNotPicked(t *testing.T) {
	g := picking(t, twoTables, rules.Tallied)
	g.do(as("ann"), game.Pick{Partner: "bea"})
	g.wantNoDeadline()
	g.wantEntries(g.do(host, game.NextRound{}).Entries, "round")
	g.wantPartners("ann", "bea")
	g.wantTables(twoTables)
}

func TestWithServerDicePickingEndsAfterTheTurnTime(t *testing.T) {
	g := picking(t, twoTables, rules.Rolled)
	g.after(time.Hour)
	g.do(as("ann"), game.Pick{Partner: "bea"})
	g.wantDeadlineIn(23 * time.Hour)
	g.wantEntries(g.after(23*time.Hour), "round")
	g.wantPartners("ann", "bea")
}

func TestWithCardsTheProductIsNotToldOfPicks(t *testing.T) {
	g := signup(t, rules.Forum(), oneTable, with(rules.Cards))
	g.do(host, game.NextRound{})
	g.wantPhase(game.Playing)
	g.refused(as("ann"), game.Pick{Partner: "bea"}, refusal.NotPicking)
}

func TestATableWithNobodyToPickHoldsNobodyUp(t *testing.T) {
	g := picking(t, oneTable+" bot1 bot2 bot3", rules.Rolled)
	g.wantEntries(g.do(as("ann"), game.Pick{Partner: "bea"}).Entries, "pick round")
}

func TestACorrectedWinnerMovesPeopleAndDropsPicksThatNoLongerFit(t *testing.T) {
	g := pickingAgain(t, threeTables)
	g.do(as("ann"), game.Pick{Partner: "gus"})
	g.do(as("flo"), game.Pick{Partner: "kit"})
	g.enter(g.final(3, 10, 21))
	g.wantTables("ann cy ed gus | flo hal jo lou | bea di ivy kit")
	g.want("settled", []bool{g.Picking.Tables[0].Settled, g.Picking.Tables[1].Settled}, []bool{true, false})
}

func TestReopeningATableEndsPicking(t *testing.T) {
	g := pickingAgain(t, twoTables)
	g.enter(g.sheet(2, 21, 10))
	g.wantPhase(game.Playing)
}

func TestASubstituteKeepsTheSeatsPick(t *testing.T) {
	g := pickingAgain(t, twoTables)
	g.do(as("ann"), game.Pick{Partner: "gus"})
	g.replace("gus", "mo")
	g.do(host, game.NextRound{})
	g.wantPartners("ann", "mo")
}

func TestSomeoneReplacedBeforeRoundOneNeverPlayed(t *testing.T) {
	g := picking(t, twoTables, rules.Typed)
	g.join("mo")
	g.do(host, game.Replace{Player: "ann", With: "mo"})
	g.do(host, game.NextRound{})
	g.wantTables("mo bea cy di | ed flo gus hal")
	g.want("Ann played", g.Player("ann").Played, false)
}
