// Package treasury has the door, the ledger and the raffle.
package treasury

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"door":                  doorPage,
		"sell":                  ui.HostOnly(sellPage),
		"people/{player}/money": accountPage,
		"treasurer":             ui.HostOnly(treasurerPage),
		"treasurer/{payment}":   paymentPage,
		"raffle":                ui.HostOnly(rafflePage),
	},
	Forms: map[string]handle.FormFunc{"sell": sell},
}
