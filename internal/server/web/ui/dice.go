package ui

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// pips returns a die's spots as an SVG path of round dots, on a face 100 wide.
func pips(face dice.Face) string {
	const (
		middle   = "M50 50h0"
		diagonal = "M28 72h0M72 28h0"
		corners  = diagonal + "M28 28h0M72 72h0"
	)
	switch face {
	case 1:
		return middle
	case 2:
		return diagonal
	case 3:
		return diagonal + middle
	case 4:
		return corners
	case 5:
		return corners + middle
	case 6:
		return corners + "M28 50h0M72 50h0"
	}
	return ""
}

// Scored reports whether one die of a throw counted.
func Scored(t game.Throw, face, target dice.Face) bool {
	return face == target || t.Mark == rules.Triple
}

type dieKey struct {
	face dice.Face
	hit  bool
}

type throwKey struct {
	dice   [3]dice.Face
	mark   rules.Mark
	target dice.Face
}

var (
	dieCache    partCache[dieKey]
	throwCache  partCache[throwKey]
	targetCache partCache[dice.Face]
)

// Die draws one die. A hit is one that scored.
func Die(face dice.Face, hit bool) templ.Component {
	return dieCache.get(dieKey{face, hit}, func() templ.Component { return drawDie(face, hit) })
}

// SmallDice draws a throw for a list of them.
func SmallDice(throw game.Throw, target dice.Face) templ.Component {
	return throwCache.get(throwKey{throw.Dice, throw.Mark, target}, func() templ.Component { return drawSmallDice(throw, target) })
}

// Target says which number a round is rolling for.
func Target(face dice.Face) templ.Component {
	return targetCache.get(face, func() templ.Component { return drawTarget(face) })
}
