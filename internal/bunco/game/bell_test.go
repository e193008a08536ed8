package game_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestTheHeadTableRingsTheBellAndOthersHaveNoCeiling(t *testing.T) {
	g := play(t, rules.Hall(), twoTables)
	g.rollsAt(2, "444 444 412")
	g.wantTurn("ed")
	g.rolls("412 444")
	g.wantWinners(1, "ann cy")
	g.wantWinners(2, "ed gus")
	g.wantCard("cy", card{Points: 22, Wins: 1})
	g.wantCard("gus", card{Points: 43, Wins: 1})
	g.wantCard("flo", card{Losses: 1})
	g.wantPhase(game.Between)
}

func TestAnyTableMayRingTheBell(t *testing.T) {
	g := play(t, house(t, `"round_ends": "any-table"`), twoTables)
	g.rolls("123 412")
	g.rollsAt(2, "444")
	g.wantWinners(1, "bea di")
	g.wantWinners(2, "ed gus")
}

func TestEachTableRacesAlone(t *testing.T) {
	g := play(t, house(t, `"round_ends": "each-table"`), twoTables)
	g.rollsAt(2, "412")
	g.rolls("444")
	g.wantTurn("ed")
	g.rollsAt(2, "123 444")
	g.wantWinners(2, "flo hal")
	g.illegal(record.Bell{}, refusal.TableDone)
}

func TestUnderATimerNobodyRaces(t *testing.T) {
	g := play(t, house(t, `"round_ends": "timer", "round_time": "3m"`), oneTable)
	g.rolls("444 444")
	g.wantDeadlineIn(3 * time.Minute)
	g.wantEntries(g.after(3*time.Minute), "bell")
	g.wantCard("ann", card{Points: 42, Wins: 1, Buncos: 2})
}

func TestTheTimerIsOnlyASignalWithRealDiceAndRingsOnce(t *testing.T) {
	for _, kind := range []rules.Dice{rules.Tallied, rules.Cards} {
		g := play(t, house(t, `"round_time": "3m"`), oneTable, with(kind))
		g.wantEntries(g.after(time.Hour), "bell")
		g.wantPhase(game.Playing)
		g.bell()
		g.bell()
		g.enter(record.End{})
		g.illegal(record.Bell{}, refusal.Finished)
	}
}

func TestTheBellRingsOnceARound(t *testing.T) {
	g := play(t, house(t, `"round_time": "3m"`), twoTables)
	g.rolls("444") // table 2 is level, and plays on
	g.illegal(record.Bell{}, refusal.BellRung)
	g.wantNoDeadline()
}

func TestTheCapCutsOnlyARacesWinningScore(t *testing.T) {
	g := play(t, rules.Forum(), twoTables)
	g.rollsAt(2, "112 111")
	g.rolls("112 111")
	g.wantScoreAt(1, 21, 0)
	g.wantScoreAt(2, 23, 0)
}

func TestUnderFinishTurnOnlyARollerWhoKeptTheDiceRollsOn(t *testing.T) {
	g := play(t, house(t, `"after_bell": "finish-turn"`), threeTables)
	g.rollsAt(2, "441 123 412") // Flo has kept the dice
	g.rollsAt(3, "412 123")     // Jo has not rolled
	g.rolls("444")
	g.wantWinners(1, "ann cy")
	g.wantWinners(3, "ivy kit")
	g.wantTurn("flo")
	g.rollsAt(2, "441 123")
	g.wantWinners(2, "flo hal")
}

func TestAfterTheBellTheGoalAndTheCapMeanNothing(t *testing.T) {
	g := play(t, house(t, `"after_bell": "finish-turn", "cap_at_goal": true`), oneTable)
	g.rolls("412")
	g.bell()
	g.rolls("444 412")
	g.wantTurn("ann")
	g.rolls(miss)
	g.wantCard("cy", card{Points: 23, Wins: 1})
}

func TestALevelTablePlaysLapsOfFourWholeTurns(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("412 123 412") // 1–1, and the bell ends Bea's turn
	g.bell()
	g.wantTurn("cy")
	g.rolls("412 123   412 123   123   123")
	g.wantTurn("cy")
	g.rolls("222 123   123   123")
	g.wantTurn("bea")
	g.rolls(miss)
	g.wantCard("cy", card{Points: 8, Wins: 1, Triples: 1})
}

func TestATieStartsWithWhoeverHasNotYetRolled(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls(miss)
	g.bell() // 0–0
	g.wantTurn("bea")
}

func TestAFinishedTurnCanLeaveATie(t *testing.T) {
	g := play(t, house(t, `"after_bell": "finish-turn"`), oneTable)
	g.rolls("441 123 412")
	g.bell()
	g.rolls("412 123")
	g.want("stage", g.table(1).Stage, game.BreakingTie)
	g.wantTurn("cy")
}

func TestSuddenDeathEndsWithTheRollThatMakesADifference(t *testing.T) {
	for roll, winners := range map[string]string{"412": "bea di", "111": "ann cy"} {
		g := play(t, house(t, `"tie": "sudden-death", "wipeout": true`), oneTable)
		g.rolls("412 123 412 123")
		g.bell()
		g.rolls("123 " + roll)
		g.wantWinners(1, winners)
	}
}

func TestHighDieIsThrownUntilTheDiceDifferAndAddsNoPoints(t *testing.T) {
	g := play(t, rules.Forum(), oneTable)
	throw := func(us, them dice.Face) record.Tiebreak {
		return record.Tiebreak{Table: 1, Dice: [2]dice.Face{us, them}}
	}
	g.illegal(throw(1, 2), refusal.NoTie)
	g.rolls("222 333")
	g.bell()
	g.illegal(g.roll(1, "123"), refusal.TableDone)
	g.illegal(throw(7, 2), refusal.Malformed)
	g.enter(throw(3, 3), throw(2, 5))
	g.wantCard("di", card{Points: 15, Wins: 1})
	g.wantCard("cy", card{Points: 15, Losses: 1})
}

func TestTheServerThrowsItsOwnTiebreaks(t *testing.T) {
	g := play(t, rules.Forum(), twoTables, with(rules.Rolled))
	g.do(host, game.Bell{})
	g.wantPhase(game.Between)
	for _, table := range g.Current().Tables {
		last := table.Tiebreaks[len(table.Tiebreaks)-1]
		g.want("the higher die won", last[table.Winner] > last[table.Winner.Other()], true)
	}
}

func TestTheNextRoundWaitsForEveryTable(t *testing.T) {
	g := play(t, rules.Hall(), twoTables)
	g.rolls("444")
	g.refused(host, game.NextRound{}, refusal.StillPlaying)
	g.rollsAt(2, "412 123 123 123 123")
	g.wantEntries(g.after(time.Hour), "")
	g.wantEntries(g.do(host, game.NextRound{}).Entries, "round")
}

func TestWithServerDiceRoundsOpenByThemselvesExceptAfterABreak(t *testing.T) {
	g := play(t, house(t, `"rounds": 2`), oneTable, with(rules.Rolled))
	g.rolls("444")
	g.wantDeadlineIn(6 * time.Second)
	g.wantEntries(g.after(6*time.Second), "round")
	g.rolls(strings.Repeat(fmt.Sprint(g.Current().Target), 3))
	g.want("at the break", g.AtBreak(), true)
	g.wantNoDeadline()
	g.wantEntries(g.do(host, game.NextRound{}).Entries, "round")
}
