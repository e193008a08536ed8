package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// judge sees whether a team's roll has ended play at its table, or in the room.
func (s *State) judge(r *Round, t *Table, team record.Team, mark rules.Mark, now stamp) {
	switch {
	case t.Stage == Open:
		rings := s.rollRings(t, t.Points[team], mark)
		if s.Rules.Races(t.Number) && t.Points[team] >= s.Rules.Goal {
			if s.Rules.CapAtGoal {
				t.Points[team] = s.Rules.Goal
			}
			s.stop(r, t, now)
		}
		if rings {
			s.stopTables(r, now)
		}
	case t.Stage == BreakingTie && s.Rules.Tie == rules.SuddenDeath:
		s.stop(r, t, now)
	case t.midTurn:
	case t.Stage == BreakingTie:
		if t.lapTurns++; t.lapTurns%4 == 0 {
			s.stop(r, t, now)
		}
	default:
		s.stop(r, t, now)
	}
}

// rollRings reports whether a roll with this mark, which brings its team to these points, rings the bell.
func (s *State) rollRings(t *Table, points int, mark rules.Mark) bool {
	winsRace := s.Rules.RingsBell(t.Number) && points >= s.Rules.Goal
	return t.Stage == Open && (winsRace || s.Rules.BuncoRingsBell && mark == rules.Bunco)
}

// stop gives a table its owed turns if it has any. Otherwise it gives it to the higher
// score, or sends it to its tie-break.
func (s *State) stop(r *Round, t *Table, now stamp) {
	switch {
	case s.Rules.EveryoneRolls && t.turnsBegun() < len(t.Seats):
		if t.midTurn { // the roll that wins a race ends its turn
			s.pass(t, now)
		}
		t.Stage = OwedTurns
	case t.Level():
		t.Stage = BreakingTie
	default:
		r.finish(t, ahead(t.Points), now)
	}
}

// turnsBegun also tells who has rolled, since the dice go round from seat 0 and pass only after a roll.
func (t *Table) turnsBegun() int {
	if t.midTurn {
		return t.Turns + 1
	}
	return t.Turns
}

// Owed lists the turns that everyone_rolls still owes at a table that is stopping, in order.
// One that is being played is among them.
func (s *State) Owed(t *Table) []record.ID {
	if !s.Rules.EveryoneRolls {
		return nil
	}
	switch t.Stage {
	case FinishingTurn:
		return slices.Clone(t.Seats[min(t.turnsBegun(), len(t.Seats)):])
	case OwedTurns:
		return slices.Clone(t.Seats[t.Turns:])
	default:
		return nil
	}
}

func (s *State) applyBell(f record.Bell, now stamp) error {
	r, err := s.current()
	if err != nil {
		return err
	}
	if !s.Dice.ByRoll() {
		r.Bell, r.RungBy = now.seq, f.Pad
		return nil
	}
	if err := s.ring(r, now); err != nil {
		return err
	}
	s.logForUndo(r, record.Bell{}, now)
	return nil
}

func errBellRung() error { return refusal.BellRung.Say("The bell has already rung in this round.") }

func (s *State) ring(r *Round, now stamp) error {
	switch {
	case r.Bell != 0:
		return errBellRung()
	case r.Done():
		return refusal.TableDone.Say("Every table has finished this round.")
	}
	s.stopTables(r, now)
	return nil
}

// stopTables rings the bell. A table that has already won its race plays on as it was.
func (s *State) stopTables(r *Round, now stamp) {
	r.Bell = now.seq
	for _, t := range r.Tables {
		switch {
		case t.Stage != Open:
		case t.midTurn && s.Rules.AfterBell == rules.FinishTurn:
			t.Stage = FinishingTurn
		default:
			if t.midTurn {
				s.pass(t, now)
				t.Version = now.seq
			}
			s.stop(r, t, now)
		}
	}
}
