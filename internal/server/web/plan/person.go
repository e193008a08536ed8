package plan

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/event/access"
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

	seatCard, awayCard, mailCard templ.Component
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
		email: shared.EmailOf(c, g), hasEmail: g.Email != "", seated: c.Game.Seated(g.ID), removable: c.Game.Player(g.ID) == nil,
		token:    cmp.Or(newToken(c), c.Token(access.AsPlayer(g.ID))),
		seatCard: templ.NopComponent, awayCard: shared.AwayCard(c, g.ID), mailCard: shared.MailCard(c, g),
	}
	if c.IsHost && c.InPlay() {
		v.seatCard = shared.SeatCard(c, g.ID)
	}
	p.Body = v.html()
	return p, nil
}
