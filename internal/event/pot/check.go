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
	p.Prizes = slices.Clone(p.Prizes)
	texts := []*string{&p.KeptFor, &p.Door.Name}
	for i, prize := range p.Prizes {
		if err := checkPrize(prize, p.Prizes[:i]); err != nil {
			return p, err
		}
		texts = append(texts, &p.Prizes[i].Name)
	}
	for _, w := range p.worths() {
		if err := w.Check(); err != nil {
			return p, err
		}
	}
	for _, text := range texts {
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

func checkPrize(prize Prize, earlier []Prize) error {
	most := 1
	if prize.For.Ranked() {
		most = rules.MaxPlaces
	}
	switch {
	case !prize.For.Valid():
		return refusal.Malformed.Say("No prize can be for %.40q.", prize.For)
	case slices.ContainsFunc(earlier, func(p Prize) bool { return p.For == prize.For }):
		return refusal.Malformed.Say("There are two prizes for %q.", prize.For)
	case len(prize.Places) < 1 || len(prize.Places) > most:
		return refusal.Malformed.Say("The prize for %q has %d places. It needs one, and can have %d.", prize.For, len(prize.Places), most)
	}
	return nil
}
