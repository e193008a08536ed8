package hall

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A menuGroup is some of the host's other pages, under a heading.
type menuGroup struct {
	name  string
	links []ui.MenuItem
}

func (m *menuGroup) add(c *ui.Context, when bool, label, icon, page string) {
	if when {
		m.links = append(m.links, ui.MenuItem{Label: label, Icon: icon, Path: c.Path(page)})
	}
}

// hostMenu lists every other page that this kind of event can use now.
func hostMenu(c *ui.Context) []menuGroup {
	inRoom, planning := !c.Dice.ByRoll(), !c.Started

	people := menuGroup{name: "Guests"}
	people.add(c, true, "People", "people", "people")
	people.add(c, planning, "Tick off replies", "pencil", "replies")
	people.add(c, !c.Finished, "Add a list of names", "people", "import")
	people.add(c, true, "Messages to send", "phone", "messages")
	people.add(c, !c.Finished, "Seating plan", "table", "seating")
	people.add(c, inRoom && !c.Finished, "Check in at the door", "people", "door")

	party := menuGroup{name: "The party"}
	party.add(c, planning, "Date and place, or cancel", "calendar", "invitation")
	party.add(c, true, "House rules", "book", "house-rules")
	party.add(c, true, "Money and prizes", "gift", "money")
	party.add(c, inRoom || shared.HasPotluck(c), "Potluck", "dish", "potluck")
	party.add(c, true, "Theme and picture", "die", "look")
	party.add(c, inRoom && !c.Finished, "Sell tickets", "people", "sell")
	party.add(c, inRoom, "Raffle", "gift", "raffle")
	party.add(c, inRoom || c.Pot.BuyIn > 0 || shared.HasBooks(c), "Treasurer’s page", "book", "treasurer")

	rest := menuGroup{name: "Screens, paper and links"}
	rest.add(c, !c.ByPost, "Big screen", "screen", "screen")
	rest.add(c, c.Live.PostsNews() && !shared.Practice(c), "Post to Discord", "link", "discord")
	rest.add(c, c.OnOwnForum() || c.Started && (c.ByPost || c.Dice == rules.Typed), "Posts for a forum", "book", "forum")
	rest.add(c, true, "Print and download", "print", "print")
	rest.add(c, true, "Host from another phone or laptop", "phone", "other-device")
	rest.add(c, true, "Links and co-hosts", "link", "links")
	rest.add(c, true, "Move this event", "screen", "move")
	rest.add(c, c.Club.ID == "" && !shared.Practice(c), "Make it a monthly club", "people", "monthly")
	rest.add(c, true, "Host it again, or delete", "calendar", "again")
	return []menuGroup{people, party, rest}
}

// repairLinks are the pages that put a score or a seat right.
func repairLinks(c *ui.Context) templ.Component {
	var m menuGroup
	scored := c.Round > 0
	m.add(c, c.Dice == rules.Tallied && scored, "Correct a score", "pencil", "entry")
	if r := c.Game.Current(); c.Dice == rules.Tallied && r != nil && r.Number > 1 && r.Unfinished == len(r.Tables) {
		m.links[0].Path += "?round=" + ui.Number(r.Number-1) // this one has no score to correct yet
	}
	m.add(c, c.Dice == rules.Cards && scored, "Type or correct cards", "pencil", "entry")
	m.add(c, c.Dice == rules.Typed, "Undo a roll", "pencil", "tables")
	m.add(c, c.Dice == rules.Tallied && scored, "Who sat where", "table", "seats")
	m.add(c, c.InPlay(), "Someone came or left", "people", "people")
	m.add(c, c.InPlay() && !c.LastRound() && c.Dice != rules.Cards, "Seat by hand", "table", "reseat")
	if len(m.links) == 0 {
		return nil
	}
	return ui.Menu("Corrections", m.links)
}
