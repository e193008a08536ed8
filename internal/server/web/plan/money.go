package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A moneyView is the host's form for the buy-in and the prizes.
type moneyView struct {
	*ui.Basics
	pot       pot.Plan // without its prizes
	potSoFar  string
	prizeRows []prizeRow
}

func moneyPage(c *ui.Context) ui.Page {
	v := &moneyView{Basics: c.Basics, pot: c.Pot, potSoFar: potSoFar(c), prizeRows: prizeRows(c)}
	v.pot.Prizes = nil
	return ui.Page{Title: "Money and prizes", Tab: ui.HostTab, Body: v.html()}
}

// potSoFar says what the pot comes to, and whether it covers the prizes.
func potSoFar(c *ui.Context) string {
	r, sums := c.Rules, shared.Sums(c)
	money := r.MoneyAmong(sums.Pot, sums.Kept)
	words := fmt.Sprintf("%d paid, so the pot is %s.", c.Guests.Count().Paid, money(sums.Pot))
	if sums.Kept > 0 {
		words += fmt.Sprintf(" %s is kept%s, which leaves %s for prizes.", money(sums.Kept), shared.KeptFor(c), money(sums.ForPrizes))
	}
	promised := c.Pot.Door.Prize(r, sums).Amount + pot.Offered(r, c.Guests.Count().Playing)
	if promised > sums.ForPrizes && sums.Pot > 0 {
		words += fmt.Sprintf(" The prizes come to %s, which is more than that.", money(promised))
	}
	return words
}

// A prizeRow is one possible prize in the host's form.
type prizeRow struct {
	feat        rules.Feat
	on          bool
	name, order string
	places      []worthAsTyped
	comesTo     string
}

// prizeRows has the event's prizes in their order, and then those that it could have.
func prizeRows(c *ui.Context) []prizeRow {
	r := c.Rules
	prizes := c.Pot.PrizesOr(r.Prizes)
	var rows []prizeRow
	for i, p := range prizes {
		row := prizeRow{feat: p.For, on: true, name: p.Name}
		var amounts []string
		money := r.MoneyAmong(r.Prizes[i].Amounts...)
		for place, w := range p.Places {
			row.places = append(row.places, typedWorth(w))
			if amounts = append(amounts, money(r.Prizes[i].Amounts[place])); w.Percent > 0 {
				row.comesTo = "So far that comes to "
			} else if w.Amount == 0 && place > 0 {
				row.places[place].number = "0"
			}
		}
		if row.comesTo != "" {
			row.comesTo += rules.List(amounts, "and") + "."
		}
		rows = append(rows, row)
	}
	for _, feat := range rules.Feats() {
		playable := (feat != rules.HoldsBear || r.Bear != rules.NoMark) && (feat != rules.MostWipeouts || r.Wipeout)
		if playable && !r.Prizes.Has(feat) {
			rows = append(rows, prizeRow{feat: feat})
		}
	}
	for i := range rows {
		finishRow(c, &rows[i], i)
	}
	return rows
}

// finishRow puts back what a refused form had, and leaves room for another place.
func finishRow(c *ui.Context, row *prizeRow, i int) {
	row.order = ui.Number(i + 1)
	if f := c.Request.PostForm; f.Get("do") == "pot" && !ui.Scripted(c.Request) {
		row.on, row.name = slices.Contains(f["prize"], string(row.feat)), f.Get(row.field("name"))
		row.places, row.order = typedWorths(f, row.field("place")), f.Get(row.field("order"))
	}
	for len(row.places) == 0 || row.feat.Ranked() && (len(row.places) < 3 || row.places[len(row.places)-1].number != "") {
		row.places = append(row.places, worthAsTyped{isShare: len(row.places) > 0 && row.places[0].isShare})
	}
}

func (row prizeRow) field(name string) string { return string(row.feat) + "." + name }

func (row prizeRow) placeLabel(place int) string {
	if row.feat.Ranked() {
		return rules.Ordinal(place + 1)
	}
	return "Amount"
}

func (v *moneyView) currency() string { return cmp.Or(strings.TrimSpace(v.Rules.Currency), "Money") }

// retyped returns what a refused form had for a worth, or else what is saved.
func (v *moneyView) retyped(field string, saved pot.Worth) worthAsTyped {
	if f := v.Request.PostForm; f.Get("do") == "pot" && f.Has(field) && !ui.Scripted(v.Request) {
		return typedWorths(f, field)[0]
	}
	return typedWorth(saved)
}
