package hall

import "bunco/internal/bunco/rules"

// finishesTurn reports whether whoever has the dice at the bell rolls on. Those who won the race that rang it do not.
func (v *padView) finishesTurn() bool {
	goal, bunco := v.state.Rules.firstEnding(v.state.Sheet, v.state.Earlier)
	rungByBuncoAlone := v.Rules.BuncoRingsBell && bunco && !goal
	return v.Rules.AfterBell == rules.FinishTurn && (!v.rungHere || rungByBuncoAlone)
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
