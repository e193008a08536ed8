// Package hall has the pages that run an event while it is played: the Host page,
// the tally pad, the grids for paper scores, seating and the big screen.
package hall

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"host":        ui.HostOnly(hostPage),
		"replies":     repliesPage,
		"finish":      finishPage,
		"pad/{table}": padPage,
		"entry":       entryPage,
		"seats":       seatsPage,
		"reseat":      reseatPage,
		"screen":      screenPage,
	},
	Forms: map[string]handle.FormFunc{
		"add-player": shared.AskingIfSeveral(addPlayer),
		"all-paid":   allPaid,
		"next-round": nextRound,
		"finish":     finishNight,
		"handed-in":  answerCards,
		"tap":        sendTap,
		"swap":       swapSeats,
		"plan":       editPlan,
		"award":      sendAward,
		"roll-off":   sendRollOff,
		"sheets":     saveRows(readSheet),
		"cards":      saveRows(readCard),
	},
}
