package plan

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
	"bunco/internal/server/web/ui"
)

// A prizeRow is one prize that could be won at the tables, in the host's form.
type prizeRow struct {
	feat        rules.Feat
	on          bool
	name, order string
	places      []worthAsTyped
	then        []rules.Feat // with an empty one for each further choice
	comesTo     string
}

// prizeRows has the event's prizes in their order, and then those that it could have.
func prizeRows(c *ui.Context) []prizeRow {
	r := c.Rules
	prizes := c.Pot.PrizesOr(r.Prizes)
	var rows []prizeRow
	for _, p := range prizes {
		if p.For.Given() {
			continue
		}
		row := prizeRow{feat: p.For, on: true, name: p.Name, then: rules.Prize{For: p.For, Then: p.Then}.Tiebreaks(), comesTo: comesTo(c, p)}
		for place, w := range p.Places {
			row.places = append(row.places, typedWorth(w))
			if w == (pot.Worth{}) && place > 0 {
				row.places[place].number = "0"
			}
		}
		rows = append(rows, row)
	}
	for _, feat := range rules.Feats() {
		playable := (feat != rules.HoldsBear || r.Bear != rules.NoMark) && (feat != rules.MostWipeouts || r.Wipeout)
		if playable && !feat.Given() && !r.Prizes.Has(feat) {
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
		row.then = typedTiebreaks(f, row.feat)
	}
	for row.feat.Ranked() && (len(row.then) < 2 || row.then[len(row.then)-1] != "" && len(row.then) < len(row.tiebreakChoices(c.Rules))) {
		row.then = append(row.then, "")
	}
	for len(row.places) == 0 || row.feat.Ranked() && (len(row.places) < 3 || row.places[len(row.places)-1].number != "") {
		row.places = append(row.places, worthAsTyped{isShare: len(row.places) > 0 && row.places[0].isShare})
	}
}

// typedTiebreaks leaves out the choices that are empty, or made twice.
func typedTiebreaks(f url.Values, feat rules.Feat) []rules.Feat {
	chosen := ui.Map(f[prizeRow{feat: feat}.field("then")], func(count string) rules.Feat { return rules.Feat(count) })
	return rules.Prize{For: feat, Then: slices.DeleteFunc(chosen, func(count rules.Feat) bool { return !slices.Contains(rules.Counts(), count) })}.Tiebreaks()
}

func (row prizeRow) field(name string) string { return string(row.feat) + "." + name }

func (row prizeRow) placeLabel(place int) string {
	if row.feat.Ranked() {
		return rules.Ordinal(place + 1)
	}
	return "Amount"
}

// tiebreakChoices are the counts that could part people who are level for the prize.
func (row prizeRow) tiebreakChoices(r *rules.Rules) []rules.Feat {
	return slices.DeleteFunc(rules.Prize{For: row.feat, Then: rules.Counts()}.Tiebreaks(), func(count rules.Feat) bool {
		return count == rules.MostWipeouts && !r.Wipeout && !slices.Contains(row.then, count)
	})
}

// A givenRow is a named or draw prize in the host's form, or room for one.
type givenRow struct {
	feat               rules.Feat
	number             int
	name, was, winners string
	places             []worthAsTyped // the last stands for any further winners
	comesTo            string
}

// sparePrizes is how many prizes of a kind can be added at one save.
const sparePrizes = 3

func givenRows(c *ui.Context, feat rules.Feat) (rows []givenRow) {
	for _, p := range c.Pot.PrizesOr(c.Rules.Prizes) {
		if p.For != feat {
			continue
		}
		row := givenRow{name: p.Name, was: p.Name, winners: ui.Number(len(p.Places)), comesTo: comesTo(c, p)}
		places := p.Places
		for n := len(places); n > 1 && places[n-1] == places[n-2]; n-- {
			places = places[:n-1]
		}
		row.places = ui.Map(places, typedWorth)
		rows = append(rows, row)
	}
	rows = append(rows, slices.Repeat([]givenRow{{winners: "1", places: make([]worthAsTyped, 1)}}, sparePrizes)...)
	if f := c.Request.PostForm; f.Get("do") == "pot" && f.Has(givenRow{feat: feat}.field("name")) && !ui.Scripted(c.Request) {
		rows = typedGivenRows(f, feat)
	}
	for i := range rows {
		rows[i].feat, rows[i].number = feat, i
	}
	return rows
}

func typedGivenRows(f url.Values, feat rules.Feat) (rows []givenRow) {
	for row := (givenRow{feat: feat}); f.Has(row.field("name")) && row.number < rules.MaxPrizes+sparePrizes; row.number++ {
		row.name, row.was, row.winners = strings.TrimSpace(f.Get(row.field("name"))), f.Get(row.field("was")), strings.TrimSpace(f.Get(row.field("winners")))
		row.places = typedWorths(f, row.field("place"))
		rows = append(rows, row)
	}
	return rows
}

func (row givenRow) field(name string) string { return fmt.Sprint(row.feat, row.number, ".", name) }

func (row givenRow) nameLabel() string {
	switch {
	case row.feat == rules.Draw && row.number == 0:
		return "What is the door prize?"
	case row.feat == rules.Draw:
		return "What is the " + rules.Ordinal(row.number+1) + " draw for?"
	case row.number == 0:
		return "What is the prize for?"
	}
	return "What is the " + rules.Ordinal(row.number+1) + " one for?"
}

func (row givenRow) placeLabel(place int) string {
	switch {
	case len(row.places) > 1:
		return "For the " + rules.Ordinal(place+1) + " drawn"
	case row.feat == rules.Draw:
		return "Money for each winner, if any"
	}
	return "Money for it, if any"
}

// comesTo says what a prize's shares are worth so far, if it has any.
func comesTo(c *ui.Context, p pot.Prize) string {
	if !slices.ContainsFunc(p.Places, func(w pot.Worth) bool { return w.Percent > 0 }) {
		return ""
	}
	r := c.Rules
	sum := c.Pot.Sums(r, c.Takings()).ForPrizes
	amounts := ui.Map(p.Places, func(w pot.Worth) rules.Amount { return w.Of(r, sum) })
	return "So far that comes to " + rules.List(ui.Map(amounts, r.MoneyAmong(amounts...)), "and") + "."
}
