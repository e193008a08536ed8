package plan

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A personView is one guest's name, link and seat, for them or for the host.
type personView struct {
	*ui.Basics
	person                      ui.Person
	name, whereabouts, email    string
	hasEmail, seated, removable bool
	token                       access.Token

	// For the host's eyes only:
	details            []ui.Option
	lookalikes, merged []ui.Person
	claims             []shared.Claim
	hasTickets         bool
	paid               string // what stays in the books if they are removed

	seatCard, awayCard, mailCard, unnamed templ.Component
}

func personPage(c *ui.Context) (ui.Page, error) {
	g, err := c.Guest()
	if err != nil {
		return ui.Page{}, err
	}
	p := ui.Page{Title: g.Label, Tab: ui.HostTab}
	if !c.IsHost {
		if !c.IsMine(g.ID) {
			return ui.Page{}, refusal.NotYours.Say("This page is for %s and the host.", c.Name(g.ID))
		}
		p.Tab, p.Changed = ui.PlayTab, c.Following().And(live.GuestList)
	}
	v := &personView{
		Basics: c.Basics, person: c.Person(g.ID), name: g.Name, whereabouts: shared.Whereabouts(c, g.ID),
		email: shared.EmailOf(c, g), hasEmail: g.Email != "" && (shared.EmailOf(c, g) != "" || c.ClaimOf(c.CallerAs(c.As(g.ID))) == nil), seated: c.Game.Seated(g.ID), removable: c.Game.Player(g.ID) == nil && (c.IsHost || g.Reply != guests.No),
		token:    cmp.Or(newToken(c), c.Token(access.AsPlayer(g.ID))),
		seatCard: templ.NopComponent, awayCard: shared.AwayCard(c, g.ID), mailCard: shared.MailCard(c, g), unnamed: shared.UnnamedPlaces(c, g.ID),
	}
	if c.IsHost {
		v.addHostsPart(c, g)
	}
	if c.IsHost && c.InPlay() {
		v.seatCard = shared.SeatCard(c, g.ID)
	}
	p.Body = v.html()
	return p, nil
}

func (v *personView) addHostsPart(c *ui.Context, g *guests.Guest) {
	v.details = slices.DeleteFunc([]ui.Option{
		{Label: "E-mail", Value: string(g.Email)}, {Label: "Phone", Value: g.Listing.Phone}, {Label: "Note", Value: g.HostsNote()},
	}, func(detail ui.Option) bool { return detail.Value == "" })
	v.lookalikes = ui.Map(lookalikes(c, g), func(other *guests.Guest) ui.Person { return c.Person(other.ID) })
	v.merged = ui.Map(g.Merges, func(m guests.Merge) ui.Person { return ui.Person{ID: m.Entry.ID, Label: m.Entry.Label} })
	v.claims, v.hasTickets = shared.Claims(c, g), c.Charges() || len(g.Payments) > 0
	if g.Paid {
		v.paid = " They are ticked as paid, and that comes out of the pot with them."
	} else if paid := c.LedgerOf(g).Pot(); paid > 0 {
		v.paid = " The " + c.Rules.Money(paid) + " paid for their place stays in the books, unless you record a refund first."
	}
}
