package event

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// The first release kept one door prize beside the record. This file turns it, and its action, into a draw.

func init() {
	register(Spec{Who: host, Doc: "Short for award, for the draw that set-pot's door makes."}, DrawDoorPrize.run)
}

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

// DrawDoorPrize draws its winner, or draws again without the one who was.
type DrawDoorPrize struct {
	Was record.ID `json:"was,omitzero" doc:"The winner as the sender saw it, so that a second press is no second draw."`
}

func (DrawDoorPrize) Type() record.Type { return "draw-door-prize" }

func (c DrawDoorPrize) run(t *Tx) error {
	door, listed := t.doorPrize()
	switch {
	case !listed:
		return refusal.NotFound.Say("This event has no door prize.")
	case !t.Game.Finished():
		return refusal.NotFinished.Say("The door prize is drawn when the other prizes are known.")
	}
	return play(game.Give{Name: door.Name, Rest: c.Was == "", Instead: c.Was}, t)
}
