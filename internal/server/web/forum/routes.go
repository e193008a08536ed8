// Package forum has the pages of a game master, who runs a game in a forum's own threads.
package forum

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"picks": ui.HostOnly(picksPage),
		"order": ui.HostOnly(orderPage),

		"discord": discordPage,

		"paste": pastePage,

		"forum": ui.HostOnly(forumPage),
		"copy":  copyPage,
	},
	Forms: map[string]handle.FormFunc{
		"set-teams":      setTeams,
		"set-post-style": setPostStyle,

		"paste": pasteRolls,
	},
}
