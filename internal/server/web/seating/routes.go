// Package seating has the pages for planning who sits where.
package seating

import (
	"net/url"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// Routes are this package's pages and forms.
var Routes = handle.Routes{
	Pages: map[string]ui.Builder{"seating": ui.HostOnly(seatingPage)},
	Forms: map[string]handle.FormFunc{
		"plan-move":  finishMove,
		"plan-swap":  finishMove,
		"stay":       finishMove,
		"plan-seats": clearPlan,
	},
}

// finishMove sends a form's command, and lets go of whoever was chosen.
func finishMove(r *handle.Request, f handle.Form) (string, error) {
	c, err := f.Command()
	if err == nil {
		_, err = r.Do(f, c)
	}
	if !r.HTTP.URL.Query().Has(chosenKey) {
		return "", err
	}
	return withNobodyChosen(r.HTTP.URL), err
}

func withNobodyChosen(address *url.URL) string {
	query := address.Query()
	query.Del(chosenKey)
	query.Del(aloneKey)
	return (&url.URL{Path: address.Path, RawQuery: query.Encode()}).String()
}

// clearPlan is the only whole plan that a page sends, so a page that is out of date overwrites nothing else.
func clearPlan(r *handle.Request, f handle.Form) (string, error) {
	_, err := r.Do(f, event.PlanSeats{Tables: [][]record.ID{}})
	return "", err
}
