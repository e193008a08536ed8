package game_test

import (
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const turn = 20 * time.Second // the hall's turn_time

// online is an event with server dice, whose first roll at table 1 scores, so
// that the roller keeps the dice.
func online(t *testing.T, settings, seating string) *event {
	t.Helper()
	n := int64(0)
	for s := dice.SeedFrom(n); s.Die(1, 1, 0) != 4 || s.Die(1, 1, 1) == 4; s = dice.SeedFrom(n) {
		n++
	}
	return play(t, house(t, settings), seating, with(rules.Rolled), seed(n))
}

var press = game.Roll{Table: 1}

func (g *event) wantMissed(id record.ID, turns int) {
	g.t.Helper()
	g.want("turns that "+string(id)+" has missed", g.Player(id).Missed, turns)
}

func TestTheClockStartsWithTheDiceAndAgainWithEachRoll(t *testing.T) {
	g := online(t, "", oneTable)
	g.wantDeadlineIn(turn)
	g.wantEntries(g.after(turn-time.Second), "")
	g.do(as("ann"), press)
	g.wantTurn("ann")
	g.wantDeadlineIn(turn)
	g.after(5 * time.Second)
	g.rolls(miss)
	g.wantDeadlineIn(turn)
}

func TestAfterAMissedTurnThePartnerMayRoll(t *testing.T) {
	g := online(t, "", oneTable)
	g.refused(as("cy"), press, refusal.NotYourTurn)
	g.wantEntries(g.after(turn), "late")
	g.refused(as("bea"), press, refusal.NotYourTurn)
	g.wantRoll(g.do(as("cy"), press).Entries, "ann", "cy")
	g.after(time.Second)
	g.wantRoll(g.do(as("cy"), press).Entries, "ann", "cy")
	g.wantMissed("ann", 1)
}

func TestALatePlayerMayStillRollWhichClearsTheirCount(t *testing.T) {
	g := online(t, "", oneTable)
	g.after(turn)
	g.wantRoll(g.do(as("ann"), press).Entries, "ann", "")
	g.wantMissed("ann", 0)
	g.after(time.Second)
	g.refused(as("cy"), press, refusal.NotYourTurn)
}

func TestAfterASecondTurnTimeTheHouseRollsTheRestOfTheTurn(t *testing.T) {
	g := online(t, "", oneTable)
	g.after(turn)
	g.wantDeadlineIn(turn)
	g.wantRoll(g.after(turn), "ann", record.ByHouse)
	for g.table(1).Holder() == "ann" {
		g.wantRoll(g.after(time.Second), "ann", record.ByHouse)
	}
	g.wantMissed("ann", 1)
	g.wantDeadlineIn(turn)
}

func TestNoTableStallsWhoeverIsAway(t *testing.T) {
	g := online(t, `"games": 1, "rounds": 3`, oneTable+" | ed ghost1 flo ghost2")
	g.after(24 * time.Hour)
	g.wantPhase(game.Finished)
	g.wantNoDeadline()
}

func TestTheHostRollsForOthersOnlyWithNoTurnTime(t *testing.T) {
	online(t, "", oneTable).refused(host, press, refusal.NotYours)

	g := online(t, `"turn_time": "0s"`, oneTable)
	g.wantNoDeadline()
	g.wantRoll(g.do(host, press).Entries, "ann", record.ByHost)
}

func TestWithTypedDiceTheDeadlineIsOnlyShown(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.want("deadline shown", g.TurnClock(g.table(1)).Deadline, evening.Add(turn))
	g.wantNoDeadline()
	g.wantEntries(g.after(time.Hour), "")
}

func TestAGhostsPartnerRollsForIt(t *testing.T) {
	g := online(t, "", "ghost1 bea cy di")
	g.refused(as("bea"), press, refusal.NotYourTurn)
	g.wantRoll(g.do(as("cy"), press).Entries, "ghost1", "cy")
}

func TestAGhostsTurnRunsOnTheClockButIsNobodysMissedTurn(t *testing.T) {
	g := online(t, `"missed_turns": 1`, "ghost1 bea cy di")
	g.wantDeadlineIn(2 * turn)
	g.wantRoll(g.after(2*turn), "ghost1", record.ByHouse)
	g.wantMissed("cy", 0)
	g.wantMissed("ghost1", 0)
}

func TestTheHouseRollsForTwoGhostsAfterATwentiethOfTheTurnTime(t *testing.T) {
	g := online(t, `"turn_time": "20h"`, "ghost1 bea ghost2 di")
	g.refused(as("bea"), press, refusal.NotYourTurn)
	g.wantDeadlineIn(time.Hour)
	g.wantRoll(g.after(time.Hour), "ghost1", record.ByHouse)
}

func TestFourGhostsRollOnlyWhenTheRoundNeedsThemAndThenAtOnce(t *testing.T) {
	const ghosts = "ghost1 ghost2 ghost3 ghost4"
	t.Run("to break their tie", func(t *testing.T) {
		g := online(t, "", oneTable+" | "+ghosts)
		g.do(as("ann"), press)
		g.after(turn)
		g.want("the ghosts’ rolls", g.table(2).Rolls, 0)
		g.do(host, game.Bell{})
		g.wantPhase(game.Between)
	})
	for _, c := range []struct {
		settings string
		table    int
		rolls    bool
	}{
		{`"round_ends": "head-table"`, 1, true},
		{`"round_ends": "head-table", "round_time": "3m"`, 1, false},
		{`"round_ends": "any-table"`, 1, false},
		{`"round_ends": "each-table"`, 2, true},
	} {
		t.Run(c.settings, func(t *testing.T) {
			seating := []string{oneTable, oneTable}
			seating[c.table-1] = "mo ghost2 ghost3 ghost4"
			g := online(t, c.settings, strings.Join(seating, " | "))
			g.do(host, game.Replace{Player: "mo"})
			g.want("the ghosts rolled", g.table(c.table).Rolls > 0, c.rolls)
			g.want("the ghosts are done", g.table(c.table).Done(), c.rolls)
		})
	}
}

func TestComputerPlayersRollForThemselvesAndTheirGhosts(t *testing.T) {
	g := online(t, `"turn_time": "0s"`, "bot1 ann bot2 bea")
	g.wantRoll(g.after(4*time.Second), "bot1", "")
	g.after(time.Minute)
	g.wantTurn("ann")

	g = online(t, "", "ghost1 ann bot1 bea")
	g.wantRoll(g.after(4*time.Second), "ghost1", "bot1")
}

func TestFastFingersGainNothing(t *testing.T) {
	g := online(t, "", twoTables)
	g.do(as("ann"), press)
	g.after(300 * time.Millisecond)
	g.want("retry after", g.refused(as("ann"), press, refusal.TooSoon).RetryAfter, 700*time.Millisecond)
	g.do(as("ed"), game.Roll{Table: 2})
	g.after(700 * time.Millisecond)
	g.do(as("ann"), press)
}

func TestTheRollGapDoesNotLockATableWhenTheClockIsPutBack(t *testing.T) {
	g := online(t, "", oneTable)
	g.do(as("ann"), press)
	g.env.Now = g.env.Now.Add(-time.Hour)
	g.wantRoll(g.do(as("ann"), press).Entries, "ann", "")
}

func TestADeadlineIsFoundFromTheChangesAlone(t *testing.T) {
	g := online(t, "", twoTables)
	g.after(5 * time.Second)
	out := g.do(as("ann"), press)
	g.want("changes", out.Changes, game.Changes{Tables: []int{1}})
	at, _ := g.NextDeadline(out.Changes)
	g.want("table 1’s deadline", at, g.env.Now.Add(turn))
	g.wantDeadlineIn(turn - 5*time.Second)
}

func TestTheRollGapCarriesIntoTheNextRound(t *testing.T) {
	g := online(t, "", oneTable)
	g.rolls("444")
	g.do(host, game.NextRound{})
	g.refused(as(g.table(1).Holder()), press, refusal.TooSoon)
}

func TestAComputerPartnerRollsForSomeoneWhoIsLate(t *testing.T) {
	g := online(t, "", "ann bot1 bot2 bot3")
	g.wantEntries(g.after(20*time.Second), "late")
	g.wantRoll(g.after(4*time.Second), "ann", "bot2")
}
