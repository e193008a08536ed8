package plan

import (
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// claimsPage shows the host who has taken a name from her list with only the join code.
func claimsPage(c *ui.Context) ui.Page {
	claims, paging := ui.Paginate(c, shared.Claims(c, c.Guests.All...), 30, func(claim shared.Claim) string { return claim.Guest.Label })
	return ui.Page{Title: "Claimed names", Tab: ui.HostTab, Body: claimsList(c.Basics, claims, paging), Changed: c.Live.RoomChanged()}
}
