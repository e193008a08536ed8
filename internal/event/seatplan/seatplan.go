// Package seatplan is the seating that a host arranges. [Saved] is who starts at which
// table, and is kept with the event. A [Plan] is a draft of the coming round's seats: it
// lives in the host's form, and has no effect until the round starts with it.
package seatplan

import (
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// A Plan is the tables. An empty id is a seat for a new ghost.
type Plan []record.Seats

// Parse reads what String wrote.
func Parse(text string) (Plan, error) {
	var plan Plan
	for table := range strings.SplitSeq(text, ";") {
		ids := strings.SplitN(table, ",", 5)
		if len(ids) != 4 || len(plan) == game.MaxTables {
			return nil, refusal.Malformed.Say("That seating plan could not be read. Please reload the page.")
		}
		plan = append(plan, record.Seats{record.ID(ids[0]), record.ID(ids[1]), record.ID(ids[2]), record.ID(ids[3])})
	}
	return plan, nil
}

func (p Plan) String() string {
	tables := make([]string, len(p))
	for i, s := range p {
		tables[i] = fmt.Sprintf("%s,%s,%s,%s", s[0], s[1], s[2], s[3])
	}
	return strings.Join(tables, ";")
}

// A Spot is a seat, or else the id of someone who has none.
type Spot string

// At names a seat. Tables count from 1.
func At(table, seat int) Spot { return Spot(fmt.Sprintf("@%d.%d", table, seat)) }

func (s Spot) isSeat() bool { return strings.HasPrefix(string(s), "@") }

func (p Plan) find(spot Spot) (*record.ID, bool) {
	var table, seat int
	if _, err := fmt.Sscanf(string(spot), "@%d.%d", &table, &seat); err == nil {
		if table < 1 || table > len(p) || seat < 0 || seat > 3 {
			return nil, false
		}
		return &p[table-1][seat], true
	}
	id := record.ID(spot)
	return &id, id != "" && !strings.ContainsAny(string(id), "@,;") && len(p.Unseated([]record.ID{id})) == 1
}

// Swap exchanges the people at two spots. If one had no seat, the other now has none.
func (p Plan) Swap(a, b Spot) error {
	one, foundOne := p.find(a)
	other, foundOther := p.find(b)
	if !foundOne || !foundOther || a == b {
		return refusal.Malformed.Say("Please choose two different people.")
	}
	if !a.isSeat() && !b.isSeat() {
		return refusal.Malformed.Say("Neither of those two has a seat to give the other.")
	}
	*one, *other = *other, *one
	return nil
}

// Unseated returns those of some people who have no seat in the plan.
func (p Plan) Unseated(people []record.ID) []record.ID {
	seated := map[record.ID]bool{}
	for _, seats := range p {
		for _, id := range seats {
			seated[id] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(people), func(id record.ID) bool { return seated[id] })
}

// AddTable adds a last table, with the first four who are waiting.
func (p Plan) AddTable(waiting []record.ID) Plan {
	var seats record.Seats
	copy(seats[:], waiting)
	return append(p, seats)
}

// Fold takes a table away. Its people take ghosts' seats, from the last table
// upwards, and any who find none are left without a seat.
func (p Plan) Fold(table int, isGhost func(record.ID) bool) (Plan, error) {
	if table < 1 || table > len(p) || len(p) == 1 {
		return p, refusal.Malformed.Say("Please choose a table to take away, and leave at least one.")
	}
	vacant := func(id record.ID) bool { return id == "" || isGhost(id) }
	moving := slices.DeleteFunc(slices.Clone(p[table-1][:]), vacant)
	p = slices.Delete(p, table-1, table)
	for i := len(p) - 1; i >= 0; i-- {
		for seat, id := range p[i] {
			if vacant(id) && len(moving) > 0 {
				p[i][seat], moving = moving[0], moving[1:]
			}
		}
	}
	return p, nil
}
