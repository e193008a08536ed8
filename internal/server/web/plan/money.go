package plan

import (
	"cmp"
	"fmt"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A moneyView is the host's form for the buy-in and the prizes.
type moneyView struct {
	*ui.Basics
	pot                 pot.Plan // without its prizes
	potSoFar, shortfall string
	seen                string
	split               []string // a suggestion, while no prize has an amount
	prizeRows           []prizeRow
	named, draws        []givenRow
	prices              []priceAsTyped
	hasPrices, hasBooks bool
	fault               fieldFault
}

// MoneyPage is a club's too.
func MoneyPage(c *ui.Context) ui.Page {
	v := &moneyView{Basics: c.Basics, pot: c.Pot, shortfall: shortfall(c), prizeRows: prizeRows(c), hasBooks: shared.HasBooks(c) && !c.OfClub}
	v.pot.Prizes, v.named, v.draws = nil, givenRows(c, rules.Named), givenRows(c, rules.Draw)
	v.seen = moneyDigest(c.Pot, c.Books.Prices, c.Rules)
	v.fault, _ = c.FormResult.(fieldFault)
	if c.Charges() && !c.OfClub {
		v.potSoFar = potSoFar(c)
	}
	if shared.PotUnshared(c) {
		v.split = suggestedSplit(c)
	}
	v.prices = ui.Map(c.Books.Prices, func(p ledger.Price) priceAsTyped {
		return priceAsTyped{p.Name, p.Amount.String(), ui.Number(p.Admits())}
	})
	if f := c.Request.PostForm; f.Get("do") == "pot" {
		v.prices = typedPrices(f)
	}
	v.hasPrices = len(v.prices) > 0
	for range min(max(3-len(v.prices), 2), ledger.MaxPrices-len(v.prices)) {
		v.prices = append(v.prices, priceAsTyped{places: "1"})
	}
	return ui.Page{Title: "Money and prizes", Tab: ui.HostTab, Body: v.html()}
}

// potSoFar says what the pot comes to, and whether it covers the prizes.
func potSoFar(c *ui.Context) string {
	r, sums := c.Rules, shared.Sums(c)
	money := r.MoneyAmong(sums.Pot, sums.Kept)
	words := fmt.Sprintf("%d paid, so the pot is %s.", c.Guests.Count().Paid, money(sums.Pot))
	if sums.Kept > 0 {
		words += fmt.Sprintf(" %s is set aside%s, which leaves %s for prizes.", money(sums.Kept), shared.KeptFor(c), money(sums.ForPrizes))
	}
	if promised := c.Pot.Promised(r, sums.Pot, c.Guests.Count().Playing); promised > sums.ForPrizes && sums.Pot > 0 {
		words += fmt.Sprintf(" The prizes come to %s, which is more than that.", money(promised))
	}
	return words
}

// suggestedSplit has a line for each prize's share, with what that comes to once everyone has paid.
func suggestedSplit(c *ui.Context) (lines []string) {
	r := c.Rules
	forPrizes := c.Pot.Sums(r, expectedPot(c)).ForPrizes
	for _, prize := range c.Pot.Split(r.Prizes).Prizes {
		if share := prize.Places[0]; share.Percent > 0 {
			line := fmt.Sprintf("%s: %s%%", cmp.Or(prize.Name, r.FeatName(prize.For)), share.Percent)
			if forPrizes > 0 {
				line += ", or " + r.Money(share.Of(r, forPrizes))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func usualPrice(c *ui.Context) rules.Amount {
	usual := cmp.Or(c.Prices()...)
	return c.Rules.Share([]rules.Amount{usual.Amount}, usual.Admits())
}

func expectedPot(c *ui.Context) rules.Amount {
	return c.Takings() + usualPrice(c)*rules.Amount(len(c.Unpaid()))
}

// shortfall warns of prizes that the pot will not cover, even when everyone has paid.
func shortfall(c *ui.Context) string {
	r, each, players := c.Rules, usualPrice(c), c.Guests.Count().Playing
	short := func(pot rules.Amount, players int) rules.Amount {
		return c.Pot.Promised(r, pot, players) - c.Pot.Sums(r, pot).ForPrizes
	}
	if expected := expectedPot(c); expected > 0 {
		if short(expected, players) <= 0 {
			return ""
		}
		return fmt.Sprintf("Even when everyone who is coming has paid, the prizes come to %s more than the %s that there is for them. You would have to add that.",
			r.Money(short(expected, players)), r.Money(c.Pot.Sums(r, expected).ForPrizes))
	}
	// Nobody is coming yet, so it says how many must.
	enough := 1
	for each > 0 && enough <= guests.Max && short(each*rules.Amount(enough), enough) > 0 {
		enough += 1 + enough/200
	}
	switch {
	case each == 0 || enough <= 4:
		return ""
	case enough > guests.Max:
		return "The prizes come to more than the pot, however many people pay. You would have to add the rest."
	}
	return fmt.Sprintf("The prizes come to more than the pot until %d people have paid.", enough)
}

func (v *moneyView) currency() string { return cmp.Or(strings.TrimSpace(v.Rules.Currency), "Money") }

// retyped returns what a refused form had for a worth, or else what is saved.
func (v *moneyView) retyped(field string, saved pot.Worth) worthAsTyped {
	if f := v.Request.PostForm; f.Get("do") == "pot" && f.Has(field) && !ui.Scripted(v.Request) {
		return typedWorths(f, field)[0]
	}
	return typedWorth(saved)
}
