package api

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/event/raffle"
	"bunco/internal/live"
)

// Money is what the host has said of the money, and what that comes to.
type Money struct {
	pot.Plan
	Prices   ledger.Prices  `json:"prices" doc:"Tickets besides the buy-in."`
	Pot      rules.Amount   `json:"pot" doc:"What has been paid for tickets, less refunds."`
	Payouts  []Payout       `json:"payouts" doc:"Empty until the event is finished."`
	Leftover ledger.Balance `json:"leftover" doc:"What then stays with the host. Below zero, it is what the host must add."`

	Accounts event.Accounts   `json:"accounts"`
	Payments []ledger.Payment `json:"payments" doc:"The whole ledger, oldest first. Someone who is only ticked as paid has payment 0, in cash, at the buy-in."`
	Unpaid   []record.ID      `json:"unpaid"`
	Donors   []ledger.Donor   `json:"donors"`
	Shown    ledger.Shown     `json:"shown" doc:"On the big screen."`
	Raffle   raffle.Raffle    `json:"raffle"`
}

// Payout is all that one person is to be paid.
type Payout struct {
	Player record.ID    `json:"player"`
	Amount rules.Amount `json:"amount"`
}

func moneyOf(v live.View) Money {
	lines := v.Ledger()
	m := Money{
		Plan: v.Pot, Prices: v.Books.Prices, Pot: v.Takings(), Accounts: v.Accounts(), Payments: lines.Payments(),
		Unpaid: v.Unpaid(), Donors: lines.Donors(), Shown: v.Books.Shown, Raffle: v.Books.Raffle,
	}
	if v.Game.Finished() {
		out := v.Payout()
		m.Leftover = ledger.Balance(out.Leftover)
		for _, w := range out.People {
			m.Payouts = append(m.Payouts, Payout{w.Player, w.Total})
		}
	}
	return m
}
