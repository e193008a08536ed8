package seating

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/people"
)

const (
	// The page's address says who is being moved, and whether without their party.
	chosenKey, aloneKey = "who", "alone"

	tablesAtOnce, partiesAtOnce = 60, 150
	// More tables than this with nobody at them only means that the doors have just opened.
	mostGhostTables = 3
)

// A planView is the seating plan, before play.
type planView struct {
	*ui.Basics
	tables              []tableView
	paging              ui.Paging
	unplaced, undecided partyList
	chosen              *choice // nil unless someone is being moved

	placed, waiting int // people with a table and, of those who said yes, without
	saved, shown    int // tables: the page shows enough for everyone, even if fewer are saved
	drawn           int
	ghostTables     string
}

type tableView struct {
	number    int
	people    []personView
	removable bool
}

type personView struct {
	ui.Person
	table   int
	notes   []string
	address string // chooses this person, or lets go of them
	moving  bool
}

type partyList struct {
	parties [][]personView
	more    int // people who are not shown
}

// A choice is someone who is being moved.
type choice struct {
	ui.Person
	table          int
	moving         []record.ID
	names          string
	inParty, alone bool
	stays          bool
}

func seatingPage(c *ui.Context) ui.Page {
	p := ui.Page{Title: "Seating plan", Tab: ui.HostTab, Changed: c.Live.RoomChanged()}
	if c.Started {
		p.Body = newStayView(c).html()
		return p
	}
	p.Frame, p.Script, p.Body = ui.Wide, "seating.js", newPlanView(c).html()
	return p
}

func newPlanView(c *ui.Context) *planView {
	chart, unplaced := c.Chart(), c.Unplaced()
	needed := seatplan.TablesFor(chart.People() + len(unplaced))
	v := &planView{
		Basics: c.Basics, chosen: chosen(c), placed: chart.People(), waiting: len(unplaced),
		saved: len(chart), shown: max(len(chart), needed, 1), drawn: len(c.Seats.Drawn), ghostTables: ghostTables(c),
	}
	var numbers []int
	for n := range v.shown {
		numbers = append(numbers, n+1)
	}
	inUse := len(chart.Trimmed())
	chart = chart.Grown(v.shown)
	numbers, v.paging = ui.Paginate(c, numbers, tablesAtOnce, func(n int) string { return fmt.Sprint("table ", n, " ", c.Names(chart[n-1]...)) })

	d := newDescriber(c, v.chosen)
	for _, n := range numbers {
		spare := n < inUse && v.waiting == 0 || n <= v.saved && v.saved > max(needed, 1)
		v.tables = append(v.tables, tableView{n, ui.Map(chart[n-1], d.person), spare && len(chart[n-1]) == 0})
	}
	v.unplaced, v.undecided = d.parties(unplaced, v.paging.Search), d.parties(undecided(c), v.paging.Search)
	v.paging.Total = v.placed + v.waiting
	v.paging.Found += len(v.unplaced.parties) + len(v.undecided.parties)
	return v
}

func chosen(c *ui.Context) *choice {
	query := c.Request.URL.Query()
	g := c.Guests.Current(record.ID(query.Get(chosenKey)))
	if g == nil || !event.MayPlay(g) {
		return nil
	}
	moving := c.Beside(g.ID)
	v := &choice{Person: c.Person(g.ID), table: c.FirstTable(g.ID), inParty: len(moving) > 1, alone: query.Has(aloneKey), stays: slices.Contains(c.Staying(), g.ID)}
	if v.alone {
		moving = moving[:1]
	}
	v.moving, v.names = moving, c.Name(g.ID)
	if others := len(moving) - 1; others == 1 {
		v.names = c.Names(moving...)
	} else if others > 1 {
		v.names += fmt.Sprintf(" and %d others", others)
	}
	return v
}

// undecided lists those with no table who may come, but have not said so.
func undecided(c *ui.Context) (ids []record.ID) {
	for _, g := range c.Guests.All {
		if g.Reply != guests.Yes && event.MayPlay(g) && c.FirstTable(g.ID) == 0 {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

func ghostTables(c *ui.Context) string {
	switch tables := ui.Map(c.GhostTables(), ui.Number); {
	case len(tables) == 1:
		return "table " + tables[0]
	case len(tables) > 1 && len(tables) <= mostGhostTables:
		return "tables " + rules.List(tables, "and")
	}
	return ""
}

// A describer makes the views of people.
type describer struct {
	*ui.Context
	chosen   *choice
	staying  map[record.ID]bool
	doorOpen bool
}

func newDescriber(c *ui.Context, chosen *choice) describer {
	d := describer{c, chosen, map[record.ID]bool{}, c.CheckIn && c.Guests.Count().Present > 0}
	for _, id := range c.Staying() {
		d.staying[id] = true
	}
	return d
}

func (d describer) person(id record.ID) personView {
	g := d.Guests.Get(id)
	p := personView{Person: d.Person(id), table: d.FirstTable(id), moving: d.chosen != nil && slices.Contains(d.chosen.moving, id)}
	// A search is dropped, or it would hide the tables that are free.
	query := url.Values{chosenKey: {string(id)}}
	if page := d.Request.URL.Query().Get("page"); page != "" {
		query.Set("page", page)
	}
	p.address = d.Request.URL.Path + "?" + query.Encode()
	if d.chosen != nil && d.chosen.ID == id {
		p.address = withNobodyChosen(d.Request.URL)
	}

	if d.staying[id] {
		p.notes = append(p.notes, "stays put")
	}
	if g.BroughtBy != "" && p.table != 0 {
		p.notes = append(p.notes, d.Name(g.BroughtBy)+"’s party")
	}
	switch {
	case g.Reply == guests.Maybe:
		p.notes = append(p.notes, "maybe")
	case g.Reply == guests.Invited:
		p.notes = append(p.notes, "no reply")
	case d.doorOpen && !g.Present:
		p.notes = append(p.notes, "not here")
	}
	return p
}

// parties groups some people, in order of names, and keeps the parties that a search finds.
func (d describer) parties(ids []record.ID, search string) (list partyList) {
	parties := seatplan.Parties(d.SortByName(ids), d.PartyOf)
	if search != "" {
		wanted := people.Search(search)
		parties = slices.DeleteFunc(parties, func(party []record.ID) bool { return !slices.ContainsFunc(ui.Map(party, d.Label), wanted) })
	}
	for i, party := range parties {
		if i >= partiesAtOnce {
			list.more += len(party)
			continue
		}
		// Whoever replied comes first.
		slices.SortStableFunc(party, func(a, b record.ID) int { return cmp.Compare(d.Guests.Get(a).BroughtBy, d.Guests.Get(b).BroughtBy) })
		list.parties = append(list.parties, ui.Map(party, d.person))
	}
	return list
}

// swapsWith reports whether a tap on someone changes places with them, and does not choose them.
func (v *planView) swapsWith(p personView) bool {
	return v.chosen != nil && !p.moving && (p.table != 0 || v.chosen.table != 0)
}

// takes reports whether a tap on a table puts whoever is chosen there.
func (v *planView) takes(t tableView) bool {
	return v.chosen != nil && v.chosen.table != t.number && len(t.people) < seatplan.Chairs
}

func (v *planView) standing() string {
	switch {
	case v.placed+v.waiting == 0:
		return "Nobody has said yes yet."
	case v.waiting == 0:
		return "Everyone has a table."
	case v.placed == 0:
		return "Tap a name, and then a table."
	}
	return fmt.Sprintf("%d of %d have a table. Tap a name, and then a table.", v.placed, v.placed+v.waiting)
}
