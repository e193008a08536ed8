package page

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
)

// Tables is the whole room at a glance.
func Tables(s Scene) (Page, error) {
	return Page{Title: "Tables", Tab: tablesTab, Frame: wide, Body: s.tables(), Changed: s.AnyChanged()}, nil
}

// A glance is one table in a list of them.
type glance struct {
	number   int
	seats    record.Seats
	table    *game.Table // nil while partners are being picked
	status   string      // while they pick
	unpaired bool
}

func (s Scene) glances() window[glance] {
	var all []glance
	if p := s.Game.Picking; p != nil {
		for _, t := range p.Tables {
			status := "Picking partners"
			if t.Settled {
				status = "Ready"
			}
			all = append(all, glance{number: t.Number, seats: t.Seats, status: status, unpaired: !t.Settled})
		}
	} else if r := s.Game.Seating(); r != nil {
		for _, t := range r.Tables {
			g := glance{number: t.Number, seats: t.Lineup(), table: t}
			if s.movedThemselves() {
				g.seats = t.AtOpening()
			}
			if s.Game.Dice == rules.Cards {
				g.table, g.status, g.unpaired = nil, "Round 1", s.rules().Partners == rules.Chosen
			}
			all = append(all, g)
		}
	}
	w := windowOf(s, all, 24, func(g glance) string { return s.findableTable(g.number, g.seats) })
	w.Total *= 4 // the search box is for many names, not many tables
	return w
}

func (s Scene) statusOf(g glance) string {
	switch t := g.table; {
	case t == nil:
		return g.status
	case t.Done() && t.Level():
		return "Won on a tie-break"
	case t.Done():
		return "Done"
	case !s.Game.Dice.ByRoll():
		return "Still out"
	case t.Stage == game.BreakingTie:
		return "Tied: " + s.Game.WaitingFor(t)
	default:
		return s.Game.WaitingFor(t)
	}
}

func (g glance) wonBy(team record.Team) bool {
	return g.table != nil && g.table.Done() && g.table.Winner == team
}

// expected returns those who have said yes and, if the door is checking in, are here.
func (s Scene) expected() []*guests.Guest {
	return slices.DeleteFunc(slices.Clone(s.Guests.All), func(g *guests.Guest) bool { return g.Reply != guests.Yes || s.CheckIn && !g.Present })
}

func (s Scene) headCount() string {
	if s.Invitation.Made() && !s.CheckIn {
		return rules.Count(len(s.expected()), "person") + " said yes"
	}
	return rules.Count(len(s.expected()), "person") + " here so far"
}

// latestGuests returns the newest arrivals, and how many came before them.
func (s Scene) latestGuests(most int) ([]*guests.Guest, int) {
	all := s.expected()
	earlier := max(len(all)-most, 0)
	return all[earlier:], earlier
}

// tablePath is a table's pad for the host of a tallied night, and otherwise its watching page.
func (s Scene) tablePath(table int) string {
	if s.isHost() && s.Game.Dice == rules.Tallied {
		return s.path("pad", number(table))
	}
	return s.path("tables", number(table))
}

func (s Scene) firstPerson(seats record.Seats) record.ID {
	return seats[max(slices.IndexFunc(seats[:], func(id record.ID) bool { return !s.IsGhost(id) }), 0)]
}
