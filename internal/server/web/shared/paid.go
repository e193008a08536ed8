package shared

import (
	"slices"

	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/server/web/ui"
)

// PaysByTap reports whether a guest's buy-in is simple enough for [PaidToggle].
func PaysByTap(c *ui.Context, g *guests.Guest) bool {
	return c.Pot.BuyIn > 0 && len(c.Books.Prices) == 0 && paidInCash(g)
}

// paidInCash reports whether one tap may take back whatever a guest has paid, since another would put it back.
func paidInCash(g *guests.Guest) bool {
	return !slices.ContainsFunc(g.Payments.Held(), func(l ledger.Line) bool { return l.Method != ledger.Cash || g.Payments.Left(l) != l.Balance() })
}
