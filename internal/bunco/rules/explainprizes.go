package rules

import (
	"slices"
	"strings"
)

func (r *Rules) explainPrizes() Section {
	s := Section{Heading: "Prizes", Topic: Winning}
	s.say("After each round, you get your team’s points and a win or a loss on your own card.")
	ranked, paid, ordered := false, false, false
	var apart []string
	for _, p := range r.Prizes {
		s.say("%s", strings.TrimSpace(r.PrizeName(p)+r.explainAmounts(p)+" "+r.HowWon(p)))
		ranked = ranked || p.For.Ranked()
		ordered = ordered || len(p.Tiebreaks()) > 0
		paid = paid || p.For.Ranked() && slices.ContainsFunc(slices.Concat(p.Amounts, p.Shares), func(a Amount) bool { return a > 0 })
		if !p.For.Ranked() && p.For != Draw {
			apart = append(apart, r.PrizeName(p))
		}
	}
	if r.Prizes.Has(FewestPoints) {
		s.say("Fewest points is among those who played the most rounds, and needs at least 1 point.")
	}
	switch {
	case ordered:
		s.say("Players who still tie share the prizes for the places they cover, unless they roll off for them.")
	case ranked:
		s.say("Players who tie share the prizes for the places they cover, unless they roll off for them.")
	}
	if paid {
		s.say("Shares are rounded down to the nearest %s.", r.Money(r.coin()))
	}
	switch {
	case ranked && r.OnePrizeEach && len(apart) > 0:
		s.say("One prize each, settled in the order above. That doesn’t count “%s”.", strings.Join(apart, "” or “"))
	case ranked && r.OnePrizeEach:
		s.say("One prize each, settled in the order above.")
	}
	if r.MustBePresent && len(r.Prizes) > 0 {
		s.say("You must still have your seat at the end to win.")
	}
	return s
}

// HowWon is a sentence on how a prize is settled, or nothing where its name says it all.
func (r *Rules) HowWon(p Prize) string {
	var counts []string
	for _, count := range p.Tiebreaks() {
		counts = append(counts, "most"+strings.TrimPrefix(r.FeatName(count), "Most"))
	}
	switch {
	case p.For == Named:
		return "The host says who wins."
	case p.For == Draw && len(p.Amounts) > 1:
		return Count(len(p.Amounts), "winner") + " are drawn from those who won nothing."
	case p.For == Draw:
		return "It is drawn among those who won nothing."
	case len(counts) > 0:
		return "If two are level, it goes by " + strings.Join(counts, ", then ") + "."
	}
	return ""
}

func (r *Rules) explainAmounts(p Prize) string {
	const noMoney = "a title"
	worths := make([]string, len(p.Amounts))
	for i, a := range p.Amounts {
		switch {
		case i < len(p.Shares) && p.Shares[i] > 0:
			worths[i] = p.Shares[i].String() + "% of the pot"
		case a > 0:
			worths[i] = r.Money(a)
		case p.For == Draw:
			worths[i] = "a gift"
		default:
			worths[i] = noMoney
		}
	}
	alike := len(slices.Compact(slices.Clone(worths))) == 1
	switch {
	case len(worths) == 1 && worths[0] == noMoney, p.For == Draw && alike && worths[0] == "a gift":
		return "."
	case len(worths) == 1:
		return ": " + worths[0] + "."
	case p.For == Draw && alike:
		return ": " + worths[0] + " each."
	case p.For != Draw:
		for i := range worths {
			worths[i] += " for " + Ordinal(i+1)
		}
	}
	return ": " + List(worths, "and") + "."
}
