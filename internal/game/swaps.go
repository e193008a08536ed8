package game

import (
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

func (s *State) applySwap(f record.Swap, now stamp) error {
	r, err := s.round(f.Round)
	if err != nil {
		return err
	}
	a, b := f.Players[0], f.Players[1]
	if a == b {
		return refusal.WrongSeats.Say("A swap needs two different players.")
	}
	for _, id := range f.Players {
		if r.TableOf(id) == nil {
			return refusal.NotSeated.Say("%s has no seat in round %d.", s.name(id), r.Number)
		}
	}
	other := map[record.ID]record.ID{a: b, b: a}
	for _, t := range r.Tables {
		places := []*record.Seats{&t.Seats}
		if t.Done() {
			places = append(places, &t.Finishers)
		}
		for _, seats := range places {
			for i, id := range seats {
				if other[id] != "" {
					seats[i], t.Version = other[id], now.seq
					t.admit(other[id])
				}
			}
		}
	}
	r.tableOf[a], r.tableOf[b] = r.tableOf[b], r.tableOf[a]
	s.refreshPicking(now)
	return nil
}

// A Mixup is two pairs who went to each other's tables, as happens when the
// wrong team was put down as the winner and that was only corrected later.
type Mixup struct {
	From            int // the table that they played at
	Winners, Losers [2]record.ID
	WinnersTo       int
	LosersTo        int
}

// Mixups compares where a round's results send people with where the next round has them.
func (s *State) Mixups(round int) []Mixup {
	if round < 1 || round >= len(s.Rounds) || s.Dice != rules.Tallied {
		return nil
	}
	r, next := s.Rounds[round-1], s.Rounds[round]
	at := func(pair [2]record.ID, table int) bool {
		t := next.Table(table)
		return t != nil && next.TableOf(pair[0]) == t && next.TableOf(pair[1]) == t
	}
	var mixups []Mixup
	for _, t := range r.Tables {
		m := Mixup{From: t.Number, Winners: t.Seats.Pair(t.Winner), Losers: t.Seats.Pair(t.Winner.Other())}
		m.WinnersTo, m.LosersTo = s.Rules.Movement.Next(t.Number, len(r.Tables))
		if m.WinnersTo != m.LosersTo && at(m.Winners, m.LosersTo) && at(m.Losers, m.WinnersTo) {
			mixups = append(mixups, m)
		}
	}
	return mixups
}
