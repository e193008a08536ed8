package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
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
	After   guests.Guest // the guest as the row would leave them, apart from their tickets
	Bought
}

// Changes reports whether the row would add or change anyone.
func (r ImportRow) Changes() bool {
	if r.Repeat || r.Problem != nil || r.Guest == nil {
		return !r.Repeat && r.Problem == nil
	}
	a, b := r.Guest, r.After
	return a.Name != b.Name || a.Email != b.Email || a.Reply != b.Reply || a.Paid != b.Paid || !guests.SameDishes(a.Dishes, b.Dishes) ||
		a.Listing.Phone != b.Listing.Phone || a.Listing.Note != b.Listing.Note || r.addsAnything()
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
	for i, m := range s.Guests.Match(listed) {
		if rows[i].Match = m; rows[i].Problem == nil && !m.Repeat && len(m.Unsure) > 0 {
			rows[i].Problem = refusal.InDoubt.Say("More than one person has that name, and nothing says which this is.")
		}
	}
	if err := s.planTickets(rows, listed); err != nil {
		return nil, err
	}
	people := len(s.Guests.All)
	for i := range rows {
		switch row := &rows[i]; {
		case row.Problem != nil || row.Repeat:
		case row.Guest == nil:
			row.After = guests.Guest{Unlinked: true, Reply: c.Reply}.Relisted(listed[i])
			people += 1 + row.Places
		default:
			row.After = s.relisted(*row.Guest, listed[i], c.Reply)
			people += row.Places
		}
	}
	s.planParties(rows, listed)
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
	run := importer{Tx: t, stamper: t.newStamper(), lastLine: t.Books.Last, ids: make([]record.ID, len(rows))}
	for i, row := range rows {
		switch {
		case row.Changes():
			run.ids[i] = run.person(row)
		case row.Repeat:
		case !row.Guest.Listing.Equal(row.After.Listing):
			run.ids[i] = t.putGuest(row.After).ID
		default:
			run.ids[i] = row.Guest.ID
		}
	}
	run.parties(rows)
	for i, row := range rows {
		if !row.Repeat {
			run.tickets(run.ids[i], row.Bought)
		}
	}
	if run.last > t.Books.Last {
		t.editBooks().Last = run.last
	}
	t.settle()
	t.syncPrizes()
	return nil
}

func (c UndoImport) run(t *Tx) error {
	if t.LastImport == 0 || c.Number != 0 && c.Number != t.LastImport {
		return refusal.Stale.Say("That list has been taken back already, or another has been added since.")
	}
	if err := t.checkRecordRoom(); err != nil {
		return err
	}
	listed := slices.DeleteFunc(slices.Clone(t.Guests.All), func(g *guests.Guest) bool { return g.Import == nil || g.Import.Number != t.LastImport })
	// A party's tickets are one payment, so they stay or go together.
	stays := map[record.ID]bool{}
	for _, g := range listed {
		stays[g.Leader()] = stays[g.Leader()] || len(g.Payments) > 0 && g.Import.Was == nil && t.inUse(g)
	}
	var dropped []record.ID
	for _, old := range listed {
		g, done := *old, old.Import
		g.Import = nil
		switch {
		case done.Was != nil:
			undone, added := g.Undone(done.Edit), done.Added(g.Payments)
			if stays[g.Leader()] {
				undone = undone.WithTicks(g.Ticks())
			} else {
				undone.Payments = g.Payments.Where(func(l ledger.Line) bool { return !added.HasOrIsRefundedBy(l) })
			}
			t.putRenamed(t.stillPlaying(undone))
		case t.inUse(old) || stays[g.Leader()]:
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
func (t *Tx) inUse(g *guests.Guest) bool {
	added := g.Import.Now
	return t.Game.Player(g.ID) != nil || g.HasLink() || len(g.Claims)+len(g.Merges) > 0 || g.Present || g.BroughtBy != added.BroughtBy ||
		g.Paid != added.Paid || g.Reply != added.Reply || !guests.SameDishes(g.Dishes, added.Dishes) ||
		g.Unnamed() != added.Unnamed() || len(g.Import.Added(g.Payments)) < len(g.Payments)
}

func checkListedAs(reply guests.Reply) error {
	if reply != guests.Yes && reply != guests.Invited {
		return refusal.Malformed.Say("People whom the host lists are put down as yes or invited.")
	}
	return nil
}

// planParties puts those who share a word in Party with the first of them who is coming. Only
// what a list says anew counts, and nobody is taken from a party that they have.
func (s *State) planParties(rows []ImportRow, listed []guests.Listed) {
	leaders, leads := map[string]int{}, map[record.ID]bool{}
	for _, g := range s.Guests.All {
		leads[g.BroughtBy] = true
	}
	for i := range rows {
		row, party := &rows[i], listed[i].Party
		if party == "" || row.Problem != nil || row.Repeat || row.After.Reply == guests.No {
			continue
		}
		first, seen := leaders[party]
		switch g := row.Guest; {
		case !seen:
			leaders[party] = i
		case row.After.Reply != rows[first].After.Reply:
		case g == nil || g.Listing.Party != party && g.BroughtBy == "" && !leads[g.ID]:
			row.Joins = first + 1
		}
	}
}
