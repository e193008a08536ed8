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
	register(Spec{Who: host, Doc: "Adds those on a guest list who are not here yet."}, Import.run)
}

// Import adds those of some people who are not on the list yet.
type Import struct {
	Text   string          `json:"text,omitzero" doc:"A list as bunco roster reads it. The server turns it into people."`
	People []guests.Listed `json:"people,omitempty"`
	Reply  guests.Reply    `json:"reply,omitzero" enum:"yes,invited"`
}

func (Import) Type() record.Type { return "import" }

func (c Import) run(t *Tx) error {
	if err := checkListedAs(c.Reply); err != nil {
		return err
	}
	people, missing, err := t.readImport(c.People)
	if err != nil {
		return err
	}
	for i, g := range people {
		if missing[i] {
			g.Reply = c.Reply
			t.putGuest(t.newGuest(g))
		}
	}
	t.settle()
	return nil
}

// Missing says which of some people an Import would add.
func (s *State) Missing(people []guests.Listed) ([]bool, error) {
	_, missing, err := s.readImport(people)
	return missing, err
}

func (s *State) readImport(listed []guests.Listed) (people []guests.Guest, missing []bool, err error) {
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
	missing = s.Guests.Missing(people)
	if len(s.Guests.All)+len(slices.DeleteFunc(slices.Clone(missing), func(m bool) bool { return !m })) > guests.Max {
		return nil, nil, errFull()
	}
	return people, missing, nil
}

func importedGuest(p guests.Listed) (g guests.Guest, err error) {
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

func checkListedAs(reply guests.Reply) error {
	if reply != guests.Yes && reply != guests.Invited {
		return refusal.Malformed.Say("People whom the host lists are put down as yes or invited.")
	}
	return nil
}
