package api

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
	"bunco/internal/live"
)

// Money is what the host has said of the money, and what that comes to.
type Money struct {
	pot.Plan
	Pot      rules.Amount `json:"pot" doc:"What has been paid in."`
	Payouts  []Payout     `json:"payouts" doc:"Empty until the event is finished."`
	Leftover rules.Amount `json:"leftover" doc:"What then stays with the host. Below zero, it is what the host must add."`
}

// Payout is all that one person is to be paid.
type Payout struct {
	Player record.ID    `json:"player"`
	Amount rules.Amount `json:"amount"`
}

func moneyOf(v live.View) Money {
	paid := v.Guests.Count().Paid
	m := Money{Plan: v.Pot, Pot: v.Pot.Sums(&v.Game.Rules, paid).Pot}
	if v.Game.Finished() {
		out := v.Pot.Payout(v.Game, v.Results(), paid)
		m.Leftover = out.Leftover
		for _, w := range out.People {
			m.Payouts = append(m.Payouts, Payout{w.Player, w.Total})
		}
	}
	return m
}
