package event

import (
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Enters the picks and orders of many tables at once, and may start their round."}, play[game.SetTeams])
	register(Spec{Who: host, Doc: "Sets the order of a table's turns, until it has a roll."}, play[game.Order])
	register(Spec{Who: host, Doc: "Says whether the first roll at each table says who starts."}, FirstRoll.run)
}

// FirstRoll says whether the first roll at each table says who starts. The details
// keep it, and the record is told once play has started.
type FirstRoll struct {
	On bool `json:"on,omitzero"`
}

func (FirstRoll) Type() record.Type { return record.FirstRoll{}.Type() }

func (c FirstRoll) run(t *Tx) error {
	if t.Game.Dice != rules.Typed {
		return refusal.WrongDice.Say("The first roll can say who starts only in an event with typed dice.")
	}
	if t.Game.Started() && t.Game.FirstRoll != c.On {
		if err := play(game.FirstRoll{FirstRoll: record.FirstRoll(c)}, t); err != nil {
			return err
		}
	}
	t.edit().FirstRoll, t.change.Play.Room = c.On, true
	return nil
}

// ByFirstRoll reports whether the first roll at each table says who starts. Once there is a record, it has the last word.
func (s *State) ByFirstRoll() bool {
	if s.Game.Started() {
		return s.Game.FirstRoll
	}
	return s.FirstRoll && s.Game.Dice == rules.Typed
}
