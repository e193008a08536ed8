package live

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/format/roster"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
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
	if len(listed) > guests.Max {
		return nil, nil, errFull()
	}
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
