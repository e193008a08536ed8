package rules

import (
	"slices"

	"bunco/internal/bunco/dice"
)

// This file says what can happen under a set of rules. The rule sheet and the
// questions both go by it, to leave out a setting that has no effect.

// targetCycle returns the shortest run of numbers that a game in order repeats.
func (r *Rules) targetCycle() []dice.Face {
	order := r.TargetOrder[:min(len(r.TargetOrder), r.Rounds)]
	for n := 1; n < len(order); n++ {
		if len(order)%n == 0 && slices.Equal(order[n:], order[:len(order)-n]) {
			return order[:n]
		}
	}
	return order
}

// targetRange returns the lowest and the highest number that a round can roll for.
func (r *Rules) targetRange() (lowest, highest dice.Face) {
	if r.Target != InOrder {
		return 1, 6
	}
	return slices.Min(r.targetCycle()), slices.Max(r.targetCycle())
}

// hasHighTriples reports whether a triple can be of a face above the target.
func (r *Rules) hasHighTriples() bool {
	lowest, _ := r.targetRange()
	return lowest < 6
}

// hasLowTriples reports whether a triple can be of a face below the target.
func (r *Rules) hasLowTriples() bool {
	_, highest := r.targetRange()
	return highest > 2 || highest == 2 && !r.Wipeout
}

// triplePoints returns what triples above and below the target score. Where
// only one kind can be rolled, both are its points.
func (r *Rules) triplePoints() (high, low int) {
	switch {
	case !r.hasLowTriples():
		return r.TriplePoints, r.TriplePoints
	case !r.hasHighTriples():
		return r.LowTriple(), r.LowTriple()
	}
	return r.TriplePoints, r.LowTriple()
}

// plays reports whether a mark can be rolled, and differs from a roll that misses.
func (r *Rules) plays(m Mark) bool {
	switch m {
	case Triple:
		high, low := r.triplePoints()
		return high > 0 || low > 0 || r.TripleKeepsTurn || r.Counts(Triple)
	case Wipeout:
		_, highest := r.targetRange()
		return r.Wipeout && highest > 1
	default:
		return m == Bunco
	}
}

// buncoWinsAnywhere reports whether a Bunco wins a race at whatever table it is rolled.
func (r *Rules) buncoWinsAnywhere() bool {
	return (r.RoundEnds == AnyTable || r.RoundEnds == EachTable) && r.BuncoPoints >= r.Goal
}

// buncoAlwaysRings reports whether a Bunco rings the bell even without BuncoRingsBell.
func (r *Rules) buncoAlwaysRings() bool { return r.RoundEnds == AnyTable && r.buncoWinsAnywhere() }

// hasBell reports whether anything but the host rings the bell.
func (r *Rules) hasBell() bool {
	return r.RoundEnds != EachTable || r.RoundTime > 0 || r.BuncoRingsBell
}

// hasTies reports whether a table can stop level. A race alone always has a winner.
func (r *Rules) hasTies() bool { return r.hasBell() || r.EveryoneRolls }

// canPassGoal reports whether a roll can take a racing team beyond the goal.
func (r *Rules) canPassGoal() bool { return r.RoundEnds != Timer && r.BestRoll() > 1 }

// Moves reports whether people ever change tables, given more than one.
func (r *Rules) Moves() bool { return r.TotalRounds() > 1 && r.Movement != Stay }

// groupsMatter reports whether groups would change where people go, or who stays together.
func (r *Rules) groupsMatter() bool {
	return r.Moves() || r.TotalRounds() > 1 && r.HeadKeepsPartners
}
