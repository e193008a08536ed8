package live

import (
	"reflect"
	"slices"

	"bunco/internal/guests"
	"bunco/internal/invitation"
	"bunco/internal/names"
	"bunco/internal/potluck"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

// An errand is an action on anything but the record. If it returns an error it
// has changed nothing.
type errand interface {
	Action
	run(*tx, Caller) error
}

// A hostErrand is one that only the host may run.
type hostErrand interface {
	Action
	runAsHost(*tx) error
}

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
	row.Plan.Title, row.Invitation, row.Capacity = title, a.Details, a.Capacity
	t.replan()
	t.settle()
	return nil
}

// replan follows a change to the plan, before play.
func (t *tx) replan() {
	t.newGame(nil)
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

// SetWanted says what the potluck needs.
type SetWanted struct {
	Wanted potluck.Wanted
}

func (SetWanted) Type() record.Type { return "set-wanted" }

func (a SetWanted) runAsHost(t *tx) error {
	t.editRow().Wanted, t.guestsChanged = a.Wanted, true
	return nil
}

// Bring puts a guest down for a dish.
type Bring struct {
	Player record.ID
	Dish   potluck.Dish
}

func (Bring) Type() record.Type { return "bring" }

func (a Bring) run(t *tx, by Caller) error {
	g, err := t.ownGuest(by, a.Player)
	if err != nil {
		return err
	}
	dish, err := a.Dish.Tidy()
	switch {
	case err != nil:
		return err
	case g.Reply == guests.No:
		return refusal.NotSeated.Say("%s has replied no. Change that first, to bring a dish.", names.InSentence(g.Label))
	case slices.ContainsFunc(g.Dishes, func(d potluck.Dish) bool { return reflect.DeepEqual(d, dish) }):
		return nil // the same form, sent twice
	case len(g.Dishes) >= potluck.MaxDishes:
		return refusal.Full.Say("%d dishes is the most for one person.", potluck.MaxDishes)
	}
	if err := potluck.CheckRoom(t.row.Wanted, t.guests.Offers(), dish.Course); err != nil {
		return err
	}
	g.Dishes = append(slices.Clone(g.Dishes), dish)
	t.putGuest(g)
	return nil
}

// Unbring takes one of a guest's dishes off the list.
type Unbring struct {
	Player record.ID
	Index  int
	Name   string // as the sender saw it, so that a second press takes no second dish
}

func (Unbring) Type() record.Type { return "unbring" }

func (a Unbring) run(t *tx, by Caller) error {
	g, err := t.ownGuest(by, a.Player)
	if err != nil {
		return err
	}
	if a.Index < 0 || a.Index >= len(g.Dishes) || g.Dishes[a.Index].Name != a.Name {
		return refusal.Stale.Say("That dish is no longer on the list.")
	}
	g.Dishes = slices.Delete(slices.Clone(g.Dishes), a.Index, a.Index+1)
	t.putGuest(g)
	return nil
}
