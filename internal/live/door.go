package live

import (
	"slices"

	"bunco/internal/guests"
	"bunco/internal/invitation"
	"bunco/internal/names"
	"bunco/internal/potluck"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/roster"
)

// Import adds those of some people who are not on the list yet.
type Import struct {
	People []roster.Person
	Reply  guests.Reply
}

func (Import) Type() record.Type { return "import" }

func (a Import) runAsHost(t *tx) error {
	people, missing, err := t.readImport(a.People)
	if err != nil {
		return err
	}
	for i, g := range people {
		if missing[i] {
			g.Reply = a.Reply
			t.putGuest(t.newGuest(g))
		}
	}
	t.settle()
	return nil
}

// Missing says which of some people an Import would add.
func (v View) Missing(people []roster.Person) ([]bool, error) {
	_, missing, err := v.data.readImport(people)
	return missing, err
}

func (d *data) readImport(listed []roster.Person) (people []guests.Guest, missing []bool, err error) {
	for _, p := range listed {
		g, err := importedGuest(p)
		if err != nil {
			return nil, nil, refusal.From(err).Say("%.40s: %v", p.Name, err)
		}
		people = append(people, g)
	}
	missing = d.guests.Missing(people)
	if len(d.guests.All)+len(slices.DeleteFunc(slices.Clone(missing), func(m bool) bool { return !m })) > guests.Max {
		return nil, nil, errFull()
	}
	return people, missing, nil
}

func importedGuest(p roster.Person) (g guests.Guest, err error) {
	g.Unlinked = true
	if g.Name, err = names.Name(p.Name); err == nil && p.Email != "" {
		g.FromHost = true
		g.Email, err = guests.ReadEmail(p.Email)
	}
	if err == nil && p.Dish != "" {
		g.Dishes = make([]potluck.Dish, 1)
		g.Dishes[0], err = potluck.Dish{Name: p.Dish}.Tidy()
	}
	return g, err
}

// UseCheckIn says whether only those who have been checked in are seated.
type UseCheckIn struct {
	On bool
}

func (UseCheckIn) Type() record.Type { return "use-check-in" }

func (a UseCheckIn) runAsHost(t *tx) error {
	t.editRow().CheckIn, t.guestsChanged = a.On, true
	return nil
}

// CheckIn says whether someone is here. Whoever is has a place, whatever they replied.
type CheckIn struct {
	Player  record.ID
	Present bool
}

func (CheckIn) Type() record.Type { return "check-in" }

func (a CheckIn) runAsHost(t *tx) error {
	g, err := t.guest(a.Player)
	if err != nil {
		return err
	}
	t.admit(g, a.Present)
	return nil
}

func (t *tx) admit(g guests.Guest, present bool) {
	if g.Present = present; present {
		g.Reply, g.Waiting = guests.Yes, false
	}
	t.putGuest(g)
	t.settle()
}

// Again makes a new event with the same rules, people, potluck and money. The
// people are put down with the given reply, and nobody has paid or has a link.
func (e *Event) Again(by Caller, title string, reply guests.Reply) (Created, error) {
	plan := Plan{Title: title}
	err := e.ReadAs(by, func(v View) error {
		row := v.data.row
		plan.Dice, plan.Rules = v.Game.Dice, v.Game.Rules
		var people []guests.Guest
		for _, g := range v.Guests.All {
			contact := guests.Contact{Email: g.Email, FromHost: true}
			people = append(people, guests.Guest{Name: g.Name, Reply: reply, Relation: g.Relation, OnlyEating: g.OnlyEating, Contact: contact, Unlinked: true})
		}
		plan.prepare = func(t *tx) {
			t.row.Capacity, t.row.Wanted, t.row.Pot = row.Capacity, row.Wanted, row.Pot
			t.row.Invitation = invitation.Invitation{Zone: row.Invitation.Zone, Where: row.Invitation.Where, Note: row.Invitation.Note}
			t.row.Pot.Door.Winner = ""
			for _, g := range people {
				t.putGuest(t.newGuest(g))
			}
			t.settle()
			t.syncPrizes()
		}
		return by.Actor().MustHost()
	})
	if err != nil {
		return Created{}, err
	}
	return e.service.Create(plan)
}
