package play

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/live"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A standingsView is people's totals, in order of one count.
type standingsView struct {
	*ui.Basics
	by      shared.Column
	columns []shared.Column
	rows    []standingRow
	paging  ui.Paging
}

type standingRow struct {
	game.Placed
	person ui.Person
}

func newStandingsView(c *ui.Context, by shared.Column, rows []game.Placed) *standingsView {
	return &standingsView{
		Basics: c.Basics, by: by, columns: shared.ShownColumns(c),
		rows: ui.Map(rows, func(p game.Placed) standingRow { return standingRow{p, c.Person(p.ID)} }),
	}
}

func standingsPage(c *ui.Context) (ui.Page, error) {
	by := shared.MainColumn(c)
	for _, col := range shared.ShownColumns(c) {
		if string(col.Feat) == c.Request.URL.Query().Get("by") {
			by = col
		}
	}
	all := c.Ranking(by.Feat)
	rows, paging := ui.Paginate(c, all, 60, func(p game.Placed) string { return c.Label(p.ID) })
	// A player's own line is added to every page of a long list.
	for _, p := range all {
		if paging.Search == "" && c.IsMine(p.ID) && !slices.Contains(rows, p) {
			rows = append(slices.Clip(rows), p)
		}
	}
	v := newStandingsView(c, by, rows)
	v.paging = paging
	return ui.Page{Title: "Standings", Tab: ui.ScoresTab, Body: v.html(shared.Progress(c)), Changed: c.Following().And(live.Cards)}, nil
}

// leaders is the top of the standings, for a break.
func leaders(c *ui.Context) templ.Component {
	by := shared.MainColumn(c)
	rows := c.Ranking(by.Feat)
	return newStandingsView(c, by, rows[:min(len(rows), 5)]).leaders()
}
