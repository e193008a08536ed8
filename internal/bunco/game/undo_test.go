package game_test

import (
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

var undo = record.Undo{Table: 1}

func TestUndoTakesBackOneTablesRollsLatestFirst(t *testing.T) {
	g := play(t, rules.Hall(), twoTables)
	g.rolls("412 222 123")
	g.rollsAt(2, "441")
	g.enter(undo)
	g.wantTurn("ann")
	g.enter(undo)
	g.wantScore(1, 0)
	g.wantCard("ann", card{})
	g.enter(undo)
	g.illegal(undo, refusal.CannotUndo)
	g.wantScoreAt(2, 2, 0)
}

func TestUndoingAWinUnringsTheBellAndReturnsTheBear(t *testing.T) {
	g := play(t, house(t, `"bear": "bunco"`), twoTables)
	g.rollsAt(2, "444")
	g.rolls("444")
	g.wantPhase(game.Between)
	g.enter(undo)
	g.wantTurn("ann")
	g.wantTurn("ed")
	g.wantBear("ed")
	g.wantCard("gus", card{})
}

func TestUndoIsRefusedIfLaterPlayDependsOnTheRoll(t *testing.T) {
	g := play(t, rules.Hall(), twoTables)
	g.rollsAt(2, "412 123 412")
	g.rolls("444")
	g.rollsAt(2, miss) // Gus has the dice only because the bell ended Flo's turn
	g.illegal(undo, refusal.CannotUndo)
	g.enter(record.Undo{Table: 2}, undo)
	g.wantTurn("flo")
}

func TestUndoTakesBackATiebreakButNotTheHostsBell(t *testing.T) {
	g := play(t, rules.Forum(), oneTable)
	g.rolls(miss)
	g.bell()
	g.enter(record.Tiebreak{Table: 1, Dice: [2]dice.Face{1, 6}}, undo, undo)
	g.want("stage", g.table(1).Stage, game.BreakingTie)
}

func TestUndoKeepsASubstitution(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("444")
	g.replace("ann", "mo")
	g.enter(undo)
	g.wantTurn("mo")
}

func TestUndoStaysWithinTheCurrentRound(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("444")
	g.do(host, game.NextRound{})
	g.illegal(undo, refusal.CannotUndo)
}

func TestUndoUnfinishesAnEventUntilThereIsARolloff(t *testing.T) {
	g := play(t, house(t, `"games": 1, "rounds": 1`), oneTable)
	g.rolls("444")
	g.wantPhase(game.Finished)
	g.enter(undo)
	g.wantPhase(game.Playing)
	g.wantAwards("")
	g.rolls("444")
	g.enter(record.Rolloff{For: rules.MostPoints, Order: ids("cy ann")})
	g.illegal(undo, refusal.CannotUndo)
}
