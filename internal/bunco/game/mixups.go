package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// A Mixup is two pairs whom the next round has at each other's tables, because
// the wrong team was put down as the winner and that was only corrected later.
type Mixup struct {
	Round, Table        int // where they played
	Winners, Losers     [2]record.ID
	WinnersTo, LosersTo int
	// swaps are what the next round needs, if they went where the result really sends them.
	swaps [][2]record.ID
}

// Mixups lists those that the host has not answered, the earliest first.
func (s *State) Mixups() []Mixup {
	var mixups []Mixup
	for _, r := range s.Rounds {
		for _, t := range r.Tables {
			if m, open := s.Mixup(r, t); open {
				mixups = append(mixups, m)
			}
		}
	}
	return mixups
}

// Mixup compares where a table's corrected result sends people with where the next round has them.
func (s *State) Mixup(r *Round, t *Table) (Mixup, bool) {
	if !t.overturned || t.irregular || r.Number == len(s.Rounds) {
		return Mixup{}, false
	}
	m := Mixup{Round: r.Number, Table: t.Number, Winners: t.Finishers.Pair(t.Winner), Losers: t.Finishers.Pair(t.Winner.Other())}
	m.WinnersTo, m.LosersTo = s.Rules.Next(t.Number, len(r.Tables))
	next := s.Rounds[r.Number]
	winners, found := r.pairIn(next, m.LosersTo, t.Seats.Pair(t.Winner))
	losers, foundToo := r.pairIn(next, m.WinnersTo, t.Seats.Pair(t.Winner.Other()))
	if m.WinnersTo == m.LosersTo || !found || !foundToo {
		return Mixup{}, false
	}
	for i := range min(len(winners), len(losers)) {
		m.swaps = append(m.swaps, [2]record.ID{winners[i], losers[i]})
	}
	return m, len(m.swaps) > 0
}

// SeatsInDoubt reports whether a table's winner was corrected after the next round opened,
// and there is no telling who went where because someone stays put. Such a table has no
// Mixup: the host swaps whoever sat differently, and then sends ConfirmSeats.
func (s *State) SeatsInDoubt(r *Round, t *Table) bool {
	winners, losers := s.Rules.Next(t.Number, len(r.Tables))
	return t.overturned && t.irregular && r.Number < len(s.Rounds) && winners != losers
}

// pairIn returns who played a pair's seats at one of the next round's tables. It
// reports false if the next round has either of them at another table.
func (r *Round) pairIn(next *Round, table int, pair [2]record.ID) ([]record.ID, bool) {
	t := next.Table(table)
	if t == nil {
		return nil, false
	}
	// Someone new whom the host seated here by hand stands in for one who was left out.
	newcomers := slices.DeleteFunc(slices.Clone(t.starters[:]), func(id record.ID) bool { return r.TableOf(id) != nil })
	var players []record.ID
	for _, id := range pair {
		seated := slices.ContainsFunc(next.Tables, func(t *Table) bool { return t.starters.Of(id) >= 0 })
		if !seated && len(newcomers) > 0 {
			id, newcomers = newcomers[0], newcomers[1:]
		}
		if seat := t.starters.Of(id); seat >= 0 {
			players = append(players, t.Lineup()[seat])
		} else if seated {
			return nil, false
		}
	}
	return players, true
}

// ConfirmSeats answers a Mixup.
type ConfirmSeats struct {
	record.ConfirmSeats
	Moved bool `json:"moved,omitzero" doc:"They went where the corrected result sends them, so the next round's seats are swapped to match."`
}

func (a ConfirmSeats) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
	r, t, err := s.tableIn(a.Round, a.Table)
	if err != nil {
		return nil, err
	}
	m, open := s.Mixup(r, t)
	if !open && (a.Moved || !s.SeatsInDoubt(r, t)) {
		return nil, refusal.Stale.Say("Where those four sat next is already settled.")
	}
	var credits, swaps []record.Fact
	if a.Moved {
		for _, players := range m.swaps {
			swap := Swap{Swap: record.Swap{Round: r.Number + 1, Players: players}, AsPlayed: true}
			_, _, needed := swap.find(s.Rounds[r.Number])
			credits, swaps = append(credits, needed...), append(swaps, swap.Swap)
		}
	}
	return append(append(credits, swaps...), a.ConfirmSeats), nil
}

func (s *State) applyConfirmSeats(f record.ConfirmSeats) error {
	_, t, err := s.tableIn(f.Round, f.Table)
	if err == nil {
		t.overturned = false
	}
	return err
}
