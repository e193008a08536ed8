package game

import (
	"slices"

	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

// MaxCount is the most that a sheet or a card can say of anything.
const MaxCount = 9999

func checkCounts(what string, counts ...int) error {
	for _, n := range counts {
		if n < 0 || n > MaxCount {
			return refusal.Malformed.Say("%s must be from 0 to %d, not %d.", what, MaxCount, n)
		}
	}
	return nil
}

func (s *State) applySheet(f record.Sheet, now stamp) error {
	r, err := s.round(f.Round)
	if err != nil {
		return err
	}
	t, err := r.table(f.Table)
	if err != nil {
		return err
	}
	winner, err := checkScore(f)
	if err != nil {
		return err
	}
	if r != s.Current() && !f.Final {
		return refusal.BadSheet.Say("Round %d is over, so a new score for it must be final.", r.Number)
	}
	reopens := t.Done() && !f.Final
	marks, err := s.sheetMarks(t, f, reopens, now)
	if err != nil {
		return err
	}

	s.changes.touch(t)
	wasDone, marksChanged := r.Done(), !slices.Equal(marks, t.Marks)
	t.Points, t.Marks, t.Version = f.Points, marks, now.seq
	switch {
	case reopens:
		t.Stage = Open
		t.admit(t.Seats[:]...)
		r.Out++
	case t.Done():
		t.Winner = winner
	case f.Final:
		r.finish(t, winner, now)
	}
	s.changes.Room = wasDone || r.Done() || r != s.Current()
	if marksChanged {
		s.findBear()
	}
	s.refreshPicking(now)
	return nil
}

// checkScore returns the winner of a final sheet.
func checkScore(f record.Sheet) (record.Team, error) {
	if err := checkCounts("Points", f.Points[:]...); err != nil {
		return 0, err
	}
	level := f.Points[0] == f.Points[1]
	switch {
	case f.Winner != nil && *f.Winner != 0 && *f.Winner != 1:
		return 0, refusal.Malformed.Say("The winner must be team 0 or team 1.")
	case !f.Final:
		return 0, nil
	case level && f.Winner == nil:
		return 0, refusal.BadSheet.Say("The scores are level at %d. Say which team won the tie.", f.Points[0])
	case level:
		return *f.Winner, nil
	case f.Winner != nil && *f.Winner != ahead(f.Points):
		return 0, refusal.BadSheet.Say("The team with fewer points cannot be the winner.")
	}
	return ahead(f.Points), nil
}

// sheetMarks returns the table's marks as the sheet has them. Those it had
// before keep their place, so that a correction does not move the Bear.
func (s *State) sheetMarks(t *Table, f record.Sheet, reopens bool, now stamp) ([]Marked, error) {
	var listed []Marked
	for _, list := range []struct {
		mark rules.Mark
		ids  []record.ID
	}{{rules.Bunco, f.Buncos}, {rules.Triple, f.Triples}, {rules.Wipeout, f.Wipeouts}} {
		if err := checkCounts("The number of marks", len(list.ids)); err != nil {
			return nil, err
		}
		for _, id := range list.ids {
			if err := s.checkHasCard(id); err != nil {
				return nil, err
			}
			if sat := slices.Contains(t.sat, id) || reopens && t.Seats.Of(id) >= 0; !sat {
				return nil, refusal.BadSheet.Say("%s did not sit at table %d in round %d.", s.name(id), f.Table, f.Round)
			}
			listed = append(listed, Marked{Mark: list.mark, Player: id})
		}
	}
	wanted, kept := map[Marked]int{}, map[Marked]int{}
	for _, m := range listed {
		wanted[m]++
	}
	var marks []Marked
	for _, m := range t.Marks {
		if alike := (Marked{Mark: m.Mark, Player: m.Player}); kept[alike] < wanted[alike] {
			kept[alike]++
			marks = append(marks, m)
		}
	}
	for _, m := range listed {
		if kept[m] > 0 {
			kept[m]--
		} else {
			marks = append(marks, Marked{m.Mark, m.Player, now.seq})
		}
	}
	return marks, nil
}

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

type cardKey struct {
	player record.ID
	game   int
}

func (s *State) applyCard(f record.Card) error {
	if err := s.checkHasCard(f.Player); err != nil {
		return err
	}
	if f.Game < 1 || f.Game > s.Rules.Games {
		return refusal.NoSuchRound.Say("There is no game %d: this event has %s.", f.Game, rules.Count(s.Rules.Games, "game"))
	}
	if err := checkCounts("A card’s totals", f.Points, f.Wins, f.Losses, f.Buncos, f.Triples, f.Wipeouts); err != nil {
		return err
	}
	s.cards[cardKey{f.Player, f.Game}] = f.Totals
	return nil
}

// Card returns the totals that the host has typed for one person's game.
func (s *State) Card(id record.ID, game int) (record.Totals, bool) {
	totals, ok := s.cards[cardKey{id, game}]
	return totals, ok
}
