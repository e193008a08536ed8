// Package clubs has a club's pages: its next night, its people and year, the kitty and the seasons.
package clubs

import (
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/plan"
)

// StartRoute may be sent a spreadsheet, so it takes a larger body than other forms of strangers.
const StartRoute = "POST /club"

// pages are by path under /c/{club}. Each also takes every form.
var pages = map[string]builder{
	"":                 comingPage,
	"/night/{night}":   nightPage,
	"/season":          seasonPage,
	"/season/show":     showPage,
	"/past":            organisers(pastNightPage),
	"/past/{night}":    organisers(pastNightPage),
	"/kitty":           kittyPage,
	"/more":            morePage,
	"/people":          peoplePage,
	"/people/{person}": personPage,
	"/year":            yearPage,
	"/year/{night}":    organisers(changeNightPage),
	"/print/{sheet}":   printoutPage,
	"/house-rules":     organisers(patternPage(plan.HouseRulesPage)),
	"/money":           organisers(patternPage(plan.MoneyPage)),
	"/look":            organisers(lookPage),
	"/settings":        organisers(settingsPage),
	"/links":           organisers(linksPage),
	"/file":            organisers(filePage),
}

// forms are by the "do" field. Any other form is the club's command of that name.
var forms = map[string]formFunc{
	"open-night":   openNight,
	"add-person":   addPerson,
	"import":       importPeople,
	"type-night":   typeNight,
	"new-link":     newLink,
	"delete":       deleteClub,
	"rules":        changeRules,
	"preset":       changeRules,
	"upload-rules": changeRules,
	"pot":          changePot,
}

// Routes are this package's.
var Routes = func() handle.Routes {
	others := map[string]handle.Func{
		"GET /club":                                   newClubForm,
		StartRoute:                                    newClub,
		"GET /c/{club}/go/{token}":                    openLink,
		"GET /c/{club}/night/{night}/go":              inClub(goToNight),
		"GET /c/{club}/download/{file}":               inClub(download),
		"GET /c/{club}/calendar/{token}/bunco.ics":    calendarFeed,
		"GET /c/{club}/mail/{person}/{proof}/{what}":  chooseMail,
		"POST /c/{club}/mail/{person}/{proof}/{what}": chooseMail,
	}
	for path, build := range pages {
		others["GET /c/{club}"+path], others["POST /c/{club}"+path] = inClub(build.show), inClub(build.submit)
	}
	return handle.Routes{Others: others, Forms: map[string]handle.FormFunc{"start-club": startFromEvent}}
}()
