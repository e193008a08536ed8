package guests

import (
	"cmp"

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

// AnyOffers reports whether Offers would return any, without going through the list.
func (l *List) AnyOffers() bool { return l.totals.offers > 0 }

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
