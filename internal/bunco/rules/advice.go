package rules

import "fmt"

// These are the short forms of the rule sheet that pads, table cards and the big screen show during play.

// GoalAdvice says what reaching the goal does at a table that races.
func (r *Rules) GoalAdvice() string {
	switch {
	case r.BuncoRingsBell && r.BuncoPoints < r.Goal:
		return fmt.Sprintf("Play to %d, or to a %s.", r.Goal, r.Called)
	case r.EveryoneRolls: // the first team there can still be overtaken
		return fmt.Sprintf("Play to %d.", r.Goal)
	}
	return fmt.Sprintf("First to %d wins.", r.Goal)
}

// TurnAdvice says who starts, and whether everyone is sure of a turn.
func (r *Rules) TurnAdvice() string {
	words := "Everyone rolls one die, and the highest starts."
	if r.EveryoneRolls {
		words += " All four get a turn, even after the bell."
	}
	return words
}

// BellAdvice tells a room that has heard the bell who may still start a turn. It is empty if nobody may.
func (r *Rules) BellAdvice() string {
	if r.EveryoneRolls {
		return "Anyone who hasn’t rolled still gets a turn."
	}
	return ""
}

// StopAdvice tells a scorekeeper whose table is stopping who may still roll.
// With finishesTurn, whoever has the dice rolls on.
func (r *Rules) StopAdvice(finishesTurn bool) string {
	switch {
	case finishesTurn && r.EveryoneRolls:
		return "Finish this turn. Anyone who hasn’t rolled gets one too. Then press Final."
	case finishesTurn:
		return "Whoever is mid-turn finishes it. Then press Final."
	case r.EveryoneRolls:
		return "Only those who haven’t rolled yet get a turn. Then press Final."
	}
	return "Stop rolling, and press Final."
}

// LevelAdvice is StopAdvice for a table whose scores are level at the bell.
func (r *Rules) LevelAdvice(finishesTurn bool) string {
	switch {
	case r.EveryoneRolls:
		return "The bell! If level once all have had a turn, " + r.TieWords()
	case finishesTurn:
		return "The bell! If level after this turn, " + r.TieWords()
	}
	return "The bell, and it’s level! Now " + r.TieWords()
}
