package pot

import (
	"slices"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// worths returns every sum in the plan.
func (p Plan) worths() []Worth {
	worths := []Worth{{Amount: p.BuyIn}, p.Kept, p.Door.Worth}
	for _, prize := range p.Prizes {
		worths = append(worths, prize.Places...)
	}
	return worths
}

// Tidy checks a plan from anywhere, and returns it with its names on one line each.
func (p Plan) Tidy() (_ Plan, err error) {
	if len(p.Prizes) > rules.MaxPrizes {
		return p, refusal.Malformed.Say("There can be at most %d prizes.", rules.MaxPrizes)
	}
	p.Prizes = slices.Clone(p.Prizes)
	for i := range p.Prizes {
		if p.Prizes[i], err = p.Prizes[i].Tidy(p.Prizes[:i]); err != nil {
			return p, err
		}
	}
	for _, w := range p.worths() {
		if err := w.Check(); err != nil {
			return p, err
		}
	}
	for _, text := range []*string{&p.KeptFor, &p.Door.Name} {
		if *text, err = names.Line("name", *text, names.MaxName); err != nil {
			return p, err
		}
	}
	return p, p.Check()
}

// CheckDecimals refuses an amount that cannot be paid in the event's money.
func (p Plan) CheckDecimals(r *rules.Rules) error {
	for _, w := range p.worths() {
		if r.Share([]rules.Amount{w.Amount}, 1) != w.Amount {
			return refusal.Malformed.Say("%s has more decimal places than this event’s money, which has %d.", w.Amount, r.Decimals)
		}
	}
	return nil
}

// Tidy checks a prize that is to follow some others, apart from its sums.
func (p Prize) Tidy(earlier []Prize) (_ Prize, err error) {
	if p.Name, err = names.Line("name", p.Name, rules.MaxPrizeName); err != nil {
		return p, err
	}
	most, counts := 1, rules.Counts()
	if p.For.HasPlaces() {
		most = rules.MaxPlaces
	}
	if len(p.Then) == 0 {
		p.Then = nil // as the record reads it back
	}
	again := slices.ContainsFunc(earlier, func(other Prize) bool {
		return rules.Prize{For: p.For, Name: p.Name}.Same(rules.Prize{For: other.For, Name: other.Name})
	})
	switch {
	case !p.For.Valid():
		err = refusal.Malformed.Say("No prize can be for %.40q.", p.For)
	case p.For.Given() && p.Name == "":
		err = refusal.Malformed.Say("A %s prize needs a name, such as “Best costume”.", p.For)
	case again && p.For.Given():
		err = refusal.Malformed.Say("There are two prizes called “%s”. Please give each a name of its own.", p.Name)
	case again:
		err = refusal.Malformed.Say("There are two prizes for %q.", p.For)
	case len(p.Places) < 1 || len(p.Places) > most:
		err = refusal.Malformed.Say("The prize for %q has %d places. It needs one, and can have %d.", p.For, len(p.Places), most)
	case len(p.Then) > rules.MaxPlaces || slices.ContainsFunc(p.Then, func(f rules.Feat) bool { return !slices.Contains(counts, f) }):
		err = refusal.Malformed.Say("The prize for %q has %.60q in then, which takes only a few of %q.", p.For, p.Then[:min(len(p.Then), 10)], counts)
	}
	return p, err
}
