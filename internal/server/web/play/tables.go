package play

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// tablesPage is the whole room at a glance.
func tablesPage(c *ui.Context) (ui.Page, error) {
	return ui.Page{Title: "Tables", Tab: ui.TablesTab, Frame: ui.Wide, Body: room(c), Changed: c.Live.AnyChanged()}, nil
}

func room(c *ui.Context) templ.Component {
	var content templ.Component
	switch {
	case c.Phase == game.Signup:
		content = arrivalsCard(shared.HeadCount(c), shared.Arrivals(c, 48))
	case c.Phase == game.Finished:
		content = templ.Join(shared.PrizeList(c), standingsButton(c.Basics))
	case c.AtBreak:
		content = templ.Join(shared.TableGrid(c), leaders(c))
	default:
		content = shared.TableGrid(c)
	}
	return roomFrame(c.Basics, shared.RoomHeading(c), shared.PausedNote(c), content)
}
