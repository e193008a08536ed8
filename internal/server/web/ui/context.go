package ui

import (
	"cmp"
	"net/http"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
)

// A Context is an event as one visitor sees it. It is valid only under the
// event's lock, so no view may keep it.
type Context struct {
	*Basics
	*event.State
	Live    live.View
	Callers []event.Caller // everyone whom this browser holds a working token for

	// FormResult is what a form's handler left for the page that answers it, such as
	// a new link. It is not stored. Each page looks for its own type here.
	FormResult any

	AsksPassword bool // making an event takes a password
}

// NewContext leaves out any callers whose links have been cancelled.
func NewContext(view live.View, r *http.Request, callers []event.Caller, origin func() Origin) *Context {
	g := view.Game
	c := &Context{State: view.State, Live: view, Basics: &Basics{
		Request: r, Origin: origin, Now: view.Now(),
		ID: view.ID, JoinCode: view.JoinCode, Title: g.Title, Dice: g.Dice, Rules: new(g.Rules), Decor: view.Look,
		Phase: g.Phase(), Round: len(g.Rounds),
		Started: g.Started(), Finished: g.Finished(), ByPost: g.ByPost(), Held: g.Held, AtBreak: g.AtBreak(), Paused: g.Paused(),
	}}
	if tie := &view.Club; tie.ID != "" && len(cookie.HeldOfClub(r, tie.ID)) > 0 {
		c.ClubPath = club.Path(tie.ID)
	}
	if round := g.Current(); round != nil {
		c.Bell = round.Bell
	}
	for _, caller := range callers {
		if view.Check(caller) != nil {
			continue
		}
		c.Callers = append(c.Callers, caller)
		switch caller.Role {
		case access.Host:
			c.IsHost = true
		case access.Player:
			c.Mine = append(c.Mine, caller.Player)
		case access.Door:
			c.AtDoor = true
		case access.Pad:
			c.Pad = cmp.Or(c.Pad, caller.Table)
		default:
		}
	}
	return c
}

// MustHost refuses anyone but the host.
func (c *Context) MustHost() error {
	if !c.IsHost {
		return refusal.NotYours.Say("This page is for the host.")
	}
	return nil
}

// Token returns this browser's token for an identity, if it holds one.
func (c *Context) Token(who access.Identity) access.Token { return c.CallerAs(who).Token }

// CallerAs returns this browser's caller for an identity, or the zero Caller.
func (c *Context) CallerAs(who access.Identity) event.Caller {
	if i := slices.IndexFunc(c.Callers, func(caller event.Caller) bool { return caller.Identity == who }); i >= 0 {
		return c.Callers[i]
	}
	return event.Caller{}
}

// Guest returns the guest whom the page's address names.
func (c *Context) Guest() (*guests.Guest, error) {
	if g := c.Guests.Current(record.ID(c.Request.PathValue("player"))); g != nil {
		return g, nil
	}
	return nil, refusal.NotFound.Say("That person is not on the guest list.")
}

// Following follows some tables, and the visitor's own so as to say when it is their turn.
func (c *Context) Following(tables ...int) live.Changed {
	for _, id := range c.Mine {
		tables = append(tables, c.Game.TableNumberOf(id))
	}
	return c.Live.TablesChanged(tables...)
}

// HasTurn reports whether the game is waiting for someone to roll or to pick.
func (c *Context) HasTurn(id record.ID) bool {
	g := c.Game
	if g.Picking != nil {
		t := g.Picking.TableOf(id)
		return t != nil && !t.Settled
	}
	if !g.Seated(id) || !g.Dice.ByRoll() || g.Ended {
		return false
	}
	t := g.Seating().TableOf(id)
	return !t.Done() && g.MayRoll(t, game.Actor{Player: id})
}
