package seatplan

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

const (
	// Chairs is how many people a table takes.
	Chairs = len(record.Seats{})
	// MaxTables is enough for the longest guest list.
	MaxTables = guests.Max / Chairs
)

// A Chart is the people at each table, from table 1. A table may be partly filled, or empty.
type Chart [][]record.ID

// Check refuses too many tables, too many at one, or someone with two chairs.
func (c Chart) Check(name func(record.ID) string) error {
	if len(c) > MaxTables {
		return refusal.Malformed.Say("A seating plan has at most %d tables.", MaxTables)
	}
	placed := map[record.ID]bool{}
	for i, table := range c {
		if len(table) > Chairs {
			return refusal.Malformed.Say("Table %d has %d people, and a table seats four.", i+1, len(table))
		}
		for _, id := range table {
			if placed[id] {
				return refusal.Malformed.Say("%s is in the seating plan twice.", name(id))
			}
			placed[id] = true
		}
	}
	return nil
}

// Clone returns a chart that shares nothing with this one.
func (c Chart) Clone() Chart { return c.Only(func(record.ID) bool { return true }) }

// Only returns the same tables with only some of the people.
func (c Chart) Only(keep func(record.ID) bool) Chart {
	kept := make(Chart, len(c))
	for i, table := range c {
		kept[i] = make([]record.ID, 0, len(table))
		for _, id := range table {
			if keep(id) {
				kept[i] = append(kept[i], id)
			}
		}
	}
	return kept
}

// Without returns the same tables, less some people.
func (c Chart) Without(ids ...record.ID) Chart {
	gone := map[record.ID]bool{}
	for _, id := range ids {
		gone[id] = true
	}
	return c.Only(func(id record.ID) bool { return !gone[id] })
}

// Grown adds empty tables until there are so many.
func (c Chart) Grown(tables int) Chart {
	return slices.Concat(c, make(Chart, max(tables-len(c), 0)))
}

// Trimmed leaves out the empty tables at the end. Others remain, so that no table changes its number.
func (c Chart) Trimmed() Chart {
	for len(c) > 0 && len(c[len(c)-1]) == 0 {
		c = c[:len(c)-1]
	}
	return c
}

// Free returns how many chairs are free at a table, counted from 1.
func (c Chart) Free(table int) int { return Chairs - len(c[table-1]) }

// People counts those who have a chair.
func (c Chart) People() (n int) {
	for _, table := range c {
		n += len(table)
	}
	return n
}

// Seats returns the tables, with an empty id at each free chair. Two such are never partners,
// unless there are three.
func (c Chart) Seats() []record.Seats {
	seats := make([]record.Seats, len(c))
	for i, table := range c {
		copy(seats[i][:], table)
	}
	return seats
}

// TablesFor returns how many tables some people need.
func TablesFor(people int) int { return (people + Chairs - 1) / Chairs }
