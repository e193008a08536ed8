package rules

import (
	"slices"

	"bunco/internal/bunco/dice"
)

// A Mark is a roll that goes on one person's card.
type Mark string

// The marks. NoMark is also the Bear setting's "off".
const (
	NoMark  Mark = "off"
	Bunco   Mark = "bunco"
	Triple  Mark = "triple"
	Wipeout Mark = "wipeout"
)

// Marks lists the marks.
func Marks() []Mark { return []Mark{Bunco, Triple, Wipeout} }

// A Score is what one roll comes to. A wipe-out also empties the team's points.
type Score struct {
	Points    int
	Mark      Mark
	KeepsTurn bool
}

// Score applies the rules to three dice.
func (r *Rules) Score(target dice.Face, roll [3]dice.Face) Score {
	hits := 0
	for _, face := range roll {
		if face == target {
			hits++
		}
	}
	alike := roll[0] == roll[1] && roll[1] == roll[2]
	switch {
	case hits == 3:
		return Score{r.BuncoPoints, Bunco, true}
	case alike && roll[0] == 1 && r.Wipeout:
		return Score{0, Wipeout, false}
	case alike:
		return Score{r.TripleOf(roll[0], target), Triple, r.TripleKeepsTurn}
	case hits == 2:
		return Score{r.PairPoints, NoMark, true}
	default:
		return Score{hits, NoMark, hits > 0}
	}
}

// TripleOf returns what three of a face score when another is the target.
func (r *Rules) TripleOf(face, target dice.Face) int {
	if face < target {
		return r.LowTriple()
	}
	return r.TriplePoints
}

// LowTriple returns what a triple of a face below the target scores.
func (r *Rules) LowTriple() int {
	if r.LowTriplePoints == nil {
		return r.TriplePoints
	}
	return *r.LowTriplePoints
}

// BestRoll returns the most that one roll can score.
func (r *Rules) BestRoll() int {
	return max(r.BuncoPoints, r.TriplePoints, r.LowTriple(), r.PairPoints)
}

// MarkPoints returns the least that the roll behind a mark scores. A triple's mark does not say its face.
func (r *Rules) MarkPoints(m Mark, target dice.Face) int {
	var worth []int
	for face := dice.Face(1); face.Valid(); face++ {
		if score := r.Score(target, [3]dice.Face{face, face, face}); score.Mark == m {
			worth = append(worth, score.Points)
		}
	}
	if len(worth) == 0 {
		return 0
	}
	return slices.Min(worth)
}
