// Package front has the ways into an event: the home page, making or opening one,
// joining, and the links and codes that people are given.
package front

import "bunco/internal/server/web/handle"

// OpenRoute takes an event's file, so it needs a larger body than any other route.
const OpenRoute = "POST /open"

// Routes are this package's pages.
var Routes = handle.Routes{
	Others: map[string]handle.Func{
		"GET /{$}":  home,
		"GET /new":  newEventForm,
		"POST /new": newEvent,
		"POST /try": tryIt,
		"GET /open": openForm,
		OpenRoute:   openFile,

		"GET /join":               findByCode,
		"GET /go/{event}/{token}": openLink,
		"GET /e/{event}":          handle.InEvent(enter),

		"GET /j/{code}":                  handle.ByCode(joinForm),
		"POST /j/{code}":                 handle.ByCode(join),
		"GET /j/{code}/waiting/{player}": handle.ByCode(awaitClaim),
		"POST /j/{code}/again":           handle.ByCode(mailLinks),

		"GET /mail/{event}/{player}/{proof}/{what}":  chooseMail,
		"POST /mail/{event}/{player}/{proof}/{what}": chooseMail,
	},
}
