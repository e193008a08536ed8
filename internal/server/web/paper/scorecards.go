package paper

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

type scorecardsView struct {
	*ui.Basics
	labels                    []string
	columns, totals           []shared.Column
	gamesAcross, cardsToAPage int
}

// scorecards has a card for each player, or else a page of blank ones.
func scorecards(c *ui.Context) templ.Component {
	v := &scorecardsView{Basics: c.Basics, totals: shared.CardColumns(c), gamesAcross: min(c.Rules.Games, 4), cardsToAPage: 1}
	v.columns = v.totals
	if v.columns[0].Feat != rules.MostPoints { // a round is won by points, so they are always there
		v.columns = slices.Concat(shared.Columns(c)[:1], v.totals)
	}
	if len(v.columns) > 2 {
		v.gamesAcross = min(c.Rules.Games, 2)
	}
	const linesOnHalfSheet = 12
	if down := (c.Rules.Games + v.gamesAcross - 1) / v.gamesAcross; down*(c.Rules.Rounds+2) <= linesOnHalfSheet {
		v.cardsToAPage = 2
	}
	v.labels = make([]string, v.cardsToAPage)
	if c.Request.URL.Query().Has("names") {
		v.labels = ui.Map(c.SortByName(c.ForSeating()), c.Label)
	}
	return v.html()
}
