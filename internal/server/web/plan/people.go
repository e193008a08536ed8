package plan

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// A peopleView is the guest list, with where everyone is.
type peopleView struct {
	*ui.Basics
	guests                   []guestLine
	paging                   ui.Paging
	seatingPlan, potSoFar    string
	closed, fundraiser       bool
	claimed                  bool
	lastImport, urgentClaims templ.Component
	signups                  int
	unsent                   []unsentLine
	moreUnsent               string
}

type guestLine struct {
	ui.Person
	whereabouts string
	paidToggle  templ.Component
}

type unsentLine struct {
	ui.Person
	why string
}

func peoplePage(c *ui.Context) ui.Page {
	v := &peopleView{Basics: c.Basics, fundraiser: shared.HasBooks(c) || c.Pot.KeptFor != "", signups: c.Signups, closed: c.SignupsClosed, lastImport: templ.NopComponent, urgentClaims: shared.UrgentClaims(c)}
	if c.Request.URL.Query().Has("saved") {
		v.lastImport = lastImport(c)
	}
	v.claimed = slices.ContainsFunc(c.Guests.All, func(g *guests.Guest) bool { return len(g.Claims) > 0 })
	all := slices.Clone(c.Guests.All)
	charges := c.Charges()
	if c.CheckIn || charges {
		names.Sort(all, func(g *guests.Guest) string { return g.Label }) // to find someone who is standing there
	}
	all, v.paging = ui.Paginate(c, all, 60, func(g *guests.Guest) string { return g.Label })
	for _, g := range all {
		toggle, paid := shared.PaidToggle(c, g)
		v.guests = append(v.guests, guestLine{c.Person(g.ID), shared.Whereabouts(c, g.ID) + paid, toggle})
	}
	if !c.Started {
		v.seatingPlan = shared.SeatingPlan(c)
	}
	if charges {
		v.potSoFar = potSoFar(c)
	}
	// When the mail server is down this may be everyone, so only the first few are listed.
	unmailed := shared.Unmailed(c)
	listed := min(len(unmailed), 10)
	v.unsent = ui.Map(unmailed[:listed], func(id record.ID) unsentLine { return unsentLine{c.Person(id), shared.Unsent(c, c.Guests.Get(id))} })
	v.moreUnsent = shared.NamesOrCount(c, unmailed[listed:])
	return ui.Page{Title: "People", Tab: ui.HostTab, Body: v.html(), Changed: c.Live.RoomChanged()}
}
