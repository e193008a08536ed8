package event

import (
	"reflect"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Replaces the buy-in, the part kept, the prizes and the door prize."}, SetPot.run)
	register(Spec{Who: host, Doc: "Says whether someone has paid the buy-in."}, MarkPaid.run)
	register(Spec{Who: host, Doc: "Draws the door prize among those who won nothing."}, DrawDoorPrize.run)
}

// SetPot replaces what is said of the money and the prizes.
type SetPot struct {
	pot.Plan
}

func (SetPot) Type() record.Type { return "set-pot" }

func (c SetPot) run(t *Tx) error {
	plan, err := c.Tidy()
	if err != nil {
		return err
	}
	if err := plan.CheckDecimals(&t.Game.Rules); err != nil {
		return err
	}
	plan.Door.Winner = t.Pot.Door.Winner
	t.edit().Pot, t.change.Play.Room = plan, true
	t.syncPrizes()
	return nil
}

// syncPrizes writes shares of the pot as the amounts that they now come to.
func (t *Tx) syncPrizes() {
	if t.Pot.Prizes == nil || t.checkRecordRoom() != nil {
		return
	}
	prizes := t.Pot.Amounts(&t.Game.Rules, t.Guests.Count().Paid)
	if !reflect.DeepEqual(prizes, t.Game.Rules.Prizes) {
		t.fail(t.setPrizes(prizes))
	}
}

func (t *Tx) setPrizes(prizes rules.Prizes) error {
	if t.Game.Started() {
		return t.act(game.Actor{Host: true}, game.Prizes{Prizes: record.Prizes{Prizes: prizes}})
	}
	t.edit().Plan.Rules.Prizes = prizes
	t.replan()
	return nil
}

// MarkPaid says whether someone has paid the buy-in.
type MarkPaid struct {
	Player record.ID `json:"player"`
	On     bool      `json:"on,omitzero"`
}

func (MarkPaid) Type() record.Type { return "mark-paid" }

func (c MarkPaid) run(t *Tx) error {
	g, err := t.guest(c.Player)
	if err != nil {
		return err
	}
	if !c.On && g.PaidAgain > 0 {
		g.PaidAgain-- // one of two buy-ins is given back
	} else {
		g.Paid = c.On
	}
	t.putGuest(g)
	t.syncPrizes()
	return nil
}

// DrawDoorPrize draws its winner, or draws again without the one who was.
type DrawDoorPrize struct {
	Was record.ID `json:"was,omitzero" doc:"The winner as the sender saw it, so that a second press is no second draw."`
}

func (DrawDoorPrize) Type() record.Type { return "draw-door-prize" }

func (c DrawDoorPrize) run(t *Tx) error {
	switch door := t.Pot.Door; {
	case !door.Offered():
		return refusal.NotFound.Say("This event has no door prize.")
	case !t.Game.Finished():
		return refusal.NotFinished.Say("The door prize is drawn when the other prizes are known.")
	case door.Winner != c.Was:
		return refusal.Stale.Say("The door prize has just been drawn.")
	}
	hat := slices.DeleteFunc(pot.EmptyHanded(t.Game, t.Game.Results()), func(id record.ID) bool { return id == c.Was })
	if len(hat) == 0 {
		return refusal.NoPlayers.Say("Everyone else has won something, so there is nobody to draw.")
	}
	t.edit().Pot.Door.Winner, t.change.Play.Room = hat[t.env.IntN(len(hat))], true
	return nil
}
