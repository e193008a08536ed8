package seating

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A stayView is what is left of the seating plan once play has begun: who stays put.
type stayView struct {
	*ui.Basics
	staying []stayer
	others  []ui.Option
}

type stayer struct {
	ui.Person
	where string
}

func newStayView(c *ui.Context) *stayView {
	v, staying := &stayView{Basics: c.Basics}, c.SortByName(c.Staying())
	for _, id := range staying {
		s := stayer{Person: c.Person(id)}
		if table := c.Game.TableNumberOf(id); table != 0 && !shared.MovedThemselves(c) {
			s.where = "at " + c.Game.AtTable(table)
		}
		v.staying = append(v.staying, s)
	}
	others := slices.DeleteFunc(c.ForSeating(), func(id record.ID) bool { return slices.Contains(staying, id) })
	v.others = ui.Map(c.SortByName(others), func(id record.ID) ui.Option { return ui.Option{Value: string(id), Label: c.Label(id)} })
	return v
}
