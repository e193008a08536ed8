package odds

import (
	"math"
	"time"

	"bunco/internal/bunco/rules"
)

// A Length is how long a whole event takes. At the pace assumed, about 8 in 10
// events fall between Shortest and Longest.
type Length struct {
	Likely, Shortest, Longest time.Duration
	Pace                      string // a sentence that gives the pace assumed
}

// LengthOf estimates an evening, or a game by post. tables may be 0 if not known yet.
func LengthOf(r rules.Rules, kind rules.Dice, byPost bool, tables int) Length {
	if tables < 1 {
		tables = usualTables
	}
	p := paceOf(&r, kind, byPost)
	rounds := perTarget(&r, func(throws []throw) spread {
		limit := math.Inf(1)
		if r.RoundTime > 0 {
			limit = r.RoundTime.Std().Seconds()
		}
		var race curve
		switch {
		case timed(&r):
			return exactly(limit)
		case byPost:
			_, race = byTurns(throws, r.Goal)
		default:
			race = byRolls(throws, r.Goal)
		}
		return race.room(r.RoundEnds, tables).seconds(p.step.Seconds(), limit)
	})
	event := gameOf(&r, rounds).times(r.Games).plus(exactly(p.waits(&r)))
	low, high := event.usual()
	return Length{duration(event.mean), duration(low), duration(high), p.words(&r, tables)}
}

// timed reports whether the clock alone ends a round. Rules still being chosen
// may have a timer with no time, and then a race stands in for it.
func timed(r *rules.Rules) bool { return r.RoundEnds == rules.Timer && r.RoundTime > 0 }

// gameOf adds up one game's rolling, from a round at each of its targets.
func gameOf(r *rules.Rules, rounds []spread) spread {
	switch r.Target {
	case rules.DrawnEachRound:
		return anyOf(rounds).times(r.Rounds)
	case rules.DrawnEachGame:
		games := make([]spread, len(rounds))
		for i, round := range rounds {
			games[i] = round.times(r.Rounds)
		}
		return anyOf(games)
	default:
		var game spread
		for _, round := range rounds {
			game = game.plus(round)
		}
		return game
	}
}

// duration stops at forever, as a year a roll would overflow.
func duration(seconds float64) time.Duration {
	return time.Duration(math.Round(min(seconds, forever.Seconds()))) * time.Second
}
