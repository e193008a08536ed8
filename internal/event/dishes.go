package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: host, Doc: "Says what the potluck needs."}, SetWanted.run)
	register(Spec{Who: hostOrPlayer, Doc: "Puts a guest down for a dish."}, Bring.run)
	register(Spec{Who: hostOrPlayer, Doc: "Takes one of a guest's dishes off the list."}, Unbring.run)
}

// SetWanted says what the potluck needs.
type SetWanted struct {
	Wanted potluck.Wanted `json:"wanted"`
}

func (SetWanted) Type() record.Type { return "set-wanted" }

func (c SetWanted) run(t *Tx) error {
	wanted, err := c.Wanted.Tidy()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(wanted, func(c potluck.Course) bool { return c.Name == "" }) {
		return refusal.Malformed.Say("Please give each kind of dish a name, as in “3 mains”.")
	}
	t.edit().Wanted, t.change.GuestList = wanted, true
	return nil
}

// Bring puts a guest down for a dish.
type Bring struct {
	Player record.ID `json:"player"`
	potluck.Dish
}

func (Bring) Type() record.Type { return "bring" }

func (c Bring) run(t *Tx) error {
	g, err := t.ownGuest(c.Player)
	if err != nil {
		return err
	}
	dish, err := c.Tidy()
	switch {
	case err != nil:
		return err
	case g.Reply == guests.No:
		return refusal.NotSeated.Say("%s has replied no. Change that first, to bring a dish.", names.InSentence(g.Label))
	case guests.HasDish(g.Dishes, dish):
		return nil // the same form, sent twice
	case len(g.Dishes) >= potluck.MaxDishes:
		return refusal.Full.Say("%d dishes is the most for one person.", potluck.MaxDishes)
	}
	if err := potluck.CheckRoom(t.Wanted, t.Guests.Offers(), dish.Course); err != nil {
		return err
	}
	g.Dishes = append(slices.Clone(g.Dishes), dish)
	t.putGuest(g)
	if t.senderClaim != "" {
		t.editClaim(t.senderClaim, func(claim *guests.Claim) { claim.Dishes = append(slices.Clip(claim.Dishes), dish) })
	}
	return nil
}

// Unbring takes one of a guest's dishes off the list.
type Unbring struct {
	Player record.ID `json:"player"`
	Index  int       `json:"index" doc:"Among that guest's dishes, from 0."`
	Name   string    `json:"name" required:"false" doc:"Its name as the sender saw it, so that a second press takes no second dish."`
}

func (Unbring) Type() record.Type { return "unbring" }

func (c Unbring) run(t *Tx) error {
	g, err := t.ownGuest(c.Player)
	if err != nil {
		return err
	}
	if c.Index < 0 || c.Index >= len(g.Dishes) || g.Dishes[c.Index].Name != c.Name {
		return refusal.Stale.Say("That dish is no longer on the list.")
	}
	dish := g.Dishes[c.Index]
	if _, claim := t.findClaim(t.senderClaim); claim != nil && !guests.HasDish(claim.Dishes, dish) {
		return errUnconfirmed("take that dish off")
	}
	g.Dishes, g.Claims = slices.Delete(slices.Clone(g.Dishes), c.Index, c.Index+1), slices.Clone(g.Claims)
	for i, claim := range g.Claims {
		g.Claims[i].Dishes = guests.WithoutDishes(claim.Dishes, []potluck.Dish{dish})
	}
	t.putGuest(g)
	return nil
}
