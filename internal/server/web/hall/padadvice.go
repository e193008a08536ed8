package hall

import "bunco/internal/bunco/rules"

// finishesTurn reports whether whoever has the dice at the bell rolls on. Those who won the race that rang it do not.
func (v *padView) finishesTurn() bool {
	goal, bunco := v.state.Rules.firstEnding(v.state.Sheet, v.state.Earlier)
	rungByBuncoAlone := v.Rules.BuncoRingsBell && bunco && !goal
	return v.Rules.AfterBell == rules.FinishTurn && (!v.rungHere || rungByBuncoAlone)
}

// lastTurns says who may still roll at a table that is stopping.
func (v *padView) lastTurns(finishesTurn bool) string {
	switch {
	case finishesTurn && v.Rules.EveryoneRolls:
		return "Finish this turn. Anyone who hasn’t rolled gets one too. Then press Final."
	case finishesTurn:
		return "Whoever is mid-turn finishes it. Then press Final."
	case v.Rules.EveryoneRolls:
		return "Only those who haven’t rolled yet get a turn. Then press Final."
	}
	return "Stop rolling, and press Final."
}

// levelAtBell is the advice for a table whose scores are level after the bell.
func (v *padView) levelAtBell() string {
	switch {
	case v.Rules.EveryoneRolls:
		return "The bell! If level once all have had a turn, " + v.Rules.TieWords()
	case v.finishesTurn():
		return "The bell! If level after this turn, " + v.Rules.TieWords()
	}
	return "The bell, and it’s level! Now " + v.Rules.TieWords()
}

// whenRings returns the conditions under which this table is offered the bell, and those under which it is not.
func (v *padView) whenRings() (offered []string, notYet string) {
	if v.Rules.RingsBell(v.table) {
		offered, notYet = append(offered, "goal"), " !goal"
	}
	if v.Rules.BuncoRingsBell {
		offered, notYet = append(offered, "bunco"+notYet), notYet+" !bunco"
	}
	return offered, notYet
}
