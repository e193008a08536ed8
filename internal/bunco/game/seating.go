package game

import (
	"cmp"
	"slices"
	"strconv"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
)

// around returns a table of the latest round and those that people can come to it from.
// Nobody moves further than next door, or between the two ends of their group.
func (s *State) around(table int) (tables []*Table) {
	first, last := s.Rules.Group(table, len(s.seating.Tables))
	for _, n := range slices.Compact(slices.Sorted(slices.Values([]int{first, table - 1, table, table + 1, last}))) {
		if t := s.seating.Table(n); t != nil && first <= n && n <= last {
			tables = append(tables, t)
		}
	}
	return tables
}

// meeting returns the two pairs that the movement brings to a table from the latest round,
// still sitting as partners. It reports false while either is still playing, or if there is no such table.
func (s *State) meeting(table int) (record.Seats, bool) {
	var seats record.Seats
	arrived := 0
	for _, t := range s.around(table) {
		winners, losers := s.Rules.Next(t.Number, len(s.seating.Tables))
		for i, team := range [...]record.Team{t.Winner, t.Winner.Other()} {
			if [...]int{winners, losers}[i] != table {
				continue
			}
			if !t.Done() {
				return seats, false
			}
			seats[arrived], seats[arrived+2] = t.Seats[team], t.Seats[team+2]
			arrived++
		}
	}
	return seats, arrived == 2
}

// AssignedAt returns a table's four for the coming round, with partners as the product
// would assign them. It reports false until every table that they depend on is done.
func (s *State) AssignedAt(table int) (record.Seats, bool) { return s.forecast().assignedAt(table) }

// Assigned is AssignedAt for every table. The current round must be done.
func (s *State) Assigned() []record.Seats {
	f, tables := s.forecast(), make([]record.Seats, len(s.seating.Tables))
	for i := range tables {
		tables[i], _ = f.assignedAt(i + 1)
	}
	return tables
}

func (f forecast) assignedAt(table int) (record.Seats, bool) {
	m, known := f.comingTo(table)
	if !known {
		return m, false
	}
	// Whoever the four are, last round's partners are together in at most one of the three ways to split.
	splits := []record.Seats{withPartners(m, m[0], m[1]), withPartners(m, m[0], m[3]), m}
	together := slices.IndexFunc(splits, func(seats record.Seats) bool {
		return f.seatedPartner(seats[0]) == seats[2] || f.seatedPartner(seats[1]) == seats[3]
	})
	switch {
	case together < 0:
	case f.Rules.KeepsPartners(table):
		return splits[together], true
	default:
		splits = slices.Delete(splits, together, together+1)
	}
	return slices.MinFunc(splits, func(one, other record.Seats) int {
		a, b := f.drawbacks(one), f.drawbacks(other)
		return slices.Compare(a[:], b[:])
	}), true
}

func (s *State) seatedPartner(id record.ID) record.ID {
	return s.seating.TableOf(id).Seats.PartnerOf(id)
}

// drawbacks counts, in order of importance: teams of ghosts, partnerships that
// have been before, and how often they have.
func (s *State) drawbacks(seats record.Seats) (counts [3]int) {
	for team := range record.Team(2) {
		pair := seats.Pair(team)
		times := s.timesPartnered(pair[0], pair[1])
		counts[0] += s.ghostsIn(pair[:]...) / 2
		counts[1] += min(times, 1)
		counts[2] += times
	}
	return counts
}

func (s *State) timesPartnered(a, b record.ID) int {
	times := 0
	for _, r := range s.Rounds {
		if t := cmp.Or(r.TableOf(a), r.TableOf(b)); t != nil && t.Finishers.Of(a) >= 0 && t.Finishers.PartnerOf(a) == b {
			times++
		}
	}
	return times
}

// Tables returns who is at each table now: provisionally, while they pick.
func (s *State) Tables() []record.Seats {
	var tables []record.Seats
	switch {
	case s.Picking != nil:
		for _, t := range s.Picking.Tables {
			tables = append(tables, t.Seats)
		}
	case s.seating != nil:
		for _, t := range s.seating.Tables {
			tables = append(tables, t.Seats)
		}
	}
	return tables
}

// TableNumberOf returns where someone is among Tables, or 0.
func (s *State) TableNumberOf(id record.ID) int {
	switch {
	case s.Picking != nil && s.Picking.TableOf(id) != nil:
		return s.Picking.TableOf(id).Number
	case s.Seated(id):
		return s.seating.TableOf(id).Number
	}
	return 0
}

// withPartners moves b to sit opposite a.
func withPartners(seats record.Seats, a, b record.ID) record.Seats {
	from, to := seats.Of(b), (seats.Of(a)+2)%4
	seats[from], seats[to] = seats[to], seats[from]
	return seats
}

// firstTables seats people in order. It leaves the last seats empty for ghosts, one
// to a table from the last table upwards, which also keeps two at one table apart.
func firstTables(people []record.ID) []record.Seats {
	tables := make([]record.Seats, (len(people)+3)/4)
	ghosts := make([]int, len(tables))
	for i := range 4*len(tables) - len(people) {
		ghosts[len(tables)-1-i%len(tables)]++
	}
	for i := range tables {
		people = people[copy(tables[i][:4-ghosts[i]], people):]
	}
	return tables
}

// ghostMaker returns a source of ghosts that the record has not declared.
func (s *State) ghostMaker() func() record.Player {
	n := 0
	return func() record.Player {
		for {
			n++
			number := strconv.Itoa(n)
			if id := record.ID("ghost" + number); s.byID[id] == nil {
				return record.Player{ID: id, Name: "Ghost " + number, Ghost: true}
			}
		}
	}
}

// dieOff finds who starts, and turns the seats so that they come first. The dice
// are dealt in the order of the players' ids, so picking a partner cannot steer them.
func dieOff(seed dice.Seed, round, table int, seats record.Seats) (record.Seats, record.DieOff) {
	in := []int{0, 1, 2, 3}
	slices.SortFunc(in, func(a, b int) int { return cmp.Compare(seats[a], seats[b]) })
	var throws record.DieOff
	for count := 0; len(in) > 1; {
		var faces [4]dice.Face
		for _, seat := range in {
			faces[seat] = seed.Die(round, table, count)
			count++
		}
		throws = append(throws, faces)
		highest := slices.Max(faces[:])
		in = slices.DeleteFunc(in, func(seat int) bool { return faces[seat] < highest })
	}
	for i := range throws {
		throws[i] = startingAt(throws[i], in[0])
	}
	return startingAt(seats, in[0]), throws
}

func startingAt[T any](four [4]T, first int) [4]T {
	return [4]T{four[first], four[(first+1)%4], four[(first+2)%4], four[(first+3)%4]}
}

func diceIn(throws record.DieOff) int {
	n := 0
	for _, faces := range throws {
		for _, face := range faces {
			if face != 0 {
				n++
			}
		}
	}
	return n
}
