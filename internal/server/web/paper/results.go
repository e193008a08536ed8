package paper

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

type resultsView struct {
	*ui.Basics
	heading string
	prizes  templ.Component
	columns []shared.Column
	rows    []game.Placed
	labels  []string // of the rows
}

func results(c *ui.Context) templ.Component {
	v := &resultsView{
		Basics: c.Basics, heading: "Scores so far", prizes: templ.NopComponent,
		columns: shared.ShownColumns(c), rows: c.Ranking(shared.MainColumn(c).Feat),
	}
	v.labels = ui.Map(v.rows, func(p game.Placed) string { return c.Label(p.ID) })
	if c.Finished {
		v.heading, v.prizes = "Results", shared.PrizeList(c)
	}
	return v.html()
}
