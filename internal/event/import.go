package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Adds a guest list, and updates those on it who are here already."}, Import.run)
	register(Spec{Who: host, Doc: "Takes back the latest import."}, UndoImport.run)
}

// Import adds some people, and updates those who are on the list already.
type Import struct {
	Text   string          `json:"text,omitzero" doc:"A list as bunco roster reads it. The server turns it into people."`
	People []guests.Listed `json:"people,omitempty"`
	Reply  guests.Reply    `json:"reply,omitzero" enum:"yes,invited" doc:"For new people whose row does not say."`
}

// UndoImport takes back the latest import.
type UndoImport struct {
	Number int `json:"number,omitzero" doc:"If given, the action is refused unless this is the latest import."`
}

func (Import) Type() record.Type     { return "import" }
func (UndoImport) Type() record.Type { return "undo-import" }

// An ImportRow is what an import would do with one row.
type ImportRow struct {
	guests.Match
	Problem error        // why the row cannot be saved as it is
	After   guests.Guest // the guest as the row would leave them
}

// Changes reports whether the row would add or change anyone.
func (r ImportRow) Changes() bool {
	if r.Repeat || r.Problem != nil || r.Guest == nil {
		return !r.Repeat && r.Problem == nil
	}
	a, b := r.Guest, r.After
	return a.Name != b.Name || a.Email != b.Email || a.Reply != b.Reply || a.Paid != b.Paid || !guests.SameDishes(a.Dishes, b.Dishes) ||
		a.Listing.Phone != b.Listing.Phone || a.Listing.Note != b.Listing.Note
}

// PlanImport says what an import would do with each of its rows.
func (s *State) PlanImport(c Import) ([]ImportRow, error) {
	if len(c.People) > guests.Max {
		return nil, errFull()
	}
	rows, listed := make([]ImportRow, len(c.People)), slices.Clone(c.People)
	for i, p := range c.People {
		listed[i], rows[i].Problem = p.Tidy()
		if p.Match != "" && p.Match != guests.NoMatch && s.Guests.Current(p.Match) == nil {
			rows[i].Problem = errNotListed()
		}
	}
	people := len(s.Guests.All)
	for i, m := range s.Guests.Match(listed) {
		row := &rows[i]
		row.Match = m
		switch {
		case row.Problem != nil || m.Repeat:
		case len(m.Unsure) > 0:
			row.Problem = refusal.InDoubt.Say("More than one person has that name, and nothing says which this is.")
		case m.Guest == nil:
			row.After = guests.Guest{Unlinked: true, Reply: c.Reply}.Relisted(listed[i])
			people++
		default:
			row.After = s.relisted(*m.Guest, listed[i], c.Reply)
		}
	}
	if people > guests.Max {
		return nil, errFull()
	}
	return rows, checkListedAs(c.Reply)
}

func (s *State) relisted(g guests.Guest, row guests.Listed, unsaid guests.Reply) guests.Guest {
	after := g.Relisted(row)
	switch {
	case s.Game.Player(g.ID) != nil:
		after.Reply = g.Reply // they are playing, whatever a list says
	case after.Reply == guests.Invited:
		after.Reply = unsaid
	}
	return after
}

func (c Import) run(t *Tx) error {
	rows, err := t.PlanImport(c)
	if err = cmp.Or(err, t.checkRecordRoom()); err != nil {
		return err
	}
	for i, row := range rows {
		if row.Problem != nil {
			return refusal.From(row.Problem).Say("Row %d, “%.40s”: %v", i+1, c.People[i].Name, row.Problem)
		}
	}
	// An import that changes nothing leaves the one before to be undone.
	if slices.ContainsFunc(rows, ImportRow.Changes) {
		t.edit().Imports++
		t.LastImport = t.Imports
	}
	for _, row := range rows {
		switch {
		case row.Changes():
			t.importRow(row)
		case !row.Repeat && row.Guest.Listing != row.After.Listing:
			t.putGuest(row.After)
		}
	}
	t.settle()
	t.syncPrizes()
	return nil
}

func (t *Tx) importRow(row ImportRow) {
	g, done := row.After, &guests.Imported{Number: t.Imports}
	if row.Guest == nil {
		g = t.newGuest(g)
	} else {
		done.Was = row.Guest.Bare()
		if g.Reply == guests.Yes && row.Guest.Reply != guests.Yes {
			g.ReplyOrder = t.nextInLine()
		}
		if g.Reply != row.Guest.Reply {
			g.BroughtBy = ""
		}
	}
	done.Now, g.Import = g.Bare(), done
	t.putRenamed(g)
}

func (c UndoImport) run(t *Tx) error {
	if t.LastImport == 0 || c.Number != 0 && c.Number != t.LastImport {
		return refusal.Stale.Say("That list has been taken back already, or another has been added since.")
	}
	if err := t.checkRecordRoom(); err != nil {
		return err
	}
	var dropped []record.ID
	for _, listed := range t.Guests.All {
		g := *listed
		if g.Import == nil || g.Import.Number != t.LastImport {
			continue
		}
		done := g.Import.Edit
		g.Import = nil
		switch {
		case done.Was != nil:
			t.putRenamed(t.stillPlaying(g.Undone(done)))
		case t.inUse(g, *done.Now):
			t.putGuest(g)
		default:
			dropped = append(dropped, g.ID)
		}
	}
	t.edit().LastImport = 0
	t.dropGuests(dropped...)
	t.mendParties()
	t.settle()
	t.syncPrizes()
	return nil
}

// inUse reports whether someone has done anything since they were added, so that to take them off would lose it.
func (t *Tx) inUse(g, added guests.Guest) bool {
	return t.Game.Player(g.ID) != nil || g.HasLink() || len(g.Claims)+len(g.Merges) > 0 || g.Present || g.BroughtBy != added.BroughtBy ||
		g.Paid != added.Paid || g.Reply != added.Reply || !guests.SameDishes(g.Dishes, added.Dishes)
}

func checkListedAs(reply guests.Reply) error {
	if reply != guests.Yes && reply != guests.Invited {
		return refusal.Malformed.Say("People whom the host lists are put down as yes or invited.")
	}
	return nil
}
