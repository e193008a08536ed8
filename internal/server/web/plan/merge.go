package plan

import (
	"slices"

	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// A mergeView asks which other entry is the same person.
type mergeView struct {
	*ui.Basics
	person ui.Person
	others []guestLine
	paging ui.Paging
}

func mergePage(c *ui.Context) (ui.Page, error) {
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	g, err := c.Guest()
	if err != nil {
		return ui.Page{}, err
	}
	label, likely := func(g *guests.Guest) string { return g.Label }, lookalikes(c, g)
	rest := slices.DeleteFunc(slices.Clone(c.Guests.All), func(other *guests.Guest) bool {
		return other == g || other.Computer || slices.Contains(likely, other)
	})
	names.Sort(rest, label)
	others, paging := ui.Paginate(c, append(likely, rest...), 30, label)
	v := &mergeView{c.Basics, c.Person(g.ID), ui.Map(others, func(other *guests.Guest) guestLine {
		return guestLine{Person: c.Person(other.ID), whereabouts: joined(shared.Whereabouts(c, other.ID), string(other.Email))}
	}), paging}
	return ui.Page{Title: "On the list twice", Tab: ui.HostTab, Body: v.html()}, nil
}

// lookalikes returns the first few others whose name could be this guest's.
func lookalikes(c *ui.Context, g *guests.Guest) []*guests.Guest {
	same, similar := c.Guests.Like(g.Name)
	others := slices.DeleteFunc(append(same, similar...), func(other *guests.Guest) bool { return other == g })
	return others[:min(len(others), 10)]
}
