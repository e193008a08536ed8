package paper

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

type tableCardsView struct {
	*ui.Basics
	tables int
	key    access.SharedKey
}

func tableCards(c *ui.Context) templ.Component {
	return (&tableCardsView{c.Basics, tablesToPrint(c), c.SharedKey}).html()
}

// goesTo words a move for a table's card.
func goesTo(from, to int) string {
	if from == to {
		return "stay here"
	}
	return "go to table " + ui.Number(to)
}

func tallies(c *ui.Context) templ.Component { return tallySheets(c.Basics, tablesToPrint(c)) }

// printedTarget is a round's number, if the rules fix it beforehand.
func printedTarget(r *rules.Rules, roundOfGame int) string {
	if r.Target == rules.InOrder {
		return ui.Number(r.TargetOrder[roundOfGame%len(r.TargetOrder)])
	}
	return ""
}

// tablesToPrint is the host's number if they gave one, since cards are printed before anyone has come.
func tablesToPrint(c *ui.Context) int {
	expected := len(c.Game.Tables())
	if expected == 0 {
		expected = cmp.Or((c.Guests.Count().Playing+3)/4, 3)
	}
	return c.QueryInt("tables", guests.Max/4, expected)
}
