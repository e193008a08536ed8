package simulation

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
)

// Each pays 5 a night. The club keeps 1 of that, and the rest goes to whoever wins most.
const (
	buyIn   = 5 * rules.One
	toPrize = 4 * rules.One
)

// books are a club's affairs as its organiser would keep them on paper, from the answers that she has had.
type books struct {
	people  []club.PersonID
	entries []*entry
	nights  []*night
}

type entry struct {
	id     int
	kind   club.Kind
	amount ledger.Balance
	people []club.PersonID
	void   bool
}

type night struct {
	id                club.NightID
	replies           map[club.PersonID]guests.Reply
	paid              map[club.PersonID]bool
	cards             map[club.PersonID]record.Totals
	started, finished bool
}

// sums are what the books come to. Nobody is listed with nothing.
type sums struct {
	Kitty     ledger.Balance
	Owes      map[club.PersonID]ledger.Balance
	Standings map[club.PersonID]club.Standing
}

func newSums() sums {
	return sums{Owes: map[club.PersonID]ledger.Balance{}, Standings: map[club.PersonID]club.Standing{}}
}

func (s *sums) charge(id club.PersonID, amount ledger.Balance) {
	if s.Owes[id] += amount; s.Owes[id] == 0 {
		delete(s.Owes, id)
	}
}

func (b *books) addUp() sums {
	s := newSums()
	for _, e := range b.entries {
		if !e.void {
			s.Kitty += e.amount * map[club.Kind]ledger.Balance{club.Payment: 1, club.Income: 1, club.Cost: -1}[e.kind]
			for _, id := range e.people {
				s.charge(id, e.amount*map[club.Kind]ledger.Balance{club.Dues: 1, club.Payment: -1, club.Waived: -1}[e.kind])
			}
		}
	}
	for _, n := range b.nights {
		n.addTo(&s)
	}
	return s
}

func (n *night) addTo(s *sums) {
	tickets, mostWins := rules.Amount(len(n.paid)), 0
	s.Kitty += ledger.Balance(tickets * buyIn)
	for id, reply := range n.replies {
		if mostWins = max(mostWins, n.cards[id].Wins); n.started && reply == guests.Yes && !n.paid[id] {
			s.charge(id, ledger.Balance(buyIn))
		}
	}
	if !n.finished {
		return
	}
	s.Kitty -= ledger.Balance(tickets * toPrize)
	for id, card := range n.cards {
		row := s.Standings[id]
		row.Person, row.Nights = id, row.Nights+1
		row.Points, row.Wins, row.Losses, row.Buncos = row.Points+card.Points, row.Wins+card.Wins, row.Losses+card.Losses, row.Buncos+card.Buncos
		if card.Wins == mostWins {
			row.Won += tickets * toPrize
		}
		s.Standings[id] = row
	}
}

// sumsOf reads the same from the club itself.
func sumsOf(state *club.State) sums {
	s := newSums()
	s.Kitty = state.Kitty().Balance
	for id, owes := range state.Kitty().Owes {
		s.charge(id, owes)
	}
	for _, row := range state.Standings(0) {
		if row.Nights > 0 {
			s.Standings[row.Person] = row
		}
	}
	return s
}
