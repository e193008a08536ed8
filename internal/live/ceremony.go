package live

import (
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// Ceremony moves the prize-giving on the big screen to a step, counted from 0.
type Ceremony struct {
	Step int `json:"step"`
}

func (Ceremony) Type() record.Type { return "ceremony" }

func (a Ceremony) runAsHost(t *tx) error {
	switch {
	case !t.game.Finished():
		return refusal.NotFinished.Say("The prizes have to wait until the event is over.")
	case a.Step < 0:
		return refusal.Malformed.Say("The steps of the prize-giving count from 0.")
	}
	t.editRow().Ceremony, t.play.Room = a.Step, true
	return nil
}
