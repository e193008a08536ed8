package seatplan

import (
	"slices"

	"bunco/internal/bunco/record"
)

// PartyOf returns who replied for someone, which is the same for a whole party.
type PartyOf func(record.ID) record.ID

// Filled returns the chart with more people in it, in the order given. They take its free
// chairs before any table is added, and a party stays together where there is room.
func (c Chart) Filled(people []record.ID, partyOf PartyOf) Chart {
	f := filling{planned: len(c), total: c.People() + len(people)}
	f.Chart = c.Clone().Grown(TablesFor(f.total))

	var groups [][]record.ID
	sitting := c.tablesByParty(partyOf)
	for _, party := range Parties(people, partyOf) {
		for _, table := range sitting[partyOf(party[0])] {
			party = f.seat(table, party)
		}
		groups = append(groups, tableSized(party)...)
	}
	// The largest are the hardest to fit.
	slices.SortStableFunc(groups, func(a, b []record.ID) int { return len(b) - len(a) })
	var alone []record.ID
	shares := f.shares()
	for _, group := range groups {
		// A party that fits nowhere is parted as little as it takes.
		for size := len(group); size > 1; size = min(size-1, len(group)) {
			if table := f.bestFor(size, shares); table != 0 {
				f.seat(table, group[:size])
				group = group[size:]
			}
		}
		alone = append(alone, group...)
	}
	for i, share := range f.shares() {
		n := share - len(f.Chart[i])
		f.seat(i+1, alone[:n])
		alone = alone[n:]
	}
	return f.Chart
}

type filling struct {
	Chart
	planned int // how many tables the host made
	total   int // how many people there will be
}

// seat gives chairs at a table to as many as it can, and returns the rest.
func (f filling) seat(table int, people []record.ID) []record.ID {
	n := min(f.Free(table), len(people))
	f.Chart[table-1] = append(f.Chart[table-1], people[:n]...)
	return people[n:]
}

// shares returns how many each table should end up with. The emptiest gets the next person, so
// that ghosts are spread from the last table upwards. Spare tables at the end get nobody.
func (f filling) shares() []int {
	shares := make([]int, len(f.Chart))
	for i, table := range f.Chart {
		shares[i] = len(table)
	}
	needed, left := max(len(f.Trimmed()), TablesFor(f.total)), f.total-f.People()
	planned := min(f.planned, needed)
	for _, tables := range [][]int{shares[:planned], shares[planned:needed]} {
		for level := range Chairs {
			for i := range tables {
				if tables[i] == level && left > 0 {
					tables[i]++
					left--
				}
			}
		}
	}
	return shares
}

// bestFor returns the table for so many to sit together, or 0 if none has room.
func (f filling) bestFor(size int, shares []int) (best int) {
	var least [4]int
	for i, table := range f.Chart {
		if f.Free(i+1) < size {
			continue
		}
		// In order: opening a spare table, going over a share, leaving a table to the ghosts, wasting chairs.
		over := max(len(table)+size-shares[i], 0)
		cost := [...]int{1 - min(shares[i]+len(table), 1), over, min(over, len(table), 1), f.Free(i + 1)}
		if best == 0 || slices.Compare(cost[:], least[:]) < 0 {
			best, least = i+1, cost
		}
	}
	return best
}

// TableFor returns where some of a party can sit together, or 0. That is beside the rest
// of it if there is room, or else the emptiest table. Spare tables at the end come last.
func (c Chart) TableFor(people []record.ID, partyOf PartyOf) (best int) {
	for _, table := range c.tablesByParty(partyOf)[partyOf(people[0])] {
		if c.Free(table) >= len(people) {
			return table
		}
	}
	inUse := len(c.Trimmed())
	for table := 1; table <= len(c) && (best == 0 || table <= inUse); table++ {
		if c.Free(table) >= len(people) && (best == 0 || c.Free(table) > c.Free(best)) {
			best = table
		}
	}
	return best
}

func (c Chart) tablesByParty(partyOf PartyOf) map[record.ID][]int {
	tables := map[record.ID][]int{}
	for i, table := range c {
		for _, id := range table {
			tables[partyOf(id)] = append(tables[partyOf(id)], i+1)
		}
	}
	return tables
}

// Parties groups people by party, in the order of each party's first.
func Parties(people []record.ID, partyOf PartyOf) (parties [][]record.ID) {
	index := map[record.ID]int{}
	for _, id := range people {
		i, seen := index[partyOf(id)]
		if !seen {
			i, parties = len(parties), append(parties, nil)
			index[partyOf(id)] = i
		}
		parties[i] = append(parties[i], id)
	}
	return parties
}

// tableSized splits a party that is too large for a table, leaving nobody on their own.
func tableSized(party []record.ID) (groups [][]record.ID) {
	for len(party) > 0 {
		n := min(len(party), Chairs)
		if len(party) == Chairs+1 {
			n--
		}
		groups, party = append(groups, party[:n]), party[n:]
	}
	return groups
}
