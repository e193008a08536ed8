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
	nonce   access.Token // makes the form safe to send twice
	watcher access.Token
	mine    []ui.Person

	asksNamesake, invited, mails, seatsToClaim bool
}

func joinForm(r *handle.Request) error { return r.ShowPublic(joinPage, nil) }

func joinPage(c *ui.Context) (ui.Page, error) {
	v := &joinView{
		Basics: c.Basics, nonce: access.NewToken(), watcher: shared.RoleToken(c, access.Watcher), mine: c.People(c.Mine...),
		asksNamesake: shared.AsksNamesake(c), invited: c.Invitation.Made(), mails: c.Live.Mails(), seatsToClaim: c.Started && seatsToClaim(c),
	}
	return ui.Page{Title: "Join", Body: v.html()}, nil
}

// seatsToClaim reports whether anyone who is playing has no link.
func seatsToClaim(c *ui.Context) bool {
	return slices.ContainsFunc(c.Guests.All, func(g *guests.Guest) bool { return g.Unlinked && c.Game.Player(g.ID) != nil })
}

func join(r *handle.Request) error {
	f := r.Form()
	if err := r.SignUp(f.Get("name"), event.Join{Name: f.Get("name"), Namesake: event.Namesake(f.Get("namesake"))}); err != nil {
		return r.ShowPublic(joinPage, err)
	}
	return nil
}
