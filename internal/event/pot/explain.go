package pot

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/rules"
)

// Explain is the rule sheet with shares as shares. What one comes to changes with each payment, so a printed sum would soon be wrong.
func (p Plan) Explain(r rules.Rules, kind rules.Dice) []rules.Section {
	sections := new(p.InRules(r)).Explain(kind)
	if !p.HasShares() || p.Kept == (Worth{}) {
		return sections
	}
	kept := r.Money(p.Kept.Amount)
	if p.Kept.Percent > 0 {
		kept = p.Kept.Percent.String() + "%"
	}
	prizes := &sections[slices.IndexFunc(sections, func(s rules.Section) bool { return s.Topic == rules.Winning })]
	prizes.Lines = append(prizes.Lines, fmt.Sprintf("The pot for prizes is what is left after %s is set aside.", kept))
	return sections
}
