package play

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A lobbyView is a guest's page before play starts.
type lobbyView struct {
	*ui.Basics
	me                           record.ID
	reply                        guests.Reply
	standing, party, placeInLine string
	seatingPlan, gaps, headCount string
	numbered, willPlay, claimed  bool
	hasPotluck, invited          bool
	table                        int // that they will start at, if it is known
	nextStepButton, arrivals     templ.Component
	particulars, calendarButton  templ.Component
	unnamedPlaces                templ.Component
}

func lobby(c *ui.Context, g *guests.Guest) templ.Component {
	if c.Invitation.CalledOff {
		return cancelled(c.Basics)
	}
	v := &lobbyView{
		Basics: c.Basics, me: g.ID, reply: g.Reply, standing: standing(c, g.ID), party: partyNames(c, g.ID),
		numbered: g.Label != g.Name, willPlay: !g.Waiting && g.Reply == guests.Yes && !g.OnlyEating,
		hasPotluck: shared.HasPotluck(c), invited: c.Invitation.Made(), gaps: shared.Gaps(c),
		particulars: shared.Particulars(c), calendarButton: shared.CalendarButton(c),
		headCount: shared.HeadCount(c), arrivals: shared.Arrivals(c, 48), unnamedPlaces: shared.UnnamedPlaces(c, g.ID),
	}
	if claim := c.ClaimOf(c.CallerAs(access.AsPlayer(g.ID))); claim != nil {
		v.claimed = claim.By == ""
	}
	if v.willPlay {
		v.table = c.FirstTable(g.ID)
	}
	if g.Waiting {
		v.placeInLine = placeInLine(c, g.ID)
	}
	if c.IsHost {
		v.seatingPlan, v.nextStepButton = shared.SeatingPlan(c), shared.NextStepButton(c)
	}
	return v.html()
}

// standing says how someone's reply stands.
func standing(c *ui.Context, me record.ID) string {
	switch g := c.Guests.Get(me); {
	case g.Reply == guests.No:
		return "Sorry you can’t come, " + c.Name(me)
	case g.Reply == guests.Maybe:
		return "You’re down as a maybe, " + c.Name(me)
	case g.Reply == guests.Invited:
		return "You’re invited, " + c.Name(me) + "!"
	case g.Waiting:
		return "You’re on the waiting list, " + c.Name(me)
	}
	return "You’re in, " + c.Name(me) + "!"
}

func partyNames(c *ui.Context, me record.ID) string {
	var others []record.ID
	for _, g := range c.Guests.Party(c.Guests.Get(me).Leader()) {
		if g.ID != me {
			others = append(others, g.ID)
		}
	}
	return c.Names(others...)
}

// placeInLine says when someone with no seat can expect one.
func placeInLine(c *ui.Context, me record.ID) string {
	place := slices.IndexFunc(c.Waiting(), func(p record.Player) bool { return p.ID == me })
	if !c.Game.Started() {
		place = placeBeforePlay(c, me) - 1
	}
	if g := c.Guests.Get(me); place < 0 && c.CheckIn && !g.Present && !g.OnlyEating && c.Game.Player(me) == nil {
		return "Tell the host that you’re here, and you’ll be next for a seat."
	}
	if place < 0 && c.Game.Player(me) == nil {
		return "You’re not down to play. If you’d like to, tell the host."
	}
	if place < 0 && shared.MissedOut(c, me) {
		return "You missed " + rules.Count(c.Rules.MissedTurns, "turn") + " in a row, so your seat was given up. Your scores so far still count, and the host can seat you again."
	}
	if place < 0 {
		return "Your scores so far still count. The host can give you a seat again."
	}
	return fmt.Sprintf("You’re %s in line. This page will tell you when a seat is yours.", rules.Ordinal(place+1))
}

// placeBeforePlay is someone's party's place among those that wait, from 1.
func placeBeforePlay(c *ui.Context, id record.ID) int {
	place := 0
	for _, party := range c.Guests.Line() {
		if party[len(party)-1].Waiting {
			place++
		}
		if party[0].Leader() == c.Guests.Get(id).Leader() {
			break
		}
	}
	return place
}
