package api

import (
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/potluck"
	"bunco/internal/live"
)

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
	Paid       bool            `json:"paid" doc:"They are ticked as paid, or hold a ticket, even a free one."`
	Payments   ledger.Lines    `json:"payments" doc:"Their own place's part of each payment and refund."`
	Unnamed    bool            `json:"unnamed" doc:"A place whose buyer has not said who will have it."`
	Linked     bool            `json:"linked" doc:"They have been given a token."`
	Dishes     []potluck.Dish  `json:"dishes"`
	HandedIn   []record.Card   `json:"handed_in" doc:"Cards that they have typed, and the host has not accepted. Game 0 is the whole event."`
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
	list.Guests = make([]Guest, 0, len(v.Guests.All))
	for _, g := range v.Guests.All {
		guest := Guest{
			ID: g.ID, Name: g.Name, Label: g.Label, Email: g.Email, Reply: g.Reply, BroughtBy: g.BroughtBy, Relation: g.Relation,
			OnlyEating: g.OnlyEating, Waiting: g.Waiting, Present: g.Present, Paid: g.HasPaid(), Linked: g.HasLink(), Dishes: g.Dishes,
			HandedIn: g.HandedIn, Phone: g.Listing.Phone, Note: g.HostsNote(), Payments: g.Payments, Unnamed: g.Unnamed(),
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
