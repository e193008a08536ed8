package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Ticks off one listed person's reply, and leaves the rest of their party as they are."}, TickOff.run)
	register(Spec{Who: host, Doc: "Puts down as coming everyone who has not replied."}, TickOffRest.run)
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
		return errRepliesClosed()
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

// TickOffRest is for a group in which people speak up only if they cannot come.
type TickOffRest struct{}

func (TickOffRest) Type() record.Type { return "tick-off-rest" }

func (TickOffRest) run(t *Tx) error {
	if t.Game.Started() {
		return errRepliesClosed()
	}
	for _, listed := range t.Guests.All {
		if g := *listed; g.Reply == guests.Invited {
			g.Reply, g.ReplyOrder = guests.Yes, t.nextInLine()
			t.putAnswer(g)
		}
	}
	t.settle()
	return nil
}

func errRepliesClosed() error { return refusal.Started.Say("Play has started, so replies are closed.") }
