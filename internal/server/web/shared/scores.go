package shared

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A Column is one of the counts on a card.
type Column struct {
	Feat rules.Feat
	Name string
}

// Columns are the counts that matter under these rules.
func Columns(c *ui.Context) []Column {
	r := c.Rules
	columns := []Column{{rules.MostPoints, "Points"}, {rules.MostWins, "Wins"}, {rules.MostLosses, "Losses"}, {rules.MostBuncos, r.Called + "s"}}
	if r.Counts(rules.Triple) {
		columns = append(columns, Column{rules.MostTriples, "Triples"})
	}
	if r.Counts(rules.Wipeout) {
		columns = append(columns, Column{rules.MostWipeouts, "Wipe-outs"})
	}
	return columns
}

// ShownColumns leaves out what, with cards, nobody has typed.
func ShownColumns(c *ui.Context) []Column {
	if c.Game.Dice == rules.Cards {
		return CardColumns(c)
	}
	return Columns(c)
}

// CardColumns are the counts that are asked for on a paper card.
func CardColumns(c *ui.Context) []Column {
	counts := c.Rules.CardCounts()
	return slices.DeleteFunc(Columns(c), func(c Column) bool { return !slices.Contains(counts, c.Feat) })
}

// MainColumn is the count that best says who is ahead: points or else wins, if
// there is a prize for it.
func MainColumn(c *ui.Context) Column {
	if prizes := c.Rules.Prizes; prizes.Has(rules.MostWins) && !prizes.Has(rules.MostPoints) {
		return Columns(c)[1]
	}
	return ShownColumns(c)[0]
}

// TotalsOf returns someone's totals, if they have played.
func TotalsOf(c *ui.Context, id record.ID) (record.Totals, bool) {
	for _, p := range c.Results().Players {
		if p.ID == id {
			return p.Totals, true
		}
	}
	return record.Totals{}, false
}
