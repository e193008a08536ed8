package rules_test

import (
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
)

func TestAMarkIsWorthTheLeastThatItsRollCanScore(t *testing.T) {
	r := rules.Classic()
	r.Wipeout, r.LowTriplePoints = true, new(3)
	// Three 1s are a wipe-out, so no triple is below a 2.
	for target, want := range map[dice.Face]int{1: 5, 2: 5, 3: 3, 6: 3} {
		if got := r.MarkPoints(rules.Triple, target); got != want {
			t.Errorf("a triple when rolling for %d: got %d, want %d", target, got, want)
		}
	}
	if bunco, wipeout := r.MarkPoints(rules.Bunco, 1), r.MarkPoints(rules.Wipeout, 1); bunco != 21 || wipeout != 0 {
		t.Errorf("a Bunco is worth %d, and a wipe-out %d", bunco, wipeout)
	}
}
