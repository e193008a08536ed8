package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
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
	r, t, err := s.tableIn(f.Round, f.Table)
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
	before := r.Sheet(t)
	takesBackBell := r.RungBy == t.Number && s.takesBackBell(t, before, f)
	t.Points, t.Marks, t.Version = f.Points, marks, now.seq
	switch {
	case reopens:
		t.Stage = Open
		for _, id := range t.Credited() {
			t.admit(id)
		}
		r.Unfinished++
	case t.Done():
		if winner != t.Winner && r.Number < len(s.Rounds) {
			t.overturned = true
		}
		t.Winner = winner
	case f.Final:
		r.finish(t, winner, now)
	}
	if r == s.Current() {
		t.remember(before, r.Sheet(t))
	}
	s.changes.Room, s.changes.Cards = wasDone || r.Done() || r != s.Current(), marksChanged || reopens || t.Done()
	if takesBackBell && !t.Done() {
		r.Bell, r.RungBy, s.changes.Room = 0, 0, true
	}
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
	level := f.Level()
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
	for _, mark := range rules.Marks() {
		if err := checkCounts("The number of marks", len(*f.Marks(mark))); err != nil {
			return nil, err
		}
		for _, id := range *f.Marks(mark) {
			if err := s.checkHasCard(id); err != nil {
				return nil, err
			}
			if sat := slices.Contains(t.sat, id) || reopens && t.Credited().Of(id) >= 0; !sat {
				return nil, refusal.BadSheet.Say("%s did not sit at table %d in round %d.", s.name(id), f.Table, f.Round)
			}
			listed = append(listed, Marked{Mark: mark, Player: id})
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

// Sheet returns a table's score as a sheet that would change nothing.
func (r *Round) Sheet(t *Table) record.Sheet {
	sheet := record.Sheet{Round: r.Number, Table: t.Number, Points: t.Points, Final: t.Done()}
	for _, m := range t.Marks {
		*sheet.Marks(m.Mark) = append(*sheet.Marks(m.Mark), m.Player)
	}
	if t.Done() {
		sheet.Winner = new(t.Winner)
	}
	return sheet
}

// Cleared returns a done table's sheet with its final score taken back: as its pad had it, if that was typed over.
func (r *Round) Cleared(t *Table) record.Sheet {
	if t.typedOver != nil {
		return *t.typedOver
	}
	return record.Sheet{Round: r.Number, Table: t.Number}
}

// remember keeps the sheets that a pad's Undo goes back through. Going back to
// the one before is itself an undo, from whichever phone.
func (t *Table) remember(before, after record.Sheet) {
	const most = 40
	switch {
	case before.Same(after):
	case t.undoneBy(after):
		t.Earlier = t.Earlier[:len(t.Earlier)-1]
	default:
		t.Earlier = append(t.Earlier, before)
		// One Undo only reopens a score that was typed whole, as it does after Final on a pad.
		reopened := after
		reopened.Final, reopened.Winner = false, nil
		if after.Final && !before.Final {
			t.typedOver = nil
		}
		if after.Final && !before.Final && !reopened.Same(before) {
			t.Earlier, t.typedOver = append(t.Earlier, reopened), &before
		}
		t.Earlier = t.Earlier[max(len(t.Earlier)-most, 0):]
	}
}

// undoneBy reports whether a sheet is the one that the table's Undo goes back to.
func (t *Table) undoneBy(sheet record.Sheet) bool {
	return len(t.Earlier) > 0 && t.Earlier[len(t.Earlier)-1].Same(sheet)
}
