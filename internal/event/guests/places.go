package guests

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/potluck"
	"bunco/internal/refusal"
)

// A Reply is whether someone is coming. Someone who joins without being asked counts as yes.
type Reply string

// The replies.
const (
	Yes     Reply = ""
	Maybe   Reply = "maybe"
	No      Reply = "no"
	Invited Reply = "invited" // and has not replied
)

// MarshalText spells out yes, which is stored as nothing.
func (r Reply) MarshalText() ([]byte, error) { return []byte(cmp.Or(r, "yes")), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Reply) UnmarshalText(text []byte) error {
	switch word := Reply(text); word {
	case "yes":
		*r = Yes
	case Maybe, No, Invited:
		*r = word
	default:
		return refusal.Malformed.Say("A reply is yes, maybe, no or invited, not %.20q.", text)
	}
	return nil
}

// A Relation is what someone is to the club.
type Relation string

// Relations lists them.
func Relations() []Relation { return []Relation{"member", "spouse", "friend"} }

// MaxParty is the most people in one reply.
const MaxParty = 12

// Leader returns who replied for the guest, which may be themselves.
func (g *Guest) Leader() record.ID { return cmp.Or(g.BroughtBy, g.ID) }

// Party returns those whom a guest replied for, with that guest first.
func (l *List) Party(leader record.ID) []*Guest {
	return append([]*Guest{l.Get(leader)}, l.brought[leader]...)
}

// A Count is the list in numbers.
type Count struct {
	Playing, Eating, Waiting int // of those who said yes
	Maybe, No, Invited       int
	Present, Paid            int
}

// Coming is how many have a place.
func (c Count) Coming() int { return c.Playing + c.Eating }

// Count counts the guests.
func (l *List) Count() (c Count) {
	replies := map[Reply]*int{Maybe: &c.Maybe, No: &c.No, Invited: &c.Invited}
	for _, g := range l.All {
		switch {
		case g.Reply != Yes:
			*replies[g.Reply]++
		case g.Waiting:
			c.Waiting++
		case g.OnlyEating:
			c.Eating++
		default:
			c.Playing++
		}
		if g.Present {
			c.Present++
		}
		c.Paid += g.Ticks() + len(g.Payments.Held())
	}
	return c
}

// Line returns the parties that have said yes, in the order that they did.
func (l *List) Line() [][]*Guest {
	var line [][]*Guest
	index := map[record.ID]int{}
	for _, g := range l.All {
		if g.Reply != Yes {
			continue
		}
		if _, seen := index[g.Leader()]; !seen {
			index[g.Leader()], line = len(line), append(line, nil)
		}
		line[index[g.Leader()]] = append(line[index[g.Leader()]], g)
	}
	slices.SortStableFunc(line, func(a, b []*Guest) int { return a[0].ReplyOrder - b[0].ReplyOrder })
	return line
}

// Settle gives places to whole parties, in order, up to a capacity (0 means
// no limit). Nobody jumps the line, except past a party that could never fit.
// It returns the guests whom it has changed.
func (l *List) Settle(capacity int) []Guest {
	var placed, waiting [][]*Guest
	taken, full := 0, false
	for _, party := range l.Line() {
		if capacity == 0 || !full && taken+len(party) <= capacity {
			placed, taken = append(placed, party), taken+len(party)
		} else {
			waiting, full = append(waiting, party), full || len(party) <= capacity
		}
	}
	line := slices.Concat(placed, waiting)
	// A party that was passed, or has split from another, must stay behind those placed, or it would displace one later.
	renumber := false
	for i := 1; i < len(line); i++ {
		renumber = renumber || line[i][0].ReplyOrder <= line[i-1][0].ReplyOrder
	}
	var changed []Guest
	for i, party := range line {
		for _, g := range party {
			// Someone who has been let in at the door stays in.
			waits, order := i >= len(placed) && !g.Present, g.ReplyOrder
			if renumber {
				order = i + 1
			}
			if waits != g.Waiting || order != g.ReplyOrder {
				g.Waiting, g.ReplyOrder = waits, order
				changed = append(changed, *g)
			}
		}
	}
	return changed
}

// AnyOffers reports whether Offers would return any, without going through the list.
func (l *List) AnyOffers() bool { return l.offers > 0 }

func (g *Guest) offers() int {
	if g.Reply == No {
		return 0
	}
	return len(g.Dishes)
}

// Offers returns the dishes of everyone who may come.
func (l *List) Offers() []potluck.Offer[*Guest] {
	var offers []potluck.Offer[*Guest]
	for _, g := range l.All {
		for i, dish := range g.Dishes[:g.offers()] {
			offers = append(offers, potluck.Offer[*Guest]{Dish: dish, By: g, Index: i})
		}
	}
	return offers
}
