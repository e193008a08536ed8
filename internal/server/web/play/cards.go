package play

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A cardsView is the page of someone who keeps a paper card. Only their first table is known.
type cardsView struct {
	*ui.Basics
	atTable, partner, placeTaken string
	roomHeading, ownCard         templ.Component
}

func withCards(c *ui.Context, me record.ID) templ.Component {
	t := seatedAt(c, me).table
	v := &cardsView{Basics: c.Basics, atTable: c.Game.AtTable(t.Number), partner: c.Name(t.Seats.PartnerOf(me)), roomHeading: shared.RoomHeading(c), ownCard: ownCard(c, me)}
	if shared.MovedThemselves(c) {
		v.placeTaken = placeTaken(c, me)
	}
	return v.html()
}

// placeTaken tells someone who keeps a paper card how to find the seat that they took over.
func placeTaken(c *ui.Context, id record.ID) string {
	for _, sub := range slices.Backward(c.Game.Seating().Substitutions) {
		switch {
		case sub.With != id:
		case c.IsGhost(sub.Player):
			return "You take the place of a ghost. Look for a table with an empty chair."
		default:
			return "You take " + c.Name(sub.Player) + "’s place. Ask where they were sitting."
		}
	}
	return ""
}
