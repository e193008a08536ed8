package pot

import (
	"slices"

	"bunco/internal/bunco/rules"
)

// PaysPrizes reports whether any prize is money.
func (p Plan) PaysPrizes(fixed rules.Prizes) bool {
	isMoney := func(w Worth) bool { return w != Worth{} }
	return slices.ContainsFunc(p.PrizesOr(fixed), func(prize Prize) bool { return slices.ContainsFunc(prize.Places, isMoney) })
}

// Split shares all that is for prizes among those that are won at the tables, and the first prizes get the most. It deals
// in fifths where it can, since a fifth of any number of $5 buy-ins is whole dollars.
func (p Plan) Split(fixed rules.Prizes) Plan {
	p.Prizes = slices.Clone(p.PrizesOr(fixed))
	var shares []*Worth
	for i, prize := range p.Prizes {
		if prize.For != rules.Everyone && !prize.For.Given() {
			p.Prizes[i].Places = make([]Worth, 1)
			shares = append(shares, &p.Prizes[i].Places[0])
		}
	}
	parts := 5
	for parts < len(shares) {
		parts *= 2
	}
	for i := 0; i < parts && len(shares) > 0; i++ {
		shares[i%len(shares)].Percent += hundredPercent / rules.Amount(parts)
	}
	return p
}
