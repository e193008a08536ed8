package shared

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/server/web/ui"
)

// Sums returns what the pot comes to so far.
func Sums(c *ui.Context) pot.Sums { return c.Pot.Sums(c.Rules, c.Takings()) }

// Payout returns who gets what.
func Payout(c *ui.Context) pot.Payout { return c.Payout() }

// KeptFor ends a sentence about the part of the pot that is kept.
func KeptFor(c *ui.Context) string {
	if c.Pot.KeptFor == "" {
		return ""
	}
	return " for " + c.Pot.KeptFor
}

// RaisedFrom says what the sum raised is made of, so that the payout and the treasurer's report can be
// checked against each other. It is empty if there is only one part.
func RaisedFrom(c *ui.Context) string {
	a, sums := c.Accounts(), Sums(c)
	var plus, minus []string
	part := func(sum ledger.Balance, gained, lost string) {
		if money := c.Rules.Money(sum.Size()); sum > 0 {
			plus = append(plus, money+" "+gained)
		} else if sum < 0 {
			minus = append(minus, money+" "+lost)
		}
	}
	part(ledger.Balance(sums.Kept), "set aside from the pot", "")
	part(ledger.Balance(sums.ForPrizes-a.Prizes), "left over after the prizes", "of prizes that the pot does not cover")
	part(a.ByKind[ledger.Raffle], "from the raffle", "")
	part(a.ByKind[ledger.Gift], "in gifts", "")
	part(a.ByKind[ledger.Sponsor], "from sponsors", "")
	part(a.ByKind[ledger.Cost], "", "of costs")
	switch {
	case len(plus) == 0 || len(plus)+len(minus) == 1:
		return ""
	case len(minus) == 0:
		return rules.List(plus, "and")
	}
	return rules.List(plus, "and") + ", less " + rules.List(minus, "and")
}

// PotUnshared reports whether there is, or will be, money for prizes, and no prize has an amount.
func PotUnshared(c *ui.Context) bool {
	return c.Charges() && c.Pot.Kept.Percent < 100*rules.One && !c.Pot.PaysPrizes(c.Rules.Prizes)
}

type payoutView struct {
	leftFor   string
	raised    string
	amountsAt string // where to give the prizes amounts, if none has one
	pot.Payout
	heading string
	keptFor string
	labels  []string // of Payout.People
	notes   []string
	money   func(rules.Amount) string
}

// PayoutTable lists who gets what. Its lines add up to the one at the top.
func PayoutTable(c *ui.Context, out pot.Payout) templ.Component {
	v := &payoutView{
		Payout: out, keptFor: KeptFor(c), notes: payoutNotes(c, out),
		labels: ui.Map(out.People, func(w game.Winnings) string { return c.Label(w.Player) }),
		money:  MoneyAmongPrizes(c, c.Pot.BuyIn, out.Fund, out.Kept),
	}
	v.leftFor = "with the host"
	if v.keptFor != "" && c.Takings() > 0 {
		v.leftFor = "also" + v.keptFor // as the treasurer's report counts it
	}
	if from := RaisedFrom(c); from != "" && (v.keptFor != "" || HasBooks(c)) {
		v.raised = "In all, " + c.Accounts().Raised.In(c.Rules.Money) + " is raised" + v.keptFor + ": " + from + "."
	}
	if PotUnshared(c) {
		v.amountsAt = c.Path("money")
	}
	switch paid := c.Guests.Count().Paid; {
	case c.Pot.BuyIn == 0 && c.Takings() == 0:
		v.heading = "All the prizes offered"
	case c.Pot.BuyIn*rules.Amount(paid) == out.Fund && len(c.Books.Prices) == 0:
		v.heading = "The pot: " + ui.Number(paid) + " paid " + v.money(c.Pot.BuyIn)
	default:
		v.heading = "The pot: tickets, less refunds"
	}
	return v.html()
}

// payoutNotes says what the host should know before handing out the money.
func payoutNotes(c *ui.Context, out pot.Payout) []string {
	var notes []string
	var absent, owing []record.ID
	charges := c.Charges()
	for _, g := range c.Guests.All {
		switch p := c.Game.Player(g.ID); {
		case !charges:
		case g.HasPaid() && (p == nil || !p.Played):
			absent = append(absent, g.ID)
		case !g.HasPaid() && p != nil && p.Played:
			owing = append(owing, g.ID)
		}
	}
	if len(absent) > 0 {
		remedy := "To give a buy-in back, untick Paid."
		if HasBooks(c) {
			remedy = "To record a refund, tap their name under People."
		}
		notes = append(notes, "In the pot, but did not play: "+c.Names(absent...)+". "+remedy)
	}
	if len(owing) > 0 && c.Club.ID != "" {
		notes = append(notes, "Not paid on the night: "+c.Names(owing...)+". The club’s kitty keeps track of that, so record a late buy-in there.")
	} else if len(owing) > 0 {
		notes = append(notes, "Played, but not marked as paid: "+c.Names(owing...)+".")
	}
	for _, prize := range c.Rules.Prizes {
		if prize.For.Given() && prize.Amounts[0] > 0 && len(c.Game.Winners(prize)) == 0 {
			notes = append(notes, "“"+prize.Name+"” has no winner yet, so it has not been paid out.")
		}
	}
	if out.Leftover > 0 && !PotUnshared(c) {
		notes = append(notes, "Money is left over when a prize has no winner, a share is rounded down, or the prizes come to less than the pot.")
	}
	return notes
}
