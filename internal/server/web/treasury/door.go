package treasury

import (
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

// wholeList is the most guests that the door's page holds, so that its script can search
// them with no Wi-Fi. Of a longer list it has only those that the server finds.
const wholeList = 600

// A doorView is the list at the door. A helper sees it, so it has no address, note or total.
type doorView struct {
	till
	parties        []party
	search         string
	partial        bool // the page does not hold everyone
	found          int
	here, expected int
	checkIn        bool
	planned        bool         // there is a seating plan, and play has not begun
	link           access.Token // for the host alone
}

// A party is found and shown as one.
type party struct {
	people        []arrival
	words         string // for the script's search
	found         bool
	absent, owing []record.ID
}

type arrival struct {
	ui.Person
	present, owes, unnamed, mayName bool
	note                            string
	table                           int
}

func doorPage(c *ui.Context) (ui.Page, error) {
	if !c.IsHost && !c.AtDoor {
		return ui.Page{}, refusal.NotYours.Say("This page is for the host, and for whoever helps at the door.")
	}
	count := c.Guests.Count()
	v := &doorView{
		till: newTill(c), search: names.OneLine(c.Request.URL.Query().Get("find")), partial: len(c.Guests.All) > wholeList,
		here: count.Present, expected: max(count.Coming(), count.Present), checkIn: c.CheckIn, planned: c.Seats.InUse() && !c.Started,
	}
	wanted, held := people.Search(v.search), 0
	for _, members := range parties(c) {
		found := v.search == "" && !v.partial || v.search != "" && slices.ContainsFunc(members, func(g *guests.Guest) bool { return wanted(g.Label) })
		if found {
			v.found++
		}
		if !v.partial || found && held < wholeList {
			held += len(members)
			v.parties = append(v.parties, v.newParty(c, members, found))
		}
	}
	p := ui.Page{Title: "The door", Tab: ui.DoorTab, Script: "door.js", Changed: c.Live.RoomChanged(), Awake: true}
	if c.IsHost {
		p.Tab, v.link = ui.HostTab, shared.RoleToken(c, access.Door)
	}
	p.Body = v.html()
	return p, nil
}

// parties are in order of their leaders' names, so that no check-in moves anyone.
func parties(c *ui.Context) (all [][]*guests.Guest) {
	brought := map[record.ID][]*guests.Guest{}
	for _, g := range c.Guests.All {
		brought[g.BroughtBy] = append(brought[g.BroughtBy], g)
	}
	for _, leader := range brought[""] {
		if !leader.Computer {
			all = append(all, append([]*guests.Guest{leader}, brought[leader.ID]...))
		}
	}
	names.Sort(all, func(members []*guests.Guest) string { return members[0].Label })
	return all
}

func (v *doorView) newParty(c *ui.Context, members []*guests.Guest, found bool) party {
	p := party{found: found}
	for _, g := range members {
		a := arrival{Person: c.Person(g.ID), present: g.Present, owes: v.charges && c.Owes(g), unnamed: g.Unnamed(), mayName: c.MayName(v.sender().Role, g)}
		if a.present {
			a.table = c.FirstTable(g.ID)
		} else {
			p.absent = append(p.absent, g.ID)
		}
		if a.owes {
			p.owing = append(p.owing, g.ID)
		}
		a.note = v.noteOn(g, a)
		p.people, p.words = append(p.people, a), p.words+" "+g.Label
	}
	return p
}

// noteOn is what a helper should know of someone.
func (v *doorView) noteOn(g *guests.Guest, a arrival) string {
	var notes []string
	say := func(so bool, note string) {
		if so && note != "" {
			notes = append(notes, note)
		}
	}
	held := g.Payments.Held()
	say(a.owes, "Not paid")
	say(g.HasPaid(), "Paid")
	if len(held) > 0 {
		say(true, names.InSentence(held[0].Ticket))
	}
	say(g.Reply != guests.Yes, map[guests.Reply]string{guests.Maybe: "Said maybe", guests.No: "Not expected", guests.Invited: "Did not reply"}[g.Reply])
	say(g.Waiting && !v.Started, "On the waiting list")
	say(g.OnlyEating, "Only eating")
	say(a.present && a.table == 0 && v.InPlay() && !g.OnlyEating, "The host will find them a seat")
	say(a.present && a.table == 0 && v.planned && !g.OnlyEating, "Gets a table when play starts")
	return strings.Join(notes, " · ")
}

func (p party) id() string { return "party-" + string(p.people[0].ID) }

// everyone names those of a party who are still to come in.
func (p party) everyone() string {
	switch n := len(p.absent); {
	case n < len(p.people):
		return "the other " + ui.Number(n)
	case n > 2:
		return "all " + ui.Number(n)
	}
	return "both"
}
