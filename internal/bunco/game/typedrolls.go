package game

import (
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
)

// Rolls enters many typed rolls of the current round at once, or none of them.
type Rolls struct {
	Rolls []NamedRoll `json:"rolls"`
	Seen
}

// A NamedRoll is three dice and who threw them. A ghost's partner may be named in its place.
type NamedRoll struct {
	Player record.ID    `json:"player"`
	Dice   [3]dice.Face `json:"dice"`
}

func (Rolls) Type() record.Type { return "rolls" }

func (a Rolls) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
	trial, err := s.Try()
	if err != nil {
		return nil, err
	}
	var facts []record.Fact
	version := 0
	play := func(roll NamedRoll) error {
		tried, err := trial.Roll(roll)
		if err == nil {
			facts, version = append(facts, tried.Roll), max(version, s.Current().Table(tried.Table).Version)
		}
		return err
	}
	// A roll that would ring the bell goes last, with the rest of its table's: the other tables rolled theirs before they heard it.
	var held []NamedRoll
	holding := map[*Table]bool{}
	for _, roll := range a.Rolls {
		if t := trial.round.TableOf(roll.Player); t != nil && (holding[t] || s.WouldRing(trial.round, t, roll.Dice)) {
			held, holding[t] = append(held, roll), true
		} else if err := play(roll); err != nil {
			return nil, err
		}
	}
	for _, roll := range held {
		if err := play(roll); err != nil {
			return nil, err
		}
	}
	return facts, a.checkSince(version, s.Version())
}

// WouldRing reports whether a roll at a table would stop others that are still playing.
func (s *State) WouldRing(r *Round, t *Table, faces [3]dice.Face) bool {
	score := s.Rules.Score(r.Target, faces)
	return s.rollRings(t, t.Points[record.TeamOf(t.Turn)]+score.Points, score.Mark) &&
		slices.ContainsFunc(r.Tables, func(other *Table) bool { return other.Number != t.Number && other.Stage == Open })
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
