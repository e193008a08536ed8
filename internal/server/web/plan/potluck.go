package plan

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A potluckView is who brings what, and what is still wanted.
type potluckView struct {
	*ui.Basics
	gaps, wanted string
	hasPotluck   bool
	courses      []shared.Course
	cooks        []ui.Person
}

func potluckPage(c *ui.Context) (ui.Page, error) {
	v := &potluckView{
		Basics: c.Basics, gaps: shared.Gaps(c), wanted: c.Wanted.String(), hasPotluck: shared.HasPotluck(c),
		courses: shared.Courses(c), cooks: c.People(cooks(c)...),
	}
	return ui.Page{Title: "Potluck", Frame: ui.Wide, Body: v.html(), Changed: c.Live.RoomChanged()}, nil
}

// cooks returns whom this device can put down for a dish.
func cooks(c *ui.Context) []record.ID {
	if !c.IsHost {
		return c.Mine[:min(len(c.Mine), 1)]
	}
	var others []record.ID
	for _, g := range c.Guests.All {
		if g.Reply != guests.No && !c.IsMine(g.ID) {
			others = append(others, g.ID)
		}
	}
	return slices.Concat(c.Mine, c.SortByName(others))
}

func setWanted(r *handle.Request, f handle.Form) (string, error) {
	wanted, err := potluck.ReadWanted(f.Get("wanted"))
	if err == nil {
		_, err = r.Do(f, event.SetWanted{Wanted: wanted})
	}
	return "", err
}
