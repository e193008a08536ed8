package paper

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

var wholeNight = listing{"night", "Everything for the night", "All that the night needs, in one go."}

// nightPage has every printout that this night needs, and opens the browser's print window by itself.
func nightPage(c *ui.Context) ui.Page {
	needed := []string{"tables", "tallies", "seating", "places", "rules", "labels", "host"}
	if c.Dice == rules.Cards {
		needed[1] = "scorecards"
	}
	var names []string
	var sheets []templ.Component
	for _, key := range needed {
		i := slices.IndexFunc(printouts, func(p printout) bool { return p.key == key && p.offered(c) })
		if i < 0 || key == "labels" && !c.Guests.AnyOffers() {
			continue
		}
		names, sheets = append(names, printouts[i].name), append(sheets, printouts[i].build(c))
	}
	return ui.Page{Title: wholeNight.name, Tab: ui.HostTab, Frame: ui.Paper, Body: nightPreview(c.Basics, names, sheets, tablesToPrint(c))}
}
