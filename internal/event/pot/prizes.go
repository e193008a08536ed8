package pot

import (
	"slices"

	"bunco/internal/bunco/rules"
)

// A Prize is a rules.Prize whose places may be shares.
type Prize struct {
	For    rules.Feat   `json:"for"`
	Name   string       `json:"name,omitzero"`
	Places []Worth      `json:"places"`
	Then   []rules.Feat `json:"then,omitempty"`
}

func (p Prize) hasShares() bool {
	return slices.ContainsFunc(p.Places, func(w Worth) bool { return w.Percent > 0 })
}

// fixed returns the prize with each of its places as an amount.
func (p Prize) fixed(amountOf func(Worth) rules.Amount) rules.Prize {
	prize := rules.Prize{For: p.For, Name: p.Name, Then: p.Then}
	for _, w := range p.Places {
		prize.Amounts = append(prize.Amounts, amountOf(w))
	}
	return prize
}

// PrizesOr returns the plan's prizes, or else the rules'.
func (p Plan) PrizesOr(listed rules.Prizes) []Prize {
	if p.Prizes != nil {
		return p.Prizes
	}
	prizes := make([]Prize, len(listed))
	for i, prize := range listed {
		prizes[i] = Prize{For: prize.For, Name: prize.Name, Then: prize.Then}
		for place, a := range prize.Amounts {
			w := Worth{Amount: a}
			if place < len(prize.Shares) && prize.Shares[place] > 0 {
				w = Worth{Percent: prize.Shares[place]}
			}
			prizes[i].Places = append(prizes[i].Places, w)
		}
	}
	return prizes
}

// Amounts returns the prizes with each share written as what it comes to.
func (p Plan) Amounts(r *rules.Rules, pot rules.Amount) rules.Prizes {
	sum, prizes := p.Sums(r, pot).ForPrizes, rules.Prizes{}
	for _, prize := range p.Prizes {
		prizes = append(prizes, prize.fixed(func(w Worth) rules.Amount { return w.Of(r, sum) }))
	}
	return prizes
}

// WithPrizes returns the plan for a list from the rules. It keeps the list only if that has shares, which a record cannot hold.
func (p Plan) WithPrizes(listed rules.Prizes) (Plan, error) {
	p.Prizes = nil
	if !listed.HasShares() {
		return p, nil
	}
	p.Prizes = p.PrizesOr(listed)
	return p.Tidy()
}

// HasShares reports whether any prize is a share of the pot.
func (p Plan) HasShares() bool { return slices.ContainsFunc(p.Prizes, Prize.hasShares) }

// InRules returns the rules as a rules file has them: with the plan's shares, and not what they come to.
func (p Plan) InRules(r rules.Rules) rules.Rules {
	if !p.HasShares() {
		return r
	}
	r.Prizes = nil
	for _, prize := range p.Prizes {
		listed := prize.fixed(func(w Worth) rules.Amount { return w.Amount })
		if prize.hasShares() {
			listed.Shares = prize.fixed(func(w Worth) rules.Amount { return w.Percent }).Amounts
		}
		r.Prizes = append(r.Prizes, listed)
	}
	return r
}
