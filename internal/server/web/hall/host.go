package hall

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// hostPage is the host's own page: the door before play, the desk during it, and the prizes after.
func hostPage(c *ui.Context) ui.Page {
	p := ui.Page{Title: "Host", Tab: ui.HostTab, Frame: ui.Wide, Script: "unsaved.js", Changed: c.Live.AnyChanged(), Awake: c.AtTables()}
	switch {
	case !c.Started:
		v := newDoorView(c)
		p.Body, p.Say = v.html(), v.seatingPlan
	case c.Finished:
		p.Body = finished(c)
	default:
		p.Body = desk(c)
	}
	if !c.Finished {
		p.Body = templ.Join(shared.WaitingClaims(c, c.Guests.All...), p.Body)
	}
	return p
}

type menuView struct {
	*ui.Basics
	menu, extras []ui.MenuItem
	usesExtras   bool
	unmailed     string // whom e-mail could not be sent to
}

func hostMenu(c *ui.Context) templ.Component {
	return (&menuView{c.Basics, menuItems(c), extras(c), usesExtras(c), shared.NamesOrCount(c, shared.Unmailed(c))}).html()
}

// menuItems is the host's other pages.
func menuItems(c *ui.Context) []ui.MenuItem {
	g := c.Game
	var links []ui.MenuItem
	add := func(when bool, label, icon, page string) {
		if when {
			links = append(links, ui.MenuItem{Label: label, Icon: icon, Path: c.Path(page)})
		}
	}
	add(g.Dice.ByRoll() && g.Started() && (g.ByPost() || g.Dice == rules.Typed), "Copy for a forum", "book", "copy")
	add(!g.ByPost(), "Big screen", "screen", "screen")
	add(g.Dice == rules.Tallied && len(g.Rounds) > 0, "Correct a score", "pencil", "entry")
	if r := g.Current(); g.Dice == rules.Tallied && r != nil && r.Number > 1 && r.Unfinished == len(r.Tables) {
		links[len(links)-1].Path += "?round=" + ui.Number(r.Number-1) // this one has no score to correct yet
	}
	add(g.Dice == rules.Cards && len(g.Rounds) > 0, "Type cards", "pencil", "entry")
	add(true, "People", "people", "people")
	add(g.Dice == rules.Tallied && len(g.Rounds) > 0, "Who sat where", "table", "seats")
	add(!g.Finished() && !c.LastRound() && (g.Dice != rules.Cards || !g.Started()), "Seat by hand", "table", "reseat")
	add(true, "Print and download", "print", "print")
	add(true, "Links", "link", "links")
	add(g.Finished(), "Host it again", "calendar", "again")
	return links
}

// extras are the pages for a host who wants more than the game.
func extras(c *ui.Context) []ui.MenuItem {
	links := []ui.MenuItem{
		{Label: "Invitation", Icon: "calendar", Path: c.Path("invitation")},
		{Label: "Potluck", Icon: "dish", Path: c.Path("potluck")},
		{Label: "House rules", Icon: "book", Path: c.Path("house-rules")},
		{Label: "Money and prizes", Icon: "gift", Path: c.Path("money")},
		{Label: "Move this event", Icon: "screen", Path: c.Path("move")},
		{Label: "Repeat or delete", Icon: "link", Path: c.Path("again")},
	}
	if c.Started {
		return links[1:]
	}
	return links
}

func usesExtras(c *ui.Context) bool {
	return !c.Game.Started() && (c.Invitation.Made() || len(c.Wanted) > 0 || c.Pot.Prizes != nil)
}

// unlinked returns the first few who cannot roll, because the host added them and they have no link.
func unlinked(c *ui.Context) []ui.Person {
	var ids []record.ID
	for _, g := range c.Guests.All {
		if !g.HasLink() && c.Game.Dice == rules.Rolled && len(ids) < 8 {
			ids = append(ids, g.ID)
		}
	}
	return c.People(ids...)
}
