package paper

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

type scorecardsView struct {
	*ui.Basics
	labels                    []string
	columns, totals           []shared.Column
	gamesAcross, cardsToAPage int
	boxes                     bool // a line for each game, and not for each round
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
	// A club that does not count points needs only a box for each round.
	const mostRoundsAcross, mostGamesDown = 10, 6
	if v.totals[0].Feat != rules.MostPoints && c.Rules.Rounds <= mostRoundsAcross && c.Rules.Games <= mostGamesDown && len(v.totals) <= 3 {
		v.boxes, v.cardsToAPage = true, 2
	}
	v.labels = make([]string, v.cardsToAPage)
	if c.Request.URL.Query().Has("names") || c.Request.PathValue("sheet") == wholeNight.key {
		v.labels = ui.Map(c.SortByName(players(c)), c.Label)
	}
	if c.Request.PathValue("sheet") == wholeNight.key { // blank ones fill the tables, for walk-ins
		v.labels = append(v.labels, make([]string, max(4*tablesToPrint(c)-len(v.labels), 0))...)
	}
	return v.html()
}

// players returns everyone who may need a card, whether or not they have been checked in.
func players(c *ui.Context) (ids []record.ID) {
	for _, g := range c.Guests.All {
		if g.Reply == guests.Yes && !g.OnlyEating && !g.Waiting || c.Game.Player(g.ID) != nil {
			ids = append(ids, g.ID)
		}
	}
	return ids
}
