package event

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/pot"
)

// The first release kept one door prize beside the record. This file turns it into a draw.

// Outdated reports whether the event is as an earlier release stored it, and needs [Tx.Upgrade].
func (s *State) Outdated() bool { return s.Pot.Door != pot.Door{} }

// Upgrade makes a stored door prize a draw, with the same winner. It only adds to the record.
func (t *Tx) Upgrade() {
	if !t.Outdated() {
		return
	}
	door := t.Pot.Door
	t.edit().Pot = t.Pot.WithDoorAsDraw(t.Game.Rules.Prizes)
	if !door.Offered() {
		return
	}
	t.fail(t.setPrizes(t.Pot.Amounts(&t.Game.Rules, t.Takings())))
	if door.Winner != "" {
		t.keepAward(game.Give{Name: door.DrawName(), Players: []record.ID{door.Winner}})
	}
}

func (s *State) doorPrize() (pot.Prize, bool) {
	prizes := s.Pot.PrizesOr(s.Game.Rules.Prizes)
	if i := slices.IndexFunc(prizes, pot.Prize.IsDoor); i >= 0 {
		return prizes[i], true
	}
	return pot.Prize{}, false
}
