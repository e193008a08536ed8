package game

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Hold keeps the coming round from opening until the host starts it, or sends Release.
type Hold struct {
	Round int `json:"round,omitzero" doc:"If given, the action is refused unless this is the coming round."`
}

func (Hold) Type() record.Type { return record.Hold{}.Type() }

func (a Hold) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	facts, err := s.hostSays(by, record.Hold{})
	if err == nil && a.Round != 0 && a.Round != len(s.Rounds)+1 {
		err = refusal.Stale.Say("That round has already started. You can hold the one after it.")
	}
	return facts, err
}

func (s *State) applyHold() error {
	switch {
	case s.Finished():
		return errOver()
	case len(s.Rounds) == s.Rules.TotalRounds():
		return refusal.NoSuchRound.Say("Round %d is the last one.", len(s.Rounds))
	}
	s.Held = true
	return nil
}

// OpensByItself reports whether the coming round may open with no press by the host.
func (s *State) OpensByItself() bool {
	if s.Held || !s.Started() || s.Finished() || len(s.Rounds) == s.Rules.TotalRounds() {
		return false
	}
	return s.Picking != nil || s.Dice == rules.Rolled && len(s.Rounds)%s.Rules.Rounds != 0
}
