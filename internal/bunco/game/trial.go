package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Trial plays typed throws one at a time on a copy of the current round. One that is refused changes nothing.
type Trial struct{ trial trial }

// Try starts a Trial.
func (s *State) Try() (*Trial, error) {
	if s.Dice != rules.Typed {
		return nil, refusal.WrongDice.Say("Rolls are typed only in an event with typed dice.")
	}
	r, err := s.current()
	if err != nil {
		return nil, err
	}
	return &Trial{trial{State: s, round: r.copy()}}, nil
}

// Round returns the round as the throws so far leave it.
func (tr *Trial) Round() *Round { return tr.trial.round }

// Roll plays three dice.
func (tr *Trial) Roll(roll NamedRoll) (Tried, error) {
	if err := tr.trial.roll(0, roll); err != nil {
		return Tried{}, err
	}
	return tr.trial.tried[len(tr.trial.tried)-1], nil
}

// NeedsHighDie reports whether a table is waiting for one die from each team.
func (tr *Trial) NeedsHighDie(t *Table) bool { return tr.trial.needsHighDie(t) }

// Tiebreak plays one die for each team.
func (tr *Trial) Tiebreak(f record.Tiebreak) error {
	t, err := tr.Round().table(f.Table)
	if err != nil {
		return err
	}
	t.Tiebreaks = slices.Clip(t.Tiebreaks) // the real table has the same array
	return tr.trial.tiebreak(tr.Round(), f, stamp{seq: tr.trial.Version() + 1})
}

// TypedRolls returns the round's rolls that stand, by table and in order. Only typed dice have any.
func (r *Round) TypedRolls() map[int][]record.Roll {
	rolls := map[int][]record.Roll{}
	for _, e := range r.undoLog {
		if roll, ok := e.fact.(record.Roll); ok {
			rolls[roll.Table] = append(rolls[roll.Table], roll)
		}
	}
	return rolls
}
