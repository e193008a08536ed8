package odds

import (
	"math"

	"bunco/internal/bunco/rules"
)

// A curve is the chance that a race is still going after 0, 1, 2… rolls or turns.
type curve []float64

// byRolls follows both teams' points roll by roll. The room's clock runs in
// rolls, and the first or last of many tables needs more than their average.
func byRolls(throws []throw, goal int) curve {
	const negligible = 1e-7 // small enough for the slowest of 500 tables
	// A row for each score of the team with the dice, a column for the other's.
	now, next := make([]float64, goal*goal), make([]float64, goal*goal)
	now[0] = 1
	var going curve
	for left := 1.0; left > negligible; {
		going = append(going, left)
		clear(next)
		for mine := range goal {
			row := now[mine*goal:][:goal]
			for _, th := range throws {
				switch to := th.after(mine); {
				case to >= goal:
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
	return going
}

// pour adds a share of a row to a row (stride 1) or to a column.
func pour(into []float64, stride int, row []float64, share float64) {
	for i, chance := range row {
		into[i*stride] += chance * share
	}
}

// room turns one table's curve into that of a round at several.
func (c curve) room(ends rules.RoundEnds, tables int) curve {
	room := make(curve, len(c))
	for i, going := range c {
		switch ends {
		case rules.AnyTable:
			room[i] = math.Pow(going, float64(tables))
		case rules.EachTable:
			room[i] = 1 - math.Pow(1-going, float64(tables))
		default:
			room[i] = going
		}
	}
	return room
}

// seconds is how long the round lasts at so many seconds a step, if a bell cuts it off at limit.
func (c curve) seconds(step, limit float64) spread {
	var lengths []spread
	var chances []float64
	for i, ends := range c {
		if i+1 < len(c) {
			ends -= c[i+1]
		}
		lengths = append(lengths, exactly(min(float64(i+1)*step, limit)))
		chances = append(chances, ends)
	}
	return mix(lengths, chances)
}
