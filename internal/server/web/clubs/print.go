package clubs

import (
	"github.com/a-h/templ"

	"bunco/internal/refusal"
	"bunco/internal/server/web/ui"
)

func printoutPage(v *visit) (ui.Page, error) {
	page := func(title, back string, sheet templ.Component) ui.Page {
		return ui.Page{Title: title, Tab: moreTab, Frame: ui.Paper, Body: printout(title, back, sheet)}
	}
	switch v.r.HTTP.PathValue("sheet") {
	case "year":
		return page("The year", v.path("year"), v.yearSheet()), nil
	case "roster":
		return page("The roster", v.path("people"), v.rosterSheet()), nil
	case "season":
		s := v.season()
		return page("The season", s.pathTo("season"), s.sheet()), nil
	case "way-back":
		return page("Your way back in", v.path("links"), v.wayBackSheet()), v.callers[0].MustOrganise()
	}
	return ui.Page{}, refusal.NotFound.Say("There is nothing of that kind to print.")
}
