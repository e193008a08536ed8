// Package plan has the pages for getting an event ready and looking after it: the
// invitation, replies, people, the potluck, rules, money, links and moving.
package plan

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{
		"invitation":            ui.HostOnly(editInvitationPage),
		"messages":              ui.HostOnly(messagesPage),
		"reply":                 replyPage,
		"reply/{player}":        replyPage,
		"people":                ui.HostOnly(peoplePage),
		"people/{player}":       personPage,
		"import":                importPage,
		"people/{player}/merge": mergePage,
		"claims":                ui.HostOnly(claimsPage),
		"potluck":               potluckPage,
		"house-rules":           ui.HostOnly(HouseRulesPage),
		"money":                 ui.HostOnly(MoneyPage),
		"other-device":          ui.HostOnly(otherDevicePage),
		"links":                 ui.HostOnly(linksPage),
		"again":                 ui.HostOnly(againPage),
		"monthly":               ui.HostOnly(monthlyPage),
		"hand-over":             ui.HostOnly(handOverPage),
		"move":                  ui.HostOnly(movePage),
		"moved":                 ui.HostOnly(movedPage),
	},
	Forms: map[string]handle.FormFunc{
		"reply":         changeReply,
		"read-list":     readList,
		"import":        changeList,
		"answer":        changeAnswer,
		"not-me":        notMe,
		"wanted":        setWanted,
		"rules":         changeRules,
		"preset":        changeRules,
		"upload-rules":  changeRules,
		"pot":           setPot,
		"new-link":      newLink,
		"new-host-link": newHostLink,
		"again":         hostAgain,
		"delete":        deleteEvent,
	},
	Others: map[string]handle.Func{
		"GET /i/{code}":                 handle.ByCode(showInvitation),
		"POST /i/{code}":                handle.ByCode(firstReply),
		"GET /i/{code}/bunco.ics":       handle.ByCode(downloadCalendar),
		"GET /e/{event}/download/event": handle.InEvent(downloadEvent),
	},
}
