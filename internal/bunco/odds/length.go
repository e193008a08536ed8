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
		return roundOf(&r, withBell(&r, throws), tables, byPost, p.step.Seconds())
	})
	event := gameOf(&r, rounds).times(r.Games).plus(exactly(p.waits(&r, tables)))
	low, high := event.usual()
	return Length{duration(event.mean), duration(low), duration(high), p.words(&r, tables)}
}

// roundOf is one round's rolling at so many seconds a step, which by post is a whole turn.
// Owed turns are only estimated: it lasts until the bell, or until every table has had four turns.
func roundOf(r *rules.Rules, throws []throw, tables int, byPost bool, step float64) spread {
	var lap curve
	if r.EveryoneRolls {
		lap = firstLap(throws, tables, byPost)
	}
	stoppingAt := func(seconds float64) spread {
		if r.RoundTime > 0 {
			seconds = min(seconds, r.RoundTime.Std().Seconds())
		}
		if seconds >= float64(len(lap))*step {
			return exactly(seconds)
		}
		return lap.length(func(steps float64) spread { return exactly(max(seconds, steps*step)) })
	}
	if timed(r) {
		return stoppingAt(math.Inf(1))
	}
	return untilBell(r, throws, tables, byPost).length(func(steps float64) spread { return stoppingAt(steps * step) })
}

// untilBell is the curve of a round with no timer.
func untilBell(r *rules.Rules, throws []throw, tables int, byPost bool) curve {
	quiet := quietStep(throws, byPost)
	switch {
	case r.RoundEnds == rules.Timer && r.BuncoRingsBell:
		return untilBunco(tables, quiet)
	case byPost:
		_, table := byTurns(throws, r.Goal)
		return table.room(r.RoundEnds, tables, quiet)
	}
	return byRolls(throws, r.Goal).room(r.RoundEnds, tables, quiet)
}

// timed reports whether the clock alone ends a round. Rules still being chosen
// may have a timer with no time, and then a race stands in for it.
func timed(r *rules.Rules) bool {
	return r.RoundEnds == rules.Timer && r.RoundTime > 0 && !r.BuncoRingsBell
}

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
