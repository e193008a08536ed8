package live

import (
	"cmp"
	"reflect"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// SetInvitation writes the invitation.
type SetInvitation struct {
	Title    string
	Details  invitation.Invitation
	Capacity int
}

func (SetInvitation) Type() record.Type { return "set-invitation" }

func (a SetInvitation) runAsHost(t *tx) error {
	title, err := names.Title(a.Title)
	switch {
	case err != nil:
		return err
	case t.game.Started():
		return refusal.Started.Say("Play has started, so the invitation stays as it is.")
	case a.Capacity < 0 || a.Capacity > guests.Max:
		return refusal.Malformed.Say("The most people must be a number from 1 to %d, or left empty.", guests.Max)
	}
	row := t.editRow()
	row.Invitation = a.Details.Replacing(row.Invitation, title != row.Plan.Title)
	row.Plan.Title, row.Capacity = title, a.Capacity
	t.replan()
	t.settle()
	return nil
}

// replan follows a change to the plan, before play.
func (t *tx) replan() {
	t.newGame()
	t.play.Room = true
}

// SetRules replaces the rules, until play starts.
type SetRules struct {
	Rules rules.Rules
}

func (SetRules) Type() record.Type { return "set-rules" }

func (a SetRules) runAsHost(t *tx) error {
	if t.game.Started() {
		return refusal.Started.Say("The rules are locked, because play has started. The prizes can still change.")
	}
	if err := cmp.Or(pot.CheckPrizes(a.Rules.Prizes, guests.Max), t.row.Pot.CheckBuyIn(&t.game.Rules, &a.Rules)); err != nil {
		return err
	}
	if !reflect.DeepEqual(a.Rules.Prizes, t.game.Rules.Prizes) {
		t.row.Pot.Prizes = nil
	}
	t.editRow().Plan.Rules = a.Rules
	t.replan()
	t.syncPrizes()
	return nil
}

// Delete removes the event and all that is known of it, for good.
type Delete struct{}

func (Delete) Type() record.Type { return "delete" }

func (Delete) runAsHost(t *tx) error {
	t.change.Delete, t.change.Scrub, t.play.Room = true, true, true
	return nil
}

// Again makes a new event with the same rules, people, potluck and money. The
// people are put down with the given reply, and nobody has paid or has a link.
// The nonce is as for Join: sent again, it gives just the same event and host.
func (e *Event) Again(by Caller, title string, reply guests.Reply, nonce access.Token) (Created, error) {
	plan := Plan{Title: title, host: by.Token.Derive(string(e.tokenFrom(nonce, title+"\n"+string(reply))))}
	err := e.ReadAs(by, func(v View) error {
		row := v.data.row
		plan.Dice, plan.Rules = v.Game.Dice, v.Game.Rules
		var people []guests.Guest
		for _, g := range v.Guests.All {
			contact := guests.Contact{Email: g.Email, FromHost: true}
			people = append(people, guests.Guest{
				ID: g.ID, BroughtBy: g.BroughtBy, Name: g.Name, Reply: reply, Relation: g.Relation, OnlyEating: g.OnlyEating, Contact: contact, Unlinked: true,
			})
		}
		plan.prepare = func(t *tx) {
			t.row.Capacity, t.row.Wanted, t.row.Pot = row.Capacity, row.Wanted, row.Pot
			t.row.Invitation = invitation.Invitation{Zone: row.Invitation.Zone, Where: row.Invitation.Where, Note: row.Invitation.Note}
			t.row.Pot.Door.Winner = ""
			t.carryOver(people)
			t.settle()
			t.syncPrizes()
		}
		return by.Actor().MustHost()
	})
	if err != nil {
		return Created{}, err
	}
	made, err := e.service.Event(plan.host.EventID())
	if refusal.NotFound.Is(err) {
		return e.service.Create(plan)
	}
	return Created{Event: made, Host: Caller{Identity: by.Identity, Token: plan.host}}, err
}

// carryOver adds an earlier event's guests under new ids. Those who are coming
// stay in their parties, and those who are invited will each say who they bring.
func (t *tx) carryOver(people []guests.Guest) {
	ids := map[record.ID]record.ID{}
	for i, old := range people {
		people[i] = t.newGuest(old)
		ids[old.ID] = people[i].ID
	}
	for _, g := range people {
		if g.BroughtBy = ids[g.BroughtBy]; g.Reply != guests.Yes {
			g.BroughtBy = ""
		}
		t.putGuest(g)
	}
}
