package front

import (
	"bunco/internal/bunco/record"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A waitingView is for someone whose name has a link on another device.
type waitingView struct {
	*ui.Basics
	person ui.Person
	mailed bool
	taken  bool // false once the host has undone the claim that was in the way
}

// awaitClaim is polled by its script until the claim is answered. It cannot have a stream, which takes a working token.
func awaitClaim(r *handle.Request) error {
	r.IdentifyVisitor()
	var next string
	var waiting *waitingView
	err := r.Look(func(c *ui.Context) error {
		if g := c.Guests.Current(record.ID(r.HTTP.PathValue("player"))); g != nil && c.IsMine(g.ID) {
			next = c.Path("play", string(g.ID))
		} else if g, claim := c.WaitingClaim(cookie.Held(r.HTTP, c.ID)...); claim != nil {
			waiting = &waitingView{c.Basics, c.Person(g.ID), claim.Mailed, g.HasLink()}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case next != "":
		return r.Redirect(next)
	case waiting != nil:
		r.W.Header().Set("Bunco-Waiting", "yes")
	}
	return r.ShowPublic(func(c *ui.Context) (ui.Page, error) {
		if waiting == nil {
			return ui.Page{Title: "Not let in", Body: notLetIn(c.Basics)}, nil
		}
		return ui.Page{Title: "One more step", Script: "waiting.js", Body: waiting.html()}, nil
	}, nil)
}
