package report

import (
	"fmt"
	"strings"

	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/rules"
)

// Odds writes the figures for one race, and the event's length for each way to play.
func Odds(r rules.Rules, race odds.Race) string {
	var b strings.Builder
	fmt.Fprintf(&b, "One race to %s\n", rules.Count(r.Goal, "point"))
	figure := func(name string, value float64, unit string) {
		fmt.Fprintf(&b, "  %-18s %8.2f%s\n", name, value, unit)
	}
	figure("Rolls, on average", race.RollsPerRound, "")
	figure("Turns, on average", race.TurnsPerRound, "")
	figure("Ends on a "+r.Called, 100*race.EndsOnBunco, "%")
	figure("First team wins", 100*race.FirstTeamWins, "%")
	if r.BuncoRingsBell {
		figure("Cut by a "+r.Called, 100*race.CutByBunco, "%")
	}
	if r.EveryoneRolls {
		figure("Turns then owed", race.OwedTurns, "")
	}
	length := func(way string, kind rules.Dice, byPost bool) {
		l := odds.LengthOf(r, kind, byPost, 0)
		fmt.Fprintf(&b, "\n%s %s\n  %s\n  %s\n", rules.Count(r.TotalRounds(), "round"), way, l.Words(), l.Pace)
	}
	length("with real dice", rules.Tallied, false)
	length("online", rules.Rolled, false)
	length("over days", rules.Rolled, true)
	return b.String()
}
