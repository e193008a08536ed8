package hall

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// mostRows is how many people the Host page lists. A longer list has its own page, with a search.
const mostRows = 24

// A replyRow is one person, with a button for each answer.
type replyRow struct {
	ui.Person
	reply       guests.Reply
	replyPath   string
	note        string
	paidToggle  templ.Component
	holdsPlaces bool // for guests who have no names yet, so that one reply must cover them all
}

func replyRowsOf(c *ui.Context, people []*guests.Guest) []replyRow {
	return ui.Map(people, func(g *guests.Guest) replyRow {
		toggle, paid := shared.PaidToggle(c, g)
		holdsPlaces := g.BroughtBy == "" && slices.ContainsFunc(c.Guests.Party(g.ID), (*guests.Guest).Unnamed)
		return replyRow{c.Person(g.ID), g.Reply, c.Path("reply", string(g.ID)), shared.Whereabouts(c, g.ID) + paid, toggle, holdsPlaces}
	})
}

// byName keeps each row in one place, whatever is ticked.
func byName(c *ui.Context) []*guests.Guest {
	all := slices.Clone(c.Guests.All)
	names.Sort(all, func(g *guests.Guest) string { return g.Label })
	return all
}

// pressing returns the reply that a row's button gives. Pressing the one that is chosen takes it back.
func (r replyRow) pressing(reply guests.Reply) string {
	if r.reply == reply {
		reply = guests.Invited
	}
	text, _ := reply.MarshalText()
	return string(text)
}

type guestCardView struct {
	*ui.Basics
	signups        int
	heading, buyIn string
	list           templ.Component
	ticksOff       bool // on another page, since there are too many for this one
	offerList      bool
	unpaid         []record.ID // who can all be marked as paid in one press
}

// guestCard lists the guests, as rows if it is given a way to draw them, and takes one more.
func guestCard(c *ui.Context, rows func([]replyRow) templ.Component) templ.Component {
	v := &guestCardView{Basics: c.Basics, signups: c.Signups, heading: "Your list", list: shared.Arrivals(c, 48), offerList: c.HostsStage() != event.AtTheDoor}
	switch people := len(c.Guests.All); {
	case people == 0:
		v.heading, v.list = "Nobody is on your list yet", templ.NopComponent
	case rows == nil:
	case people > mostRows:
		v.ticksOff = v.offerList
	default:
		v.list = rows(replyRowsOf(c, byName(c)))
		if !v.offerList && c.Pot.BuyIn > 0 && len(c.Books.Prices) == 0 {
			v.unpaid, v.buyIn = c.Unpaid(), c.Rules.Money(c.Pot.BuyIn)
		}
	}
	return v.html()
}

// repliesPage ticks off a list of any length.
func repliesPage(c *ui.Context) (ui.Page, error) {
	if c.Started {
		return ui.Page{}, refusal.Started.Say("Play has started, so replies are closed.")
	}
	people, paging := ui.Paginate(c, byName(c), 60, func(g *guests.Guest) string { return g.Label })
	body := repliesList(c.Basics, shared.Replies(c), replyRowsOf(c, people), paging, c.Signups)
	return ui.Page{Title: "Tick off replies", Tab: ui.HostTab, Body: body, Changed: c.Live.RoomChanged()}, c.MustHost()
}
