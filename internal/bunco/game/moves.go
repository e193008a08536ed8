package game

import (
	"cmp"
	"maps"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// Someone who stays put is held at a table that the movement would have them leave. That table
// then has one too many coming, and the table that they were due at has one too few. So a
// stand-in, who was due at the first, goes to the second. Where one person is held from a table
// at which another is held, the two cancel there, and one stand-in serves both. That makes one
// stand-in for each person too many at a table, and no seating can disturb fewer.
//
// Taking a group's two ends as neighbours, nobody moves further than next door. So only a run of neighbouring
// tables that each hold someone has to be worked out together. It can be before the rest of the room is done.

// detours are the tables of those who do not go where the movement says.
type detours map[record.ID]int

// A forecast works out the coming round from the latest, and remembers the runs that it has seen.
type forecast struct {
	*State
	runs map[int]detours // by table. Nil while a result that the run needs is missing
}

func (s *State) forecast() forecast { return forecast{s, map[int]detours{}} }

// NextTable returns where someone goes from a done table of the current round.
// It is 0 while that depends on a table that is still playing.
func (s *State) NextTable(t *Table, id record.ID) int { return s.NextTableIf(t, t.Winner, id) }

// NextTableIf is NextTable for a table that may not be done, or may have another winner.
func (s *State) NextTableIf(t *Table, winner record.Team, id record.ID) int {
	due := s.dueAt(t, winner, id, len(s.seating.Tables))
	there := s.seating.Table(due)
	supposed := !t.Done() || t.Winner != winner
	switch {
	case s.stays(id):
		return t.Number
	case there == t && !s.holdsIf(t, winner), there != t && !s.mayHold(there):
		return due
	case supposed:
		return 0
	}
	if moved := s.forecast().detoursFrom(due); moved != nil {
		return cmp.Or(moved[id], due)
	}
	return 0
}

// dueAt returns where the movement alone sends someone, in a room of so many tables.
func (s *State) dueAt(t *Table, winner record.Team, id record.ID, tables int) int {
	winners, losers := s.Rules.Next(t.Number, tables)
	if record.TeamOf(t.Seats.Of(id)) == winner {
		return winners
	}
	return losers
}

func (s *State) holdsIf(t *Table, winner record.Team) bool {
	return slices.ContainsFunc(t.Seats[:], func(id record.ID) bool {
		return s.stays(id) && s.dueAt(t, winner, id, len(s.seating.Tables)) != t.Number
	})
}

// mayHold reports whether someone is held at a table, or will be if its round goes one way.
func (s *State) mayHold(t *Table) bool {
	return s.holdsIf(t, t.Winner) || !t.Done() && s.holdsIf(t, t.Winner.Other())
}

// detoursFrom returns those of the run that a table is in, or nil if they are not known yet.
func (f forecast) detoursFrom(table int) detours {
	if moved, seen := f.runs[table]; seen {
		return moved
	}
	first, last := f.Rules.Group(table, len(f.seating.Tables))
	tables := f.seating.Tables[first-1 : last]
	run := []*Table{tables[table-first]}
	for _, step := range []int{1, len(tables) - 1} {
		for i := (table - first + step) % len(tables); len(run) < len(tables) && f.mayHold(tables[i]); i = (i + step) % len(tables) {
			run = append(run, tables[i])
		}
	}
	slices.SortFunc(run, func(a, b *Table) int { return a.Number - b.Number })
	moved := f.settle(run)
	for _, t := range run {
		f.runs[t.Number] = moved
	}
	return moved
}

// settle holds a run's stayers and finds their stand-ins. It returns nil if a result is missing.
func (s *State) settle(run []*Table) detours {
	if slices.ContainsFunc(run, func(t *Table) bool { return !t.Done() }) {
		return nil
	}
	moved, spare := detours{}, map[int]int{}
	owes := map[int][]int{} // for each table, those that it has left one short
	for _, t := range run {
		for _, id := range s.StayersAt(t) {
			due := s.dueAt(t, t.Winner, id, len(s.seating.Tables))
			if due == t.Number {
				continue
			}
			moved[id] = t.Number
			spare[t.Number]++
			spare[due]--
			if i := slices.Index(owes[due], t.Number); i >= 0 {
				owes[due] = slices.Delete(owes[due], i, i+1)
			} else {
				owes[t.Number] = append(owes[t.Number], due)
			}
		}
	}
	for _, from := range slices.Sorted(maps.Keys(owes)) {
		for ; spare[from] > 0; spare[from]-- {
			coming, known := s.meeting(from)
			if !known {
				return nil
			}
			// Following what is owed leads to the nearest table that is short.
			to := from
			for spare[to] >= 0 {
				to, owes[to] = owes[to][0], owes[to][1:]
			}
			spare[to]++
			moved[s.standIn(coming, from, to, moved)] = to
		}
	}
	return moved
}

// standIn chooses which of the four who are due at a table goes to another: a ghost, or else
// whoever has done so least, and then whoever has least far to walk. Where pairs stay together,
// it parts the pair that is arriving sooner than the one that holds the table.
func (s *State) standIn(coming record.Seats, due, to int, moved detours) record.ID {
	free := slices.DeleteFunc(coming[:], func(id record.ID) bool { return s.stays(id) || moved[id] != 0 })
	cost := func(id record.ID) []int {
		from, holds := s.seating.TableOf(id).Number, 0
		if from == due && s.Rules.KeepsPartners(due) {
			holds = 1
		}
		return []int{1 - s.ghostsIn(id), holds, s.timesDisturbed(id), max(from-to, to-from)}
	}
	return slices.MinFunc(free, func(a, b record.ID) int { return slices.Compare(cost(a), cost(b)) })
}

// timesDisturbed counts the rounds that had someone at another table than the movement's.
func (s *State) timesDisturbed(id record.ID) (times int) {
	for i := 1; i < len(s.Rounds); i++ {
		if t := s.Rounds[i-1].TableOf(id); t != nil && s.strayed(t, id, s.Rounds[i]) {
			times++
		}
	}
	return times
}

// strayed reports whether the round after a table's has one of its four where the movement would not.
func (s *State) strayed(t *Table, id record.ID, next *Round) bool {
	there := next.TableOf(id)
	return there != nil && there.Number != s.dueAt(t, t.Winner, id, len(next.Tables))
}

// comingTo is meeting, with those who stay put and their stand-ins where they will really be.
func (f forecast) comingTo(table int) (record.Seats, bool) {
	seats, known := f.meeting(table)
	if !known {
		return seats, false
	}
	var leaving, arriving []record.ID
	for _, from := range f.around(table) {
		if !f.mayHold(from) || from.Number != table && !f.sendsTo(from, table) {
			continue
		}
		moved := f.detoursFrom(from.Number)
		if moved == nil {
			return seats, false
		}
		for id, to := range moved {
			if to == table && seats.Of(id) < 0 && !slices.Contains(arriving, id) {
				arriving = append(arriving, id)
			} else if to != table && seats.Of(id) >= 0 {
				leaving = append(leaving, id)
			}
		}
	}
	slices.Sort(arriving)
	for i, id := range seats {
		if slices.Contains(leaving, id) {
			seats[i], arriving = arriving[0], arriving[1:]
		}
	}
	return seats, true
}

func (s *State) sendsTo(t *Table, table int) bool {
	winners, losers := s.Rules.Next(t.Number, len(s.seating.Tables))
	return winners == table || losers == table
}

// irregular reports whether staying put has a say in where a table's four are in the round that is opening.
func (s *State) irregular(t *Table, next *Round) bool {
	return s.Dice == rules.Tallied && slices.ContainsFunc(t.Seats[:], func(id record.ID) bool {
		if s.stays(id) {
			return true
		}
		due := s.seating.Table(s.dueAt(t, t.Winner, id, len(s.seating.Tables)))
		return s.mayHold(due) && s.strayed(t, id, next)
	})
}
