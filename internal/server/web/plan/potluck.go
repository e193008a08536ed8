package plan

import (
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A potluckView is who brings what, and what is still wanted.
type potluckView struct {
	*ui.Basics
	gaps       string
	wanted     potluck.Wanted
	hasPotluck bool
	courses    []shared.Course
	cooks      []ui.Person
}

func potluckPage(c *ui.Context) (ui.Page, error) {
	v := &potluckView{
		Basics: c.Basics, gaps: shared.Gaps(c), wanted: slices.Clone(c.Wanted), hasPotluck: shared.HasPotluck(c),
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

// wantedRows is what a refused form had, or else what is saved, with room for more.
func (v *potluckView) wantedRows() potluck.Wanted {
	rows := v.wanted
	if f := v.Request.PostForm; f.Get("do") == "wanted" && !ui.Scripted(v.Request) {
		rows = readWanted(handle.Form{Values: f})
	}
	spare := min(max(4-len(rows), 2), potluck.MaxCourses-len(rows))
	return slices.Concat(rows, make(potluck.Wanted, spare))
}

// readWanted passes over a row with no name, and one whose count is 0.
func readWanted(f handle.Form) (wanted potluck.Wanted) {
	for i := range potluck.MaxCourses {
		name, count := strings.TrimSpace(f.Get(rowField(i, "kind"))), rowField(i, "count")
		if name != "" && f.Get(count) != "0" {
			wanted = append(wanted, potluck.Course{Name: name, Count: f.Hidden(count)})
		}
	}
	return wanted
}

func setWanted(r *handle.Request, f handle.Form) (string, error) {
	if !f.Has(rowField(0, "kind")) {
		return "", refusal.Stale.Say("This page has changed. Please reload it.")
	}
	_, err := r.Do(f, event.SetWanted{Wanted: readWanted(f)})
	return "", err
}
