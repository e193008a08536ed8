// Package play has the pages of players and watchers: a seat at a table, the room,
// threads and scores.
package play

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"play/{player}":   playerPage,
		"tables":          tablesPage,
		"tables/{table}":  watchPage,
		"threads/{table}": threadPage,
		"last-roll":       lastRollPage,
		"standings":       standingsPage,
		"cards/{player}":  scorecardPage,
		"results":         resultsPage,
		"rules":           rulesPage,
		"dice":            dicePage,
	},
	Forms: map[string]handle.FormFunc{
		"roll":       sendRoll,
		"typed-roll": sendTypedRoll,
		"tiebreak":   sendTiebreak,
		"away":       sendAway,
	},
}
