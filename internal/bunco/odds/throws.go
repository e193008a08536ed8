package odds

import (
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
)

// A throw is one way that a roll can score, with its chance.
type throw struct {
	rules.Score
	chance float64
	rings  bool // it ends the round, whatever the score
}

// throwsFor asks the rules about all 216 rolls, and merges those that score alike.
func throwsFor(r *rules.Rules, target dice.Face) []throw {
	var throws []throw
	for n := range dice.Face(216) {
		score := r.Score(target, [3]dice.Face{n%6 + 1, n/6%6 + 1, n/36 + 1})
		i := slices.IndexFunc(throws, func(t throw) bool { return t.Score == score })
		if i < 0 {
			i, throws = len(throws), append(throws, throw{Score: score})
		}
		throws[i].chance += 1.0 / 216
	}
	return throws
}

// withBell returns the throws as they are before the bell, when a Bunco may ring it.
func withBell(r *rules.Rules, throws []throw) []throw {
	throws = slices.Clone(throws)
	for i := range throws {
		throws[i].rings = r.BuncoRingsBell && throws[i].Mark == rules.Bunco
	}
	return throws
}

// chanceOf adds up the throws that pass a test.
func chanceOf(throws []throw, test func(throw) bool) (chance float64) {
	for _, th := range throws {
		if test(th) {
			chance += th.chance
		}
	}
	return chance
}

func (t throw) passes() bool { return !t.KeepsTurn }

// after is a team's points once this throw is scored.
func (t throw) after(points int) int {
	if t.Mark == rules.Wipeout {
		return 0
	}
	return points + t.Points
}

// alike reports whether two targets have the same throws, in any order.
func alike(a, b []throw) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(t throw) bool { return !slices.Contains(b, t) })
}

// targets lists equally likely targets: a game's rounds in order, or the six faces.
func targets(r *rules.Rules) []dice.Face {
	if r.Target != rules.InOrder {
		return []dice.Face{1, 2, 3, 4, 5, 6}
	}
	faces := make([]dice.Face, r.Rounds)
	for round := range faces {
		faces[round] = r.TargetOrder[round%len(r.TargetOrder)]
	}
	return faces
}

// perTarget gives a result for each of targets, working only once for those that score alike.
func perTarget[T any](r *rules.Rules, work func([]throw) T) []T {
	var seen [][]throw
	var results []T
	for _, target := range targets(r) {
		throws := throwsFor(r, target)
		if i := slices.IndexFunc(seen, func(s []throw) bool { return alike(s, throws) }); i >= 0 {
			results = append(results, results[i])
		} else {
			results = append(results, work(throws))
		}
		seen = append(seen, throws)
	}
	return results
}
