package compat

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/event/raffle"
)

// mended is in its second round, after every kind of correction.
func (c *club) mended() *night {
	n := c.create("A night of mistakes", rules.Tallied, rules.Hall(), `"games":1,"rounds":3,"partners":"chosen"`, "Ann Bea Cy Di Eve Flo Gus Hal")
	n.do(host, game.NextRound{Target: 4}, game.NextRound{Target: 4}, game.Repick{Repick: record.Repick{Player: "p1", Partner: "p4"}},
		game.Hold{}, game.Release{}, final(1, 1, 21, 3), final(1, 2, 9, 3),
		game.NextRound{Target: 2}, game.NextRound{Target: 2}, game.Retract{Retract: record.Retract{Round: 2}},
		game.NextRound{Target: 2}, game.NextRound{Target: 2}, final(1, 2, 3, 9), game.ConfirmSeats{ConfirmSeats: record.ConfirmSeats{Round: 1, Table: 2}},
		event.AddPlayer{Name: "Ivy"}, game.Replace{Player: "p8", With: "p9", From: game.NextRoundOn}, event.Stay{Player: "p1", On: true})
	return n
}

// forum has one table whose order the host set, and one whose first roll has said who starts.
func (c *club) forum() *night {
	n := c.create("On our own forum", rules.Typed, rules.Forum(), `"rounds":2`, "Ann Bea Cy Di Eve Flo Gus Hal")
	head := game.TableChoice{Table: 1, Partners: [2]record.ID{"p1", "p2"}, Order: [2]record.ID{"p4", "p1"}}
	n.do(host, event.FirstRoll{On: true}, game.NextRound{}, game.SetTeams{Round: 1, Start: true, Tables: []game.TableChoice{head}},
		game.Roll{Table: 2, Player: "p6", Dice: &[3]dice.Face{2, 2, 2}})
	return n
}

// fundraiser has a seating plan, a theme, a ledger and a raffle, and is over.
func (c *club) fundraiser() *night {
	n := c.create("For the roof", rules.Cards, rules.Classic(), `"games":2`, "Ann Bea")
	prices := ledger.Prices{{Name: "Pair", Amount: 45 * rules.One, Places: 2}}
	n.do(host, event.SetPot{Plan: pot.Plan{BuyIn: 25 * rules.One, KeptFor: "the roof"}, Prices: prices}, event.SetLook{Theme: "pink"},
		event.Sell{Name: "Cy", Tender: event.Tender{Method: ledger.Cheque, Ticket: "Pair"}},
		event.Pay{Players: []record.ID{"p1"}, Tender: event.Tender{Method: ledger.Card}},
		event.RecordMoney{Kind: ledger.Sponsor, Amount: 100 * rules.One, Method: ledger.Online, Who: "Acme"},
		event.AddRaffleTickets{Run: raffle.Run{First: "001", Last: "050"}}, event.DrawRaffle{Prize: "A ham"},
		event.PlanSeats{Tables: [][]record.ID{{"p3", "p4", "p1"}}}, event.Stay{Player: "p3", On: true}, game.NextRound{})
	for i, id := range []record.ID{"p1", "p2", "p3", "p4"} {
		n.do(host, game.SetCard(record.Card{Player: id, Game: 1}), game.ClearCardOf(id, 1), game.SetCard(record.Card{Player: id, Totals: record.Totals{Wins: 4 + i, Losses: 8 - i}}))
	}
	n.do(host, game.ClearCardOf("p4", game.WholeNight), game.End{})
	return n
}
