package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
)

// FirstTable returns the table that someone will start at, or has once play has begun.
// It is 0 if that is not known yet.
func (s *State) FirstTable(id record.ID) int {
	switch g := s.Guests.Get(id); {
	case s.Game.Started():
		return s.Game.TableNumberOf(id)
	case g == nil || !MayPlay(g):
		return 0
	default:
		return s.plannedTable(g)
	}
}

// MayPlay reports whether a chair in the seating plan is kept for a guest.
func MayPlay(g *guests.Guest) bool { return g.Reply != guests.No && !g.OnlyEating && !g.Waiting }

// plannedTable is a guest's own, or else that of an entry that was merged into theirs.
func (s *State) plannedTable(g *guests.Guest) int {
	if table := s.Seats.TableOf(g.ID); table != 0 {
		return table
	}
	for _, entry := range g.Absorbed() {
		if table := s.Seats.TableOf(entry.ID); table != 0 {
			return table
		}
	}
	return 0
}

// plannedChart is the saved plan for the guest list as it is now, with those who are not coming.
func (s *State) plannedChart() seatplan.Chart {
	chart := make(seatplan.Chart, len(s.Seats.Tables))
	for i, table := range s.Seats.Tables {
		for _, id := range table {
			if g := s.Guests.Current(id); g != nil && s.plannedTable(g) == i+1 && !slices.Contains(chart[i], g.ID) {
				chart[i] = append(chart[i], g.ID)
			}
		}
	}
	return chart
}

// Chart returns the seating plan, with only those who may play.
func (s *State) Chart() seatplan.Chart {
	return s.plannedChart().Only(func(id record.ID) bool { return MayPlay(s.Guests.Get(id)) })
}

// Unplaced lists those who have said that they will play, and have no table in the plan.
func (s *State) Unplaced() (ids []record.ID) {
	for _, g := range s.Guests.All {
		if g.Reply == guests.Yes && MayPlay(g) && s.plannedTable(g) == 0 {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// TablesExpected returns how many tables will play if everyone comes who has a chair or has said yes.
func (s *State) TablesExpected() int {
	chart := s.Chart()
	return max(len(chart.Trimmed()), seatplan.TablesFor(chart.People()+len(s.Unplaced())))
}

// GhostTables lists the planned tables that would have only ghosts if play started now.
func (s *State) GhostTables() (tables []int) {
	if s.Game.Started() || !s.Seats.InUse() {
		return nil
	}
	for i, seats := range s.Proposed() {
		if seats == (record.Seats{}) {
			tables = append(tables, i+1)
		}
	}
	return tables
}

// PartyOf returns who replied for a guest.
func (s *State) PartyOf(id record.ID) record.ID { return s.Guests.Get(id).Leader() }

// plannedStart seats those who have come by the plan. It returns nil if there is none.
func (s *State) plannedStart(people []record.ID) []record.Seats {
	if !s.Seats.InUse() {
		return nil
	}
	here := map[record.ID]bool{}
	for _, id := range people {
		here[id] = true
	}
	rest := slices.DeleteFunc(slices.Clone(people), func(id record.ID) bool { return s.plannedTable(s.Guests.Get(id)) != 0 })
	return s.plannedChart().Only(func(id record.ID) bool { return here[id] }).Filled(rest, s.PartyOf).Trimmed().Seats()
}

// saveChart saves a changed [State.Chart]. Someone who is not coming keeps their
// table for as long as nobody needs the chair, in case they come after all.
func (t *Tx) saveChart(chart seatplan.Chart) {
	for i, table := range t.plannedChart()[:min(len(chart), len(t.Seats.Tables))] {
		for _, id := range table {
			if !MayPlay(t.Guests.Get(id)) && chart.Free(i+1) > 0 {
				chart[i] = append(chart[i], id)
			}
		}
	}
	t.saveSeats(t.Seats.With(chart))
}

func (t *Tx) saveSeats(seats seatplan.Saved) { t.edit().Seats, t.change.GuestList = seats, true }

// placeArrival saves a table for someone who has come and has none in the plan, so that what
// they are told at the door stays true. The rest of their party gets chairs with them.
//
// It never gives away the chair of someone who may yet come. Nor does it open a table while such
// chairs might be enough: the arrival then has no table until the start, and takes a no-show's.
func (t *Tx) placeArrival(id record.ID) {
	g := t.Guests.Get(id)
	if t.Game.Started() || !t.Seats.InUse() || g == nil || !MayPlay(g) || t.plannedTable(g) != 0 {
		return
	}
	chart, unplaced, party := t.Chart(), t.Unplaced(), []record.ID{id}
	for _, other := range unplaced {
		if other != id && t.PartyOf(other) == g.Leader() && len(party) < seatplan.Chairs {
			party = append(party, other)
		}
	}
	if t.needsAnotherTable(chart, unplaced) && len(chart) < seatplan.MaxTables {
		chart = chart.Grown(len(chart) + 1)
	}
	for ; len(party) > 0; party = party[:len(party)-1] {
		if table := chart.TableFor(party, t.PartyOf); table != 0 {
			chart[table-1] = append(chart[table-1], party...)
			t.saveChart(chart[:max(table, len(t.Seats.Tables))])
			return
		}
	}
}

// needsAnotherTable reports whether the plan is too small even if none of its people who are
// still awaited comes: for those who are here already, or by a whole table for those expected.
func (s *State) needsAnotherTable(chart seatplan.Chart, unplaced []record.ID) bool {
	here := func(id record.ID) bool { return s.Guests.Get(id).Present || !s.CheckIn }
	room := seatplan.Chairs*len(chart) - chart.Only(here).People()
	return seatplan.Chart{unplaced}.Only(here).People() > room || len(unplaced) >= room+seatplan.Chairs
}
