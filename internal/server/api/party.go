package api

import (
	"net/http"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/invitation"
	"bunco/internal/event/look"
	"bunco/internal/event/potluck"
	"bunco/internal/event/seatplan"
	"bunco/internal/live"
)

// A reader copies what an answer needs out of an event, or refuses the caller.
type reader[T any] func(live.View, event.Caller) (T, error)

func forAnyone[T any](of func(live.View) T) reader[T] {
	return func(v live.View, _ event.Caller) (T, error) { return of(v), nil }
}

func hostOnly[T any](of func(live.View) T) reader[T] {
	return func(v live.View, by event.Caller) (body T, err error) {
		if err := by.Actor().MustHost(); err != nil {
			return body, err
		}
		return of(v), nil
	}
}

// read makes a route of a reader.
func read[T any](a *api, of reader[T]) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		e, by, err := a.caller(r)
		if err != nil {
			return err
		}
		return show(a, w, r, func() (body T, err error) {
			err = e.ReadAs(by, func(v live.View) (err error) {
				body, err = of(v, by)
				return err
			})
			return body, err
		})
	}
}

// Invitation is when and where an event is.
type Invitation struct {
	Title string `json:"title"`
	invitation.Invitation
	Capacity    int            `json:"capacity" doc:"The most people. 0 is any number."`
	Wanted      potluck.Wanted `json:"wanted"`
	SignupsOpen bool           `json:"signups_open"`
	Look        look.Look      `json:"look"`
}

func invitationOf(v live.View) Invitation {
	return Invitation{v.Game.Title, v.Invitation, v.Capacity, v.Wanted, !v.SignupsClosed, v.Look}
}

func (a *api) invitation(w http.ResponseWriter, r *http.Request) error {
	e, err := a.limits.ByJoinCode(r, a.events, access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	var body Invitation
	if err := e.Read(func(v live.View) { body = invitationOf(v) }); err != nil {
		return err
	}
	return reply(w, http.StatusOK, body)
}

// Details is what everyone at an event may know of how it is planned.
type Details struct {
	Invitation
	Dice     rules.Dice     `json:"dice"`
	Rules    rules.Rules    `json:"rules"`
	CheckIn  bool           `json:"check_in" doc:"Only those who are checked in are seated."`
	Ceremony int            `json:"ceremony" doc:"The step that the prize-giving is at."`
	Seats    seatplan.Saved `json:"seats"`
	Dishes   []Offer        `json:"dishes"`
}

// Offer is a dish, and who brings it.
type Offer struct {
	Player record.ID    `json:"player"`
	Cook   string       `json:"cook"`
	Dish   potluck.Dish `json:"dish"`
}

func detailsOf(v live.View) Details {
	d := Details{Invitation: invitationOf(v), Dice: v.Game.Dice, Rules: v.Game.Rules, CheckIn: v.CheckIn, Ceremony: v.Ceremony, Seats: v.Seats}
	for _, o := range v.Guests.Offers() {
		d.Dishes = append(d.Dishes, Offer{o.By.ID, o.By.Label, o.Dish})
	}
	return d
}
