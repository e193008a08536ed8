package ledger

import (
	"slices"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// A Price is one kind of ticket.
type Price struct {
	Name   string       `json:"name"`
	Amount rules.Amount `json:"amount,omitzero" doc:"For the whole ticket. A free one has none."`
	Places int          `json:"places,omitzero" doc:"How many people it lets in, if more than one."`
}

// Prices are in the order that they are offered.
type Prices []Price

// The most prices, and the most places on one ticket.
const (
	MaxPrices = 12
	MaxPlaces = 12
)

// Admits is how many people the ticket lets in.
func (p Price) Admits() int { return max(p.Places, 1) }

// For is what some places cost, if they make whole tickets.
func (p Price) For(places int) (_ rules.Amount, whole bool) {
	return p.Amount * rules.Amount(places/p.Admits()), places%p.Admits() == 0
}

// Find returns the price with a name, whatever its case.
func (ps Prices) Find(name string) (Price, bool) {
	i := slices.IndexFunc(ps, func(p Price) bool { return names.Key(p.Name) == names.Key(name) })
	if i < 0 {
		return Price{}, false
	}
	return ps[i], true
}

// Tidy checks prices from anywhere.
func (ps Prices) Tidy(r *rules.Rules) (tidy Prices, err error) {
	if len(ps) > MaxPrices {
		return nil, refusal.Malformed.Say("There can be at most %d ticket prices.", MaxPrices)
	}
	for _, p := range ps {
		p.Name, err = names.Line("ticket’s name", p.Name, MaxText)
		switch _, twice := tidy.Find(p.Name); {
		case err != nil:
			return nil, err
		case p.Name == "":
			return nil, refusal.Malformed.Say("Each ticket price needs a name, such as “Early bird”.")
		case twice:
			return nil, refusal.Malformed.Say("Two tickets are called “%s”.", names.InSentence(p.Name))
		case p.Places < 0 || p.Places > MaxPlaces:
			return nil, refusal.Malformed.Say("One ticket can be for 1 to %d people.", MaxPlaces)
		case p.Amount > MaxAmount:
			return nil, refusal.Malformed.Say("A price can be at most %s.", MaxAmount)
		}
		if err := CheckPayable(r, p.Amount); err != nil {
			return nil, err
		}
		tidy = append(tidy, p)
	}
	return tidy, nil
}
