package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// The ledger is kept in three places, and this file reads them as one: each guest's
// payments, the books' own lines, and the ticks that stand for the buy-in as it is now.

// Ledger returns every line, each with whom it is from. A tick is a line of cash with no id.
func (s *State) Ledger() ledger.Lines {
	var lines ledger.Lines
	for _, g := range s.Guests.All {
		lines = append(lines, s.LedgerOf(g)...)
	}
	return append(lines, s.Books.Lines...)
}

// LedgerOf returns one guest's part of the Ledger.
func (s *State) LedgerOf(g *guests.Guest) ledger.Lines {
	lines := slices.Concat(slices.Repeat(ledger.Lines{s.tick()}, g.Ticks()), g.Payments)
	for i := range lines {
		lines[i].Who = cmp.Or(lines[i].Who, g.Label)
	}
	return lines
}

func (s *State) tick() ledger.Line {
	return ledger.Line{Kind: ledger.Ticket, Amount: s.Pot.BuyIn, Method: ledger.Cash}
}

// Takings is the tickets less the refunds, which is the pot that shares are worked out from.
func (s *State) Takings() rules.Amount { return s.Books.Lines.Pot() + s.Guests.Takings(s.Pot.BuyIn) }

// Payout is where the pot goes, once the event is finished.
func (s *State) Payout() pot.Payout { return s.Pot.Payout(s.Game, s.Results(), s.Takings()) }

// Prices returns what is on sale. The buy-in comes first, and has no name.
func (s *State) Prices() ledger.Prices {
	if s.Pot.BuyIn == 0 {
		return s.Books.Prices
	}
	return append(ledger.Prices{{Amount: s.Pot.BuyIn}}, s.Books.Prices...)
}

// Charges reports whether it costs anything to come: there is a price, or people have bought tickets.
func (s *State) Charges() bool {
	return s.Pot.BuyIn > 0 || len(s.Books.Prices) > 0 || s.Takings() > 0
}

// Owes reports whether a guest would have to pay, if the event [State.Charges]. A buy-in is only for those who play.
func (s *State) Owes(g *guests.Guest) bool {
	return !g.HasPaid() && !g.Computer && (!g.OnlyEating || len(s.Books.Prices) > 0)
}

// PaidOneBuyIn reports whether all that a guest has paid is today's buy-in, in cash.
func (s *State) PaidOneBuyIn(g *guests.Guest) bool {
	held := g.Payments.Held()
	if len(held) != 1 || g.Paid {
		return len(held) == 0 && g.Ticks() == 1
	}
	ticket := held[0]
	return ticket.Method == ledger.Cash && ticket.Amount == s.Pot.BuyIn && g.Payments.Left(ticket) == ticket.Balance()
}

// Accounts are what the treasurer is told.
type Accounts struct {
	ledger.Totals
	Prizes rules.Amount   `json:"prizes" doc:"The prize money paid out or, until the event is finished, on offer."`
	Raised ledger.Balance `json:"raised" doc:"All that came in, less refunds, costs and prizes."`
	Box    ledger.Balance `json:"box" doc:"The cash that there should be. Prizes come out of it once the event is finished."`
}

// Accounts adds everything up.
func (s *State) Accounts() Accounts {
	a := Accounts{Totals: s.Ledger().Totals()}
	a.Box = ledger.Balance(a.Float) + a.ByMethod[ledger.Cash].Net()
	if s.Game.Finished() {
		for _, w := range s.Payout().People {
			a.Prizes += w.Total
		}
		a.Box -= ledger.Balance(a.Prizes)
	} else {
		a.Prizes = s.Pot.Promised(&s.Game.Rules, s.Takings(), s.Guests.Count().Playing)
	}
	a.Raised = a.Net - ledger.Balance(a.Prizes)
	return a
}

// Unpaid lists those who have a place, and have not paid for it.
func (s *State) Unpaid() (ids []record.ID) {
	if !s.Charges() {
		return nil
	}
	for _, g := range s.Guests.All {
		if g.Reply == guests.Yes && !g.Waiting && s.Owes(g) {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// CheckMoneyFits refuses a change of rules after which a price or a payment could not be written.
func (s *State) CheckMoneyFits(next *rules.Rules) error {
	for _, l := range s.Ledger() {
		if l.ID != 0 && ledger.CheckPayable(next, l.Amount) != nil {
			return refusal.BadRules.Say("The books have %s, which has more decimal places than these rules’ money.", s.Game.Rules.Money(l.Amount))
		}
	}
	if _, err := s.Books.Prices.Tidy(next); err != nil {
		return refusal.BadRules.Say("Please change the ticket prices first. %v", err)
	}
	return s.Pot.CheckBuyIn(&s.Game.Rules, next)
}
