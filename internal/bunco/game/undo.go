package game

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// logged is an entry of the current round that has not been taken back.
type logged struct {
	fact record.Fact
	stamp
}

func (s *State) logForUndo(r *Round, f record.Fact, now stamp) {
	if s.Dice == rules.Typed && r != nil {
		r.undoLog = append(r.undoLog, logged{f, now})
	}
}

// applyUndo plays the round again without one entry. That is the only sure way
// to un-ring a bell: whatever other tables did since must still be legal.
func (s *State) applyUndo(f record.Undo, now stamp) error {
	r, t, err := s.currentTable(f.Table)
	if err != nil {
		return err
	}
	last := r.lastThrowAt(t.Number)
	if last < 0 {
		return refusal.CannotUndo.Say("Table %d has no roll to take back in this round.", t.Number)
	}
	again := s.newRound(r.opening, r.opened)
	again.newcomers = r.newcomers
	for i, before := range r.Tables {
		again.Tables[i].setOrderBy(before.OrderBy)
	}
	again.undoLog = slices.Delete(slices.Clone(r.undoLog), last, last+1)
	for _, e := range again.undoLog {
		if err := s.playAgain(again, e); err != nil {
			return refusal.CannotUndo.Say("That roll cannot be taken back, because the %s that came after it depends on it.", describe(e.fact))
		}
	}
	for i, after := range again.Tables {
		before := r.Tables[i]
		after.Version = before.Version
		if before == t || after.Stage != before.Stage || after.Turn != before.Turn {
			after.Version = now.seq
			s.startClock(after, now)
		}
	}
	s.Rounds[len(s.Rounds)-1], s.seating = again, again
	s.findBear()
	s.refreshPicking(now)
	return nil
}

func (r *Round) lastThrowAt(table int) int {
	for i, e := range slices.Backward(r.undoLog) {
		if tableOf(e.fact) == table {
			return i
		}
	}
	return -1
}

func tableOf(fact record.Fact) int {
	switch f := fact.(type) {
	case record.Roll:
		return f.Table
	case record.Tiebreak:
		return f.Table
	}
	return 0
}

func describe(fact record.Fact) string {
	switch fact.(type) {
	case record.Replace:
		return "substitution"
	case record.Rolloff:
		return "roll-off"
	case record.Bell:
		return "bell"
	}
	return fmt.Sprintf("play at table %d", tableOf(fact))
}

func (s *State) playAgain(r *Round, e logged) error {
	switch f := e.fact.(type) {
	case record.Roll:
		return s.roll(r, f, e.stamp)
	case record.Tiebreak:
		return s.tiebreak(r, f, e.stamp)
	case record.Bell:
		return s.ring(r, e.stamp)
	case record.Replace:
		if s.finishedBy(r) {
			return errOver()
		}
		s.seat(r, f, e.stamp)
	case record.Rolloff:
		if !s.finishedBy(r) {
			return errNotOver()
		}
	}
	return nil
}
