package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const (
	everyoneRolls = `"everyone_rolls": true`
	buncoRings    = `"bunco_rings_bell": true`
	fourGhosts    = "ghost1 ghost2 ghost3 ghost4"
)

func (g *event) wantOwed(table int, people string) {
	g.t.Helper()
	g.want("owed", append([]record.ID(nil), g.Owed(g.table(table))...), ids(people))
}

func (g *event) wantBell(rung bool) {
	g.t.Helper()
	g.want("the bell has rung", g.Current().Bell != 0, rung)
}

func TestTheWinnerOfARaceCanBeOvertakenInTheOwedTurns(t *testing.T) {
	g := play(t, house(t, everyoneRolls+`, "cap_at_goal": true`), oneTable)
	g.rolls("412 444")
	g.wantScore(21, 0)
	g.wantBell(true)
	g.wantOwed(1, "bea cy di")
	g.rolls("444 441 " + miss + " 412 " + miss) // neither the goal nor the cap stops Bea
	g.wantOwed(1, "di")
	g.rolls(miss)
	g.wantWinners(1, "bea di")
	g.wantCard("bea", card{Points: 23, Wins: 1, Buncos: 1})
	g.wantCard("ann", card{Points: 22, Losses: 1, Buncos: 1})
}

func TestNoTurnIsOwedOnceTheFourthHasBegun(t *testing.T) {
	g := play(t, house(t, everyoneRolls), twoTables)
	g.rollsAt(2, "123 123 123 412")
	g.rolls("123 123 123 444")
	g.wantWinners(1, "bea di")
	g.wantWinners(2, "flo hal")
}

func TestOwedTurnsFollowTheTurnThatTheBellFinds(t *testing.T) {
	for afterBell, holder := range map[string]record.ID{"stop": "bea", "finish-turn": "ann"} {
		g := play(t, house(t, everyoneRolls+`, "after_bell": "`+afterBell+`"`), twoTables)
		g.rolls("412")
		g.bell()
		g.wantTurn(holder)
		g.wantOwed(1, "bea cy di")
		g.wantOwed(2, "ed flo gus hal")
	}
}

func TestATieComesAfterTheOwedTurns(t *testing.T) {
	level := func(tie string) *event {
		g := play(t, house(t, everyoneRolls+`, "round_ends": "timer", "round_time": "3m", "tie": "`+tie+`"`), oneTable)
		g.wantEntries(g.after(3*time.Minute), "bell")
		g.illegal(record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}}, refusal.NoTie)
		g.rolls("412 123 412 123 123 123")
		g.want("stage", g.table(1).Stage, game.BreakingTie)
		return g
	}
	g := level("lap")
	g.rolls("412 123 123 123")
	g.wantTurn("di")
	g.rolls(miss)
	g.wantWinners(1, "ann cy")

	g = level("sudden-death")
	g.rolls("123 412")
	g.wantWinners(1, "bea di")

	g = level("high-die")
	g.illegal(g.roll(1, miss), refusal.TableDone)
	g.enter(record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}})
	g.wantWinners(1, "ann cy")
}

func TestOwedTurnsAndTheirTieRingNoBellAndHearNone(t *testing.T) {
	g := play(t, house(t, everyoneRolls+", "+buncoRings+`, "round_ends": "each-table", "goal": 2, "bunco_points": 2`), threeTables)
	g.rolls("441 444 123 123 123") // level after the owed turns
	g.rolls("444")
	g.wantBell(false)
	g.rollsAt(2, "441 412")
	g.rollsAt(3, "444")
	g.wantBell(true)
	g.wantTurn("ann")
	g.wantTurn("flo")
}

func TestASubstituteInheritsASeatsTurn(t *testing.T) {
	g := play(t, house(t, everyoneRolls), oneTable)
	g.rolls("123 444")
	g.replace("ann", "mo")
	g.replace("di", "nan")
	g.wantOwed(1, "cy nan")
}

func TestOwedTurnsWaitForTheOrderToBeKnown(t *testing.T) {
	g := declare(t, house(t, everyoneRolls), oneTable)
	g.enter(record.FirstRoll{On: true})
	g.opens(oneTable)
	g.do(host, typed("cy", "444"))
	g.refused(host, typed("ann", miss), refusal.NotYourTurn)
	g.do(host, typed("bea", miss))
	g.wantOwed(1, "ann di")
	g.rolls("123 123")
	g.wantWinners(1, "cy ann")
}

func TestABuncoRingsTheBellHoweverTheRoundEnds(t *testing.T) {
	for _, ends := range []string{"head-table", "any-table", "each-table", "timer"} {
		g := play(t, house(t, buncoRings+`, "bunco_points": 1, "round_ends": "`+ends+`"`), oneTable+" | ed ghost1 ghost2 ghost3")
		g.rolls("412")
		g.rollsAt(2, "441 123 444") // on nobody's card
		g.wantWinners(1, "ann cy")
		g.wantWinners(2, "ed ghost2")
	}
}

func TestABuncosRollerFinishesTheTurnUnlessItWonARace(t *testing.T) {
	r := house(t, buncoRings+`, "after_bell": "finish-turn"`)
	g := play(t, r, twoTables)
	g.rolls("412")
	g.rollsAt(2, "444 444")
	g.wantTurn("ed")
	g.rolls("444") // too late to win the race
	g.wantTurn("ann")

	g = play(t, r, twoTables)
	g.rolls("444")
	g.wantWinners(1, "ann cy")
}

func TestUndoingABuncoUnringsItsBell(t *testing.T) {
	g := play(t, house(t, buncoRings+", "+everyoneRolls), twoTables)
	g.rolls("412")
	g.rollsAt(2, "444")
	g.rolls(miss) // Bea has the dice only because the bell ended Ann's turn
	g.illegal(record.Undo{Table: 2}, refusal.CannotUndo)
	g.enter(undo, record.Undo{Table: 2})
	g.wantBell(false)
	g.wantTurn("ann")
	g.wantTurn("ed")
	g.wantOwed(1, "")
}

func TestUndoingABuncoLetsALaterOneRing(t *testing.T) {
	g := play(t, house(t, buncoRings+", "+everyoneRolls), threeTables)
	g.rollsAt(2, "444")
	g.rollsAt(3, "444")
	g.wantTurn("ivy") // in an owed turn
	g.enter(record.Undo{Table: 2})
	g.wantBell(true)
	g.wantTurn("jo")
}

func TestFourGhostsWaitForABuncoAndThenTakeTheirOwedTurns(t *testing.T) {
	g := play(t, house(t, buncoRings+", "+everyoneRolls), fourGhosts+" | "+oneTable, with(rules.Rolled))
	g.do(as("ann"), game.Roll{Table: 2})
	g.want("the ghosts' rolls", g.table(1).Rolls, 0)
	g.do(host, game.Bell{})
	g.want("the ghosts are done, after four turns", g.table(1).Done() && g.table(1).Turns >= 4, true)
}

func TestAPadRingsForABuncoAndTakesItBack(t *testing.T) {
	g := play(t, house(t, buncoRings), twoTables, with(rules.Tallied))
	g.enter(g.sheet(2, 22, 0, "ed"))
	g.do(pad(2), game.Ring{Round: 1, Table: 2})
	g.enter(g.sheet(2, 23, 0, "ed"))
	g.wantBell(true)
	g.enter(g.sheet(2, 1, 0))
	g.wantBell(false)
	g.wantEntries(g.do(pad(2), game.Sheet{Sheet: g.final(2, 22, 0, "ed"), Ring: true}).Entries, "sheet bell")
}
