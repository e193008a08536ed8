package live

import (
	"reflect"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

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
