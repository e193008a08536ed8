package api

import (
	"net/http"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/event/potluck"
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
		var body T
		err = e.ReadAs(by, func(v live.View) (err error) {
			body, err = of(v, by)
			return err
		})
		if err != nil {
			return err
		}
		return reply(w, http.StatusOK, body)
	}
}

// Guests is the guest list, in sign-up order.
type Guests struct {
	Guests []Guest `json:"guests"`
}

// Guest is one person, as the host may see them.
type Guest struct {
	ID         record.ID       `json:"id"`
	Name       string          `json:"name"`
	Label      string          `json:"label" doc:"The name, told apart from any namesake's."`
	Email      guests.Email    `json:"email"`
	Reply      guests.Reply    `json:"reply" enum:"yes,maybe,no,invited"`
	BroughtBy  record.ID       `json:"brought_by,omitzero"`
	Relation   guests.Relation `json:"relation,omitzero"`
	OnlyEating bool            `json:"only_eating"`
	Waiting    bool            `json:"waiting" doc:"There is no room for them yet."`
	Present    bool            `json:"present"`
	Paid       bool            `json:"paid"`
	Linked     bool            `json:"linked" doc:"They have been given a token."`
	Dishes     []potluck.Dish  `json:"dishes"`
	Phone      string          `json:"phone"`
	Note       string          `json:"note"`
	Merged     []record.ID     `json:"merged" doc:"The entries that were merged into this one."`
	Claims     []Claim         `json:"claims" doc:"Each time that someone with the join code said that this is them."`
}

// Claim is someone saying that a listed name is theirs.
type Claim struct {
	ID    access.ClaimID    `json:"id"`
	At    time.Time         `json:"at"`
	Name  string            `json:"name" doc:"As they typed it."`
	By    record.ID         `json:"by,omitzero" doc:"Who replied for them, if not themselves."`
	State guests.ClaimState `json:"state" enum:"waiting,standing,confirmed"`
}

func guestsOf(v live.View) (list Guests) {
	for _, g := range v.Guests.All {
		guest := Guest{
			ID: g.ID, Name: g.Name, Label: g.Label, Email: g.Email, Reply: g.Reply, BroughtBy: g.BroughtBy, Relation: g.Relation,
			OnlyEating: g.OnlyEating, Waiting: g.Waiting, Present: g.Present, Paid: g.Paid, Linked: g.HasLink(), Dishes: g.Dishes,
			Phone: g.Listing.Phone, Note: g.HostsNote(),
		}
		for _, m := range g.Merges {
			guest.Merged = append(guest.Merged, m.Entry.ID)
		}
		for _, c := range g.Claims {
			guest.Claims = append(guest.Claims, Claim{c.ID, c.At, c.Name, c.By, c.State})
		}
		list.Guests = append(list.Guests, guest)
	}
	return list
}

// Invitation is when and where an event is.
type Invitation struct {
	Title string `json:"title"`
	invitation.Invitation
	Capacity    int            `json:"capacity" doc:"The most people. 0 is any number."`
	Wanted      potluck.Wanted `json:"wanted"`
	SignupsOpen bool           `json:"signups_open"`
}

func invitationOf(v live.View) Invitation {
	return Invitation{v.Game.Title, v.Invitation, v.Capacity, v.Wanted, !v.SignupsClosed}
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
	Dice     rules.Dice  `json:"dice"`
	Rules    rules.Rules `json:"rules"`
	CheckIn  bool        `json:"check_in" doc:"Only those who are checked in are seated."`
	Ceremony int         `json:"ceremony" doc:"The step that the prize-giving is at."`
	Dishes   []Offer     `json:"dishes"`
}

// Offer is a dish, and who brings it.
type Offer struct {
	Player record.ID    `json:"player"`
	Cook   string       `json:"cook"`
	Dish   potluck.Dish `json:"dish"`
}

func detailsOf(v live.View) Details {
	d := Details{Invitation: invitationOf(v), Dice: v.Game.Dice, Rules: v.Game.Rules, CheckIn: v.CheckIn, Ceremony: v.Ceremony}
	for _, o := range v.Guests.Offers() {
		d.Dishes = append(d.Dishes, Offer{o.By.ID, o.By.Label, o.Dish})
	}
	return d
}

// Money is what the host has said of the money, and what that comes to.
type Money struct {
	pot.Plan
	Pot      rules.Amount `json:"pot" doc:"What has been paid in."`
	Payouts  []Payout     `json:"payouts" doc:"Empty until the event is finished."`
	Leftover rules.Amount `json:"leftover" doc:"What then stays with the host. Below zero, it is what the host must add."`
}

// Payout is all that one person is to be paid.
type Payout struct {
	Player record.ID    `json:"player"`
	Amount rules.Amount `json:"amount"`
}

func moneyOf(v live.View) Money {
	paid := v.Guests.Count().Paid
	m := Money{Plan: v.Pot, Pot: v.Pot.Sums(&v.Game.Rules, paid).Pot}
	if v.Game.Finished() {
		out := v.Pot.Payout(v.Game, v.Results(), paid)
		m.Leftover = out.Leftover
		for _, w := range out.People {
			m.Payouts = append(m.Payouts, Payout{w.Player, w.Total})
		}
	}
	return m
}

// Links is what the host hands round.
type Links struct {
	JoinCode    access.Code    `json:"join_code"`
	WatchToken  access.Token   `json:"watch_token"`
	ScreenToken access.Token   `json:"screen_token"`
	PadTokens   []access.Token `json:"pad_tokens" doc:"One for each table that is seated or expected, from table 1."`
}

func linksOf(v live.View) Links {
	token := v.SharedKey.Token
	l := Links{JoinCode: v.JoinCode, WatchToken: token(access.Identity{Role: access.Watcher}), ScreenToken: token(access.Identity{Role: access.Screen})}
	for table := range max(len(v.Game.Tables()), (v.Guests.Count().Playing+3)/4) {
		l.PadTokens = append(l.PadTokens, token(access.AsPad(table+1)))
	}
	return l
}
