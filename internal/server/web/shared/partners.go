package shared

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/server/web/ui"
)

type pickView struct {
	by      access.Identity
	picker  ui.Person
	version int
	choices []ui.Person
}

// PickButtons offer a picker each partner that they may have.
func PickButtons(c *ui.Context, t *game.PickingTable, picker record.ID, by access.Identity) templ.Component {
	return (&pickView{by, c.Person(picker), t.Version, c.People(choicesFor(c, picker, t.Seats)...)}).pick()
}

// RepickForm corrects a pick, until play begins at that table.
func RepickForm(c *ui.Context, table int, seats record.Seats, version int, by access.Identity) templ.Component {
	first := FirstPerson(c, seats)
	others := slices.DeleteFunc(choicesFor(c, first, seats), func(id record.ID) bool { return id == seats.PartnerOf(first) })
	return (&pickView{by, c.Person(first), version, c.People(others...)}).repick(table)
}

// choicesFor returns whom someone may pick, people before ghosts.
func choicesFor(c *ui.Context, picker record.ID, seats record.Seats) []record.ID {
	var people, ghosts []record.ID
	for _, id := range c.SortByName(seats[:]) {
		switch {
		case !c.Game.MayPick(seats, picker, id):
		case c.IsGhost(id):
			ghosts = append(ghosts, id)
		default:
			people = append(people, id)
		}
	}
	return append(people, ghosts...)
}

// FirstPerson returns the first at a table who is not a ghost.
func FirstPerson(c *ui.Context, seats record.Seats) record.ID {
	return seats[max(slices.IndexFunc(seats[:], func(id record.ID) bool { return !c.IsGhost(id) }), 0)]
}
