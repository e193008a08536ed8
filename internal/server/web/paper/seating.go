package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

var seatingPrintouts = []printout{
	{listing{"seating", "First seating", "Who starts where, for the door."}, seated, firstSeating},
}

func firstSeating(c *ui.Context) templ.Component {
	tables := c.Game.Tables()
	if c.Round > 0 {
		tables = ui.Map(c.Game.Rounds[0].Tables, (*game.Table).AtOpening)
	}
	return seatingSheet(c.Basics, shared.SeatedViews(c, shared.SeatLines(c, tables)))
}
