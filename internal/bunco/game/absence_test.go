package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestSomeoneAwayHandsTheDiceToTheirPartnerAndMissesNothing(t *testing.T) {
	g := online(t, `"missed_turns": 1`, oneTable)
	g.do(as("ann"), game.Away{})
	g.wantRoll(g.do(as("cy"), press).Entries, "ann", "cy")
	g.wantRoll(g.after(turn), "ann", record.ByHouse)
	g.wantMissed("ann", 0)
}

func TestComingBackTakesTheDiceBack(t *testing.T) {
	g := online(t, "", oneTable)
	g.do(host, game.Away{Player: "ann"})
	g.after(5 * time.Second)
	g.do(as("ann"), game.Back{})
	g.refused(as("cy"), press, refusal.NotYourTurn)
	g.wantDeadlineIn(turn - 5*time.Second) // going away wins no time
}

func TestBeingAwayCanEndByItself(t *testing.T) {
	for wait, deputy := range map[time.Duration]record.ID{time.Second: "di", 10 * time.Second: ""} {
		g := online(t, "", oneTable)
		g.refused(as("bea"), game.Away{Until: evening}, refusal.Malformed)
		g.do(as("bea"), game.Away{Until: evening.Add(5 * time.Second)})
		g.after(wait)
		g.rolls(miss)
		g.want("who may roll for Bea", g.TurnClock(g.table(1)).Deputy, deputy)
	}
}

func TestWhilePausedEveryClockStandsStill(t *testing.T) {
	g := online(t, `"round_time": "3m"`, oneTable)
	g.refused(host, game.Resume{}, refusal.NotPaused)
	g.after(5 * time.Second)
	g.do(host, game.Pause{})
	g.refused(host, game.Pause{}, refusal.Paused)
	g.wantNoDeadline()
	g.wantEntries(g.after(time.Hour), "")
	g.do(host, game.Resume{})
	g.wantDeadlineIn(turn - 5*time.Second)
	bell, _ := g.BellAt()
	g.want("the bell", bell, evening.Add(time.Hour+3*time.Minute))
}

func TestATurnThatBeginsInAPauseGetsItsWholeTime(t *testing.T) {
	g := online(t, "", oneTable)
	g.do(host, game.Pause{})
	g.after(time.Minute)
	g.rolls(miss)
	g.after(time.Minute)
	g.do(host, game.Resume{})
	g.wantDeadlineIn(turn)
}

func TestADeadlineInAnOutageIsActedOnOnceAndIsNoMissedTurn(t *testing.T) {
	for name, c := range map[string]struct{ upAfter, now time.Duration }{
		"a restart":         {turn + time.Second, turn + time.Second},
		"a long outage":     {72 * time.Hour, 72 * time.Hour},
		"a sleeping laptop": {0, time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			g := online(t, `"missed_turns": 1`, twoTables)
			g.env.UpSince, g.env.Now = evening.Add(c.upAfter), evening.Add(c.now)
			g.wantEntries(g.tick().Entries, "late late")
			g.wantMissed("ann", 0)
			g.wantDeadlineIn(turn)
			g.do(as("cy"), press)
		})
	}
}

// missTwice has Ann miss a turn, and lets the dice come round for her to miss another.
func (g *event) missTwice() []record.Entry {
	g.t.Helper()
	g.wantEntries(g.after(turn), "late")
	covered := g.roll(1, miss)
	covered.By = "cy"
	g.enter(covered)
	g.rolls("123 123 123")
	return g.after(turn)
}

func TestAnInactivePlayersSeatGoesToTheFirstWaiting(t *testing.T) {
	g := online(t, `"missed_turns": 2`, oneTable)
	g.join("mo nan")
	g.wantEntries(g.missTwice(), "late player replace")
	g.wantTurn("mo")
	g.wantDeadlineIn(turn)
	g.refused(as("cy"), press, refusal.NotYourTurn)
}

func TestWithNobodyWaitingAGhostTakesTheSeat(t *testing.T) {
	g := online(t, `"missed_turns": 2`, "ann bea cy ghost1")
	g.missTwice()
	g.wantTables("ghost2 bea cy ghost1")
}

func TestWithNoLimitOnMissedTurnsNobodyIsReplaced(t *testing.T) {
	g := online(t, "", oneTable)
	g.wantEntries(g.missTwice(), "late")
	g.wantMissed("ann", 2)
}

func TestTwoSeatsFreedAtOnceGoToTwoPeople(t *testing.T) {
	g := online(t, `"missed_turns": 1`, twoTables)
	// A waiting list kept outside the record learns of a substitution only afterwards.
	g.env.Waiting = func() []record.Player { return []record.Player{player("mo"), player("nan")} }
	g.after(turn)
	g.wantTables("mo bea cy di | nan flo gus hal")
}

func TestTheEventPausesRatherThanLoseItsLastPerson(t *testing.T) {
	for _, seating := range []string{"ann ghost1 ghost2 ghost3", "ann bot1 bot2 bot3"} {
		g := online(t, `"missed_turns": 1`, seating)
		g.wantEntries(g.after(time.Hour), "late pause")
		g.refused(host, game.Replace{Player: "ann"}, refusal.Paused)
		g.do(host, game.Resume{})
		g.wantEntries(g.do(host, game.Replace{Player: "ann"}).Entries, "pause")
		g.wantTables(seating)
	}
}

func TestTheHostMayReplaceComputerPlayersButNotTheLastPlayerOfAll(t *testing.T) {
	g := online(t, "", "ann bot1 ghost1 ghost2")
	g.wantEntries(g.do(host, game.Replace{Player: "bot1"}).Entries, "player replace")

	g = online(t, "", "bot1 ghost1 ghost2 ghost3")
	g.wantEntries(g.do(host, game.Replace{Player: "bot1"}).Entries, "pause")
}

func TestTheHostNamesASubstitute(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.join("mo nan")
	g.refused(host, game.Replace{Player: "ann", With: "bea"}, refusal.AlreadySeated)
	g.refused(host, game.Replace{Player: "ann", With: "zed"}, refusal.NoSuchPlayer)
	g.refused(host, game.Replace{Player: "zed", With: "nan"}, refusal.NoSuchPlayer)
	g.do(host, game.Replace{Player: "ann", With: "nan"})
	g.refused(host, game.Replace{Player: "ann", With: "mo"}, refusal.NotSeated)
	g.wantTables("nan bea cy di")
}

func TestASubstituteStartsAFreshCardAndWhoeverLeftKeepsTheirs(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("222")
	g.replace("ann", "mo")
	g.rolls("444")
	g.wantCard("ann", card{Triples: 1})
	g.wantCard("mo", card{Points: 27, Wins: 1, Buncos: 1})

	g.replace("bea", "ann") // after the table is done, so the loss stays Bea's
	g.opens("ann mo cy di")
	g.rolls("444")
	g.wantCard("ann", card{Points: 21, Wins: 1, Buncos: 1, Triples: 1})
	g.wantCard("bea", card{Losses: 1})
}

func TestSomeoneWhoComesBackHasMissedNothing(t *testing.T) {
	g := online(t, `"missed_turns": 2`, oneTable)
	g.missTwice()
	g.do(host, game.Replace{Player: "ghost1", With: "ann"})
	g.wantEntries(g.after(turn), "late")
}
