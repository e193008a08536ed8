package page

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
)

// Money is the buy-in and the prizes.
func Money(s Scene) (Page, error) {
	return Page{Title: "Money and prizes", Tab: hostTab, Body: s.money()}, s.mustHost()
}

func (s Scene) sums() pot.Sums { return s.Pot.Sums(s.rules(), s.Guests.Count().Paid) }

func (s Scene) payout() pot.Payout { return s.Pot.Payout(s.Game, s.Results(), s.Guests.Count().Paid) }

func (s Scene) doorWon() game.Won { return s.Pot.Door.Prize(s.rules(), s.sums()) }

// potSoFar says what the pot comes to, and whether it covers the prizes.
func (s Scene) potSoFar() string {
	r, sums := s.rules(), s.sums()
	money := r.MoneyAmong(sums.Pot, sums.Kept)
	words := fmt.Sprintf("%d paid, so the pot is %s.", s.Guests.Count().Paid, money(sums.Pot))
	if sums.Kept > 0 {
		words += fmt.Sprintf(" %s is kept%s, which leaves %s for prizes.", money(sums.Kept), s.keptFor(), money(sums.ForPrizes))
	}
	promised := s.Pot.Door.Prize(r, sums).Amount + pot.Offered(r, s.Guests.Count().Playing)
	if promised > sums.ForPrizes && sums.Pot > 0 {
		words += fmt.Sprintf(" The prizes come to %s, which is more than that.", money(promised))
	}
	return words
}

// payoutNotes says what the host should know before handing out the money.
func (s Scene) payoutNotes(out pot.Payout) []string {
	var notes []string
	var absent, owing []record.ID
	for _, g := range s.Guests.All {
		switch p := s.Game.Player(g.ID); {
		case s.Pot.BuyIn == 0:
		case g.Paid && (p == nil || !p.Played):
			absent = append(absent, g.ID)
		case !g.Paid && p != nil && p.Played:
			owing = append(owing, g.ID)
		}
	}
	if len(absent) > 0 {
		notes = append(notes, "In the pot, but did not play: "+s.names(absent...)+". To give a buy-in back, untick Paid.")
	}
	if len(owing) > 0 {
		notes = append(notes, "Played, but not marked as paid: "+s.names(owing...)+".")
	}
	if door := s.Pot.Door; door.Offered() && door.Winner == "" {
		notes = append(notes, "The door prize has not been drawn, so it is still with the host.")
	}
	if out.Leftover > 0 {
		notes = append(notes, "Money is left over when a prize has no winner, a share is rounded down, or the prizes come to less than the pot.")
	}
	return notes
}

func (s Scene) keptFor() string {
	if s.Pot.KeptFor == "" {
		return ""
	}
	return " for " + s.Pot.KeptFor
}

// A prizeRow is one possible prize in the host's form.
type prizeRow struct {
	feat        rules.Feat
	on          bool
	name, order string
	places      []string
	comesTo     string
}

// prizeRows has the event's prizes in their order, and then those that it could have.
func (s Scene) prizeRows() []prizeRow {
	r := s.rules()
	prizes := s.Pot.PrizesOr(r.Prizes)
	var rows []prizeRow
	for i, p := range prizes {
		row := prizeRow{feat: p.For, on: true, name: p.Name}
		var amounts []string
		money := r.MoneyAmong(r.Prizes[i].Amounts...)
		for place, w := range p.Places {
			row.places = append(row.places, w.Typed(r))
			if amounts = append(amounts, money(r.Prizes[i].Amounts[place])); w.Percent > 0 {
				row.comesTo = "So far that comes to "
			} else if w.Amount == 0 && place > 0 {
				row.places[place] = "0"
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
		s.finishRow(&rows[i], i)
	}
	return rows
}

// finishRow puts back what a refused form had, and leaves room for another place.
func (s Scene) finishRow(row *prizeRow, i int) {
	row.order = number(i + 1)
	if f := s.Request.PostForm; f.Get("do") == "pot" && !s.scripted() {
		row.on, row.name = slices.Contains(f["prize"], string(row.feat)), f.Get(row.field("name"))
		row.places, row.order = slices.Clone(f[row.field("place")]), f.Get(row.field("order"))
	}
	for len(row.places) == 0 || row.feat.Ranked() && (len(row.places) < 3 || row.places[len(row.places)-1] != "") {
		row.places = append(row.places, "")
	}
}

func (row prizeRow) field(name string) string { return string(row.feat) + "." + name }
