package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Ticks off one listed person's reply, and leaves the rest of their party as they are."}, TickOff.run)
}

// TickOff is the host noting one person's reply, as it comes in by text or by word of mouth.
type TickOff struct {
	Player record.ID    `json:"player"`
	Reply  guests.Reply `json:"reply" enum:"yes,maybe,no,invited"`
}

func (TickOff) Type() record.Type { return "tick-off" }

func (c TickOff) run(t *Tx) error {
	g, err := t.guest(c.Player)
	switch {
	case err != nil:
		return err
	case t.Game.Started():
		return refusal.Started.Say("Play has started, so replies are closed.")
	case g.Reply == c.Reply:
		return nil
	}
	// A party shares one reply and one place in line.
	t.regroup(t.Guests.Party(g.ID)[1:])
	g.Reply, g.BroughtBy, g.Waiting, g.Present = c.Reply, "", false, false
	if c.Reply == guests.Yes {
		g.ReplyOrder = t.nextInLine()
	}
	t.putAnswer(g)
	t.settle()
	return nil
}
