package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// MayRetract reports whether the current round's opening can be taken back.
func (s *State) MayRetract() bool {
	return s.Dice != rules.Rolled && s.checkRetract(len(s.Rounds)) == nil
}

func (s *State) checkRetract(round int) error {
	r, err := s.current()
	switch {
	case err != nil:
		return err
	case round != r.Number:
		return errRoundOver(round)
	case round == 1:
		return refusal.CannotUndo.Say("There is no round before round 1 to go back to.")
	case len(r.Substitutions) > 0:
		return refusal.CannotUndo.Say("A seat has been handed over in round %d, so it cannot be taken back.", round)
	}
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return !t.Untouched() }); i >= 0 {
		return refusal.CannotUndo.Say("Table %d has begun round %d, so it cannot be taken back.", i+1, round)
	}
	return nil
}

func (s *State) applyRetract(f record.Retract, now stamp) error {
	if err := s.checkRetract(f.Round); err != nil {
		return err
	}
	dropped := s.Current()
	s.Rounds, s.Held = s.Rounds[:len(s.Rounds)-1], false
	r := s.Current()
	r.handovers = append(r.handovers, dropped.handovers...)
	for _, p := range dropped.newcomers {
		p.Played = s.satEarlier(p.ID)
	}
	if s.seating == dropped {
		s.seating = r
	}
	// A table's version never goes down, and the next round will follow its winner as it now stands.
	for _, t := range r.Tables {
		t.Version, t.overturned = now.seq, false
	}
	s.findBear()
	return nil
}

// satEarlier reports whether a credit has put someone in one of the rounds that stand.
func (s *State) satEarlier(id record.ID) bool {
	return slices.ContainsFunc(s.Rounds, func(r *Round) bool {
		return slices.ContainsFunc(r.Tables, func(t *Table) bool { return slices.Contains(t.sat, id) })
	})
}

// Untouched reports whether play has got no further than its start: nothing is rolled, scored or handed out.
func (s *State) Untouched() bool {
	if s.Ended || len(s.Rounds) > 1 || s.marked || s.Bear != "" || len(s.given) > 0 {
		return false
	}
	return len(s.Rounds) == 0 || !slices.ContainsFunc(s.Rounds[0].Tables, func(t *Table) bool { return !t.Untouched() })
}
