package odds

import (
	"math"

	"bunco/internal/bunco/rules"
)

// A curve is the chance that a race is still going after 0, 1, 2… rolls or turns.
type curve []float64

const (
	seats = 4
	// unlikely is where a curve stops: small enough for the slowest of 500 tables.
	unlikely = 1e-7
)

func (c curve) at(steps int) float64 {
	if steps >= len(c) {
		return 0
	}
	return c[steps]
}

// A course is how one racing table's round goes, step by step.
type course struct {
	going curve
	rings []float64 // the chance that each step is played, and has a Bunco that rings the bell
}

// byRolls follows both teams' points roll by roll. The room's clock runs in
// rolls, and the first or last of many tables needs more than their average.
func byRolls(throws []throw, goal int) course {
	rings := chanceOf(throws, func(th throw) bool { return th.rings })
	// A row for each score of the team with the dice, a column for the other's.
	now, next := make([]float64, goal*goal), make([]float64, goal*goal)
	now[0] = 1
	var c course
	for left := 1.0; left > unlikely; {
		c.going, c.rings = append(c.going, left), append(c.rings, left*rings)
		clear(next)
		for mine := range goal {
			row := now[mine*goal:][:goal]
			for _, th := range throws {
				switch to := th.after(mine); {
				case to >= goal || th.rings:
				case th.KeepsTurn:
					pour(next[to*goal:], 1, row, th.chance)
				default:
					pour(next[to:], goal, row, th.chance)
				}
			}
		}
		now, next, left = next, now, 0
		for _, chance := range now {
			left += chance
		}
	}
	return c
}

// pour adds a share of a row to a row (stride 1) or to a column.
func pour(into []float64, stride int, row []float64, share float64) {
	for i, chance := range row {
		into[i*stride] += chance * share
	}
}

// quietStep is the chance that a table rings no Bunco's bell in one roll, or in one whole turn.
func quietStep(throws []throw, wholeTurn bool) float64 {
	rings := chanceOf(throws, func(th throw) bool { return th.rings })
	if !wholeTurn {
		return 1 - rings
	}
	passes := chanceOf(throws, throw.passes)
	return passes / (passes + rings)
}

// room turns one table's course into the curve of a round at several. quiet is their quietStep.
func (c course) room(ends rules.RoundEnds, tables int, quiet float64) curve {
	room, n := make(curve, len(c.going)), float64(tables)
	unrung := 1.0
	for i, going := range c.going {
		switch ends {
		case rules.AnyTable:
			room[i] = math.Pow(going, n)
		case rules.EachTable: // no table has rung, and not all have finished
			room[i] = math.Pow(unrung, n) - math.Pow(max(unrung-going, 0), n)
		default:
			room[i] = going * math.Pow(quiet, float64(i)*(n-1))
		}
		unrung -= c.rings[i]
	}
	return room
}

// untilBunco is the curve of a round in which no table races.
func untilBunco(tables int, quiet float64) (going curve) {
	for left := 1.0; left > unlikely; left *= math.Pow(quiet, float64(tables)) {
		going = append(going, left)
	}
	return going
}

// firstLap is the curve of the last of some tables to give each seat a turn.
func firstLap(throws []throw, tables int, wholeTurns bool) (going curve) {
	passes := chanceOf(throws, throw.passes)
	if wholeTurns {
		passes = 1
	}
	turns := [seats + 1]float64{1} // the chance that so many are over
	for left := 1.0; left > unlikely; left = 1 - math.Pow(turns[seats], float64(tables)) {
		going = append(going, left)
		for i := seats - 1; i >= 0; i-- {
			turns[i+1] += turns[i] * passes
			turns[i] *= 1 - passes
		}
	}
	return going
}

// length is how long a round lasts, given how long it does if it ends at each step from 1.
func (c curve) length(after func(steps float64) spread) spread {
	var lengths []spread
	var chances []float64
	for i, going := range c {
		lengths, chances = append(lengths, after(float64(i+1))), append(chances, going-c.at(i+1))
	}
	return mix(lengths, chances)
}
