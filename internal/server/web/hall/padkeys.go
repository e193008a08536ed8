package hall

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// A markKey is a pad's key for three of a kind.
type markKey struct {
	rules.Score
	id, label string
	narrow    bool // it shares its row
}

func (k markKey) tap(team record.Team, who record.ID) tap {
	return tap{Team: team, Mark: k.Mark, Points: k.Points, Who: who}
}

// pointKeys are what one and two of the number score.
func pointKeys(r *rules.Rules) []int { return slices.Compact([]int{1, r.PairPoints}) }

// markKeys has one key for each thing that three of a kind can come to in a round. They fill two rows at most.
func markKeys(r *rules.Rules, target dice.Face) []markKey {
	var triples, others []markKey
	for face := dice.Face(1); face.Valid(); face++ {
		switch score := r.Score(target, [3]dice.Face{face, face, face}); score.Mark {
		case rules.Bunco:
			others = append(others, markKey{Score: score, id: "bunco", label: r.Called + "!"})
		case rules.Wipeout:
			others = append(others, markKey{Score: score, id: "wipeout", label: "Wipe-out"})
		default:
			triples = append(triples, markKey{Score: score, id: "triple", label: "Triple"})
		}
	}
	if triples = slices.Compact(triples); len(triples) == 2 {
		triples[0].id, triples[0].label, triples[1].label = "low-triple", "Low triple", "High triple"
	}
	var keys []markKey
	for _, k := range triples {
		if k.Points > 0 || r.Counts(rules.Triple) {
			k.label += fmt.Sprintf(" +%d", k.Points)
			keys = append(keys, k)
		}
	}
	keys = append(keys, others...)
	for i := range 2 * max(len(keys)-2, 0) {
		keys[i].narrow = true
	}
	return keys
}
