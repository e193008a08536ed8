package front

import (
	"slices"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A joinView asks a guest for their name.
type joinView struct {
	*ui.Basics
	nonce       access.Token // makes the form safe to send twice
	watcher     access.Token
	mine        []ui.Person
	when, where string

	closed, calledOff, invited, mails, seatsToClaim bool
}

func joinForm(r *handle.Request) error { return r.ShowPublic(joinPage, nil) }

func joinPage(c *ui.Context) (ui.Page, error) {
	if question, asked := shared.NamesakePage(c); asked {
		return question, nil
	}
	v := &joinView{
		Basics: c.Basics, nonce: access.NewToken(), watcher: shared.RoleToken(c, access.Watcher), mine: c.People(c.Mine...),
		when: ui.ShortWhen(c.Invitation), where: c.Invitation.Where, calledOff: c.Invitation.CalledOff,
		closed: c.SignupsClosed, invited: c.Invitation.Made(), mails: c.Live.Mails(), seatsToClaim: c.Started && seatsToClaim(c),
	}
	return ui.Page{Title: "Join", Frame: ui.Festive, Body: v.html()}, nil
}

// seatsToClaim reports whether anyone who is playing has no link.
func seatsToClaim(c *ui.Context) bool {
	return slices.ContainsFunc(c.Guests.All, func(g *guests.Guest) bool { return !g.HasLink() && c.Game.Player(g.ID) != nil })
}

func join(r *handle.Request) error {
	f := r.Form()
	p := shared.WithAnswer(f, 0, event.Replier{Name: f.Get("name")})
	r.IdentifyVisitor()
	if own, held := r.Holds(p.ID); held {
		return r.Redirect(ui.Landing(r.Event.ID, own.Identity))
	}
	if err := r.SignUp(p, event.Join{Name: p.Name, Namesake: p.Namesake, Player: p.ID}); err != nil {
		return r.ShowPublic(joinPage, err)
	}
	return nil
}
