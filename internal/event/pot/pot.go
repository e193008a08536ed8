// Package pot is an event's money: the buy-in, what is kept back, prizes as
// shares, and a payout that adds up. Money is recorded here, never moved.
package pot

import (
	"math/big"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Worth is a fixed amount or a share, and never both. The zero value is a prize with no money, such as a gift.
type Worth struct {
	Amount  rules.Amount `json:"amount,omitzero"`
	Percent rules.Amount `json:"percent,omitzero"`
}

const (
	hundredPercent = 100 * rules.One
	// maxAmount keeps a full hall's buy-ins from overflowing an Amount.
	maxAmount = 100_000_000 * rules.One
	// maxOffered keeps the sum of the prizes and the pot from overflowing an Amount.
	maxOffered = 5_000_000_000_000 * rules.One
)

// ReadWorth reads a number as a browser's number input sends it, as money or as a percentage.
func ReadWorth(r *rules.Rules, number string, isShare bool) (w Worth, err error) {
	var n rules.Amount
	switch {
	case number != "" && n.UnmarshalJSON([]byte(number)) != nil:
		return w, refusal.Malformed.Say("“%.20s” is not an amount. Write it like 5 or 12.50.", number)
	case isShare:
		w.Percent = n
	case r.Share([]rules.Amount{n}, 1) != n:
		return w, refusal.Malformed.Say("“%.20s” has more decimal places than this event’s money, which has %d. You can change that in the house rules.", number, r.Decimals)
	default:
		w.Amount = n
	}
	return w, w.Check()
}

// Check refuses a worth that ReadWorth would not give. It allows any decimal
// places, since the rules may have changed after it was typed.
func (w Worth) Check() error {
	switch {
	case w.Amount != 0 && w.Percent != 0:
		return refusal.Malformed.Say("A sum is an amount or a share, and never both.")
	case w.Percent > hundredPercent:
		return refusal.Malformed.Say("%s%% is more than the whole pot.", w.Percent)
	case w.Amount > maxAmount:
		return refusal.Malformed.Say("%s is more than %s, which is the most.", w.Amount, maxAmount)
	}
	return nil
}

// Of returns what the worth comes to, rounded down, given the sum that it may be a share of.
func (w Worth) Of(r *rules.Rules, sum rules.Amount) rules.Amount {
	share := new(big.Int).Mul(big.NewInt(int64(sum)), big.NewInt(int64(w.Percent)))
	return r.Share([]rules.Amount{w.Amount, rules.Amount(share.Quo(share, big.NewInt(int64(hundredPercent))).Int64())}, 1)
}

// A Plan is what the host has said of the money.
type Plan struct {
	BuyIn   rules.Amount `json:"buy_in,omitzero"`
	Kept    Worth        `json:"kept,omitzero"`
	KeptFor string       `json:"kept_for,omitzero"`
	// Prizes is nil while the rules' own prizes stand.
	Prizes []Prize `json:"prizes,omitzero"`
	// Door is only ever read in. [Plan.WithDoorAsDraw] moves it to Prizes.
	Door Door `json:"door,omitzero" doc:"Short for one more prize: a draw called Door prize."`
}

// Check refuses shares that could not be paid, whatever the pot came to.
func (p Plan) Check() error {
	var shares rules.Amount
	for _, prize := range p.Prizes {
		for _, w := range prize.Places {
			shares += w.Percent
			if prize.For == rules.Everyone && w.Percent > 0 {
				return refusal.Malformed.Say("What everyone gets must be a fixed amount, not a share.")
			}
		}
	}
	if shares > hundredPercent {
		return refusal.Malformed.Say("The shares add up to %s%%, which is more than there is.", shares)
	}
	return nil
}

// NeedsPot reports whether anything is kept from the pot, or is a share of it.
func (p Plan) NeedsPot() bool {
	return p.Kept != Worth{} || slices.ContainsFunc(p.worths(), func(w Worth) bool { return w.Percent > 0 })
}

// CheckBuyIn refuses a change of rules after which the buy-in could not be paid.
func (p Plan) CheckBuyIn(now, next *rules.Rules) error {
	if next.Share([]rules.Amount{p.BuyIn}, 1) != p.BuyIn {
		return refusal.BadRules.Say("The buy-in of %s has more decimal places than these rules’ money, which has %d. Please change the buy-in first.", now.Money(p.BuyIn), next.Decimals)
	}
	return nil
}

// CheckPrizes refuses prizes too large to add up, for some number of people.
func CheckPrizes(prizes rules.Prizes, players int) error {
	left := maxOffered
	for _, prize := range prizes {
		winners := rules.Amount(1)
		if prize.For == rules.Everyone {
			winners = rules.Amount(players)
		}
		for _, amount := range prize.Amounts {
			if amount > left/winners {
				return refusal.BadRules.Say("prizes can come to at most 5 trillion in all, counting what everyone gets %d times.", players)
			}
			left -= amount * winners
		}
	}
	return nil
}

// Sums are how a pot is parted.
type Sums struct{ Pot, Kept, ForPrizes rules.Amount }

// Sums takes the kept part first. Prizes' shares are of what is left.
func (p Plan) Sums(r *rules.Rules, pot rules.Amount) Sums {
	kept := min(p.Kept.Of(r, pot), pot)
	return Sums{pot, kept, pot - kept}
}

// Promised is all that the prizes come to if each is won, with some pot and some number of players.
func (p Plan) Promised(r *rules.Rules, pot rules.Amount, players int) rules.Amount {
	with := *r
	if p.Prizes != nil {
		with.Prizes = p.Amounts(r, pot)
	}
	return Offered(&with, players)
}

// A Payout is where all the money goes: Fund is Kept, every Total and Leftover together.
type Payout struct {
	// Fund is the pot or, with no buy-in and no tickets, all that the prizes offer.
	Fund, Kept rules.Amount
	People     []game.Winnings
	// Leftover stays with the host, for whomever the kept part is for. Below zero, it is what the host must add.
	Leftover rules.Amount
}

// Payout adds up a finished event.
func (p Plan) Payout(g *game.State, res game.Results, pot rules.Amount) Payout {
	sums := p.Sums(&g.Rules, pot)
	out := Payout{Fund: sums.Pot, Kept: sums.Kept, People: g.Winnings(res)}
	if p.BuyIn == 0 && pot == 0 {
		out.Fund = Offered(&g.Rules, countAwards(res, rules.Everyone))
	}
	out.Leftover = out.Fund - out.Kept
	for _, w := range out.People {
		out.Leftover -= w.Total
	}
	return out
}

// Offered is all that the prizes come to if each is won, when some number of people play.
func Offered(r *rules.Rules, players int) (sum rules.Amount) {
	for _, prize := range r.Prizes {
		amount := r.Share(prize.Amounts, 1)
		if prize.For == rules.Everyone {
			amount *= rules.Amount(players)
		}
		sum += amount
	}
	return sum
}

func countAwards(res game.Results, feat rules.Feat) (n int) {
	for _, a := range res.Awards {
		if a.For == feat {
			n++
		}
	}
	return n
}
