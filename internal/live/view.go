package live

import (
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
	"bunco/internal/event/thread"
)

// A View is an event as it is on disk. It is good only inside [Event.Read], and
// nothing in it may be changed.
type View struct {
	ID     access.EventID
	Game   *game.State
	Guests *guests.List

	Threads *thread.Threads

	data  *data
	event *Event
}

func (e *Event) view() View {
	return View{ID: e.ID, Game: e.data.game, Guests: e.data.guests, Threads: e.data.threads, data: e.data, event: e}
}

// Now is the time of day that deadlines are read against.
func (v View) Now() time.Time { return v.event.service.timeOfDay() }

// Created is when the event was made on this server.
func (v View) Created() time.Time { return v.data.row.Created }

// JoinCode lets anyone who has it sign up.
func (v View) JoinCode() access.Code { return v.data.row.JoinCode }

// SharedKey makes the links for watching, the big screen and the tables.
func (v View) SharedKey() access.SharedKey { return v.data.row.SharedKey }

// Label is someone's name, told apart from anyone else's.
func (v View) Label(id record.ID) string {
	if g := v.Guests.Get(id); g != nil {
		return g.Label
	}
	if p := v.Game.Player(id); p != nil {
		return p.Name
	}
	return ""
}

// Waiting lists the guests who have come to play and have never had a seat, in order.
func (v View) Waiting() []record.Player { return v.data.waiting() }

func (d *data) waiting() []record.Player {
	var waiting []record.Player
	for _, g := range d.guests.All {
		if d.game.Player(g.ID) == nil && g.Reply == guests.Yes && !g.OnlyEating && (g.Present || !d.row.CheckIn) {
			waiting = append(waiting, g.Player())
		}
	}
	return waiting
}

// Signups counts everyone who ever signed up, so it grows with each.
func (v View) Signups() int { return v.data.row.Signups }

// Proposed is [game.State.Proposed].
func (v View) Proposed() []record.Seats {
	return v.Game.Proposed(v.data.env(v.Now()))
}

// Ceremony is how many steps of the prize-giving the host has shown.
func (v View) Ceremony() int { return v.data.row.Ceremony }

// Capacity is how many can come. 0 is any number.
func (v View) Capacity() int { return v.data.row.Capacity }

// Starters lists those who would be seated if play started now.
func (v View) Starters() []record.Player {
	return slices.DeleteFunc(v.Waiting(), func(p record.Player) bool { return v.Guests.Get(p.ID).Waiting })
}

// CheckingIn reports whether only those present are seated.
func (v View) CheckingIn() bool { return v.data.row.CheckIn }

// Invitation is the event's when and where.
func (v View) Invitation() invitation.Invitation { return v.data.row.Invitation }

// Wanted is what the host would like for the potluck.
func (v View) Wanted() potluck.Wanted { return v.data.row.Wanted }

// Pot is what the host has said of the money.
func (v View) Pot() pot.Plan { return v.data.row.Pot }
