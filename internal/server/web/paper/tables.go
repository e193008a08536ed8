package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server/web/shared"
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

func firstSeating(c *ui.Context) templ.Component {
	tables := c.Game.Tables()
	if c.Round > 0 {
		tables = ui.Map(c.Game.Rounds[0].Tables, (*game.Table).AtOpening)
	}
	return seatingSheet(c.Basics, shared.SeatedViews(c, shared.SeatLines(c, tables)))
}
