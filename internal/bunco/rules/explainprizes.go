package rules

import "slices"

func (r *Rules) explainPrizes() Section {
	s := Section{Heading: "Prizes"}
	s.say("After each round, you get your team’s points and a win or a loss on your own card.")
	ranked, paid := false, false
	for _, p := range r.Prizes {
		s.say("%s%s", r.PrizeName(p), r.explainAmounts(p))
		ranked = ranked || p.For.Ranked()
		paid = paid || p.For.Ranked() && slices.ContainsFunc(p.Amounts, func(a Amount) bool { return a > 0 })
	}
	if r.Prizes.Has(FewestPoints) {
		s.say("Fewest points is among those who played the most rounds, and needs at least 1 point.")
	}
	if ranked {
		s.say("Players who tie share the prizes for the places they cover, unless they roll off for them.")
	}
	if paid {
		s.say("Shares are rounded down to the nearest %s.", r.Money(r.coin()))
	}
	if ranked && r.OnePrizeEach {
		s.say("One prize each, settled in the order above. The Bear’s prize and a prize for everyone don’t count towards that.")
	}
	if r.MustBePresent && len(r.Prizes) > 0 {
		s.say("You must still have your seat at the end to win.")
	}
	return s
}

func (r *Rules) explainAmounts(p Prize) string {
	if len(p.Amounts) == 1 {
		if p.Amounts[0] == 0 {
			return "."
		}
		return ": " + r.Money(p.Amounts[0]) + "."
	}
	var places []string
	for i, a := range p.Amounts {
		worth := "a title"
		if a > 0 {
			worth = r.Money(a)
		}
		places = append(places, worth+" for "+Ordinal(i+1))
	}
	return ": " + List(places, "and") + "."
}
