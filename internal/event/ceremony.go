package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Moves the big screen's prize-giving to a step."}, Ceremony.run)
}

// Ceremony moves the prize-giving on the big screen to a step, counted from 0.
type Ceremony struct {
	Step int `json:"step"`
}

func (Ceremony) Type() record.Type { return "ceremony" }

func (c Ceremony) run(t *Tx) error {
	switch {
	case !t.Game.Finished():
		return refusal.NotFinished.Say("The prizes have to wait until the event is over.")
	case c.Step < 0:
		return refusal.Malformed.Say("The steps of the prize-giving count from 0.")
	}
	t.edit().Ceremony, t.change.Play.Room = c.Step, true
	t.putRaffleAway()
	return nil
}
