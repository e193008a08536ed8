package shared

import (
	"github.com/a-h/templ"

	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

// PaidToggle takes a guest's buy-in in cash with one tap, or gives it back. Where a second tap
// would not put back just what the first took, it is empty, and the note says how things stand.
func PaidToggle(c *ui.Context, g *guests.Guest) (toggle templ.Component, note string) {
	paid, owes := g.HasPaid(), g.Reply != guests.No && c.Owes(g)
	switch {
	case !paid && !owes, !c.Charges():
	case c.Pot.BuyIn > 0 && len(c.Books.Prices) == 0 && (owes || c.PaidOneBuyIn(g)):
		return paidToggle(c.Person(g.ID), paid), ""
	case paid:
		note = " · Paid"
	default:
		note = " · Not paid"
	}
	return templ.NopComponent, note
}
