package live

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// SetPot replaces what is said of the money and the prizes.
type SetPot struct {
	Plan pot.Plan
}

func (SetPot) Type() record.Type { return "set-pot" }

func (a SetPot) runAsHost(t *tx) error {
	if err := a.Plan.Check(); err != nil {
		return err
	}
	a.Plan.Door.Winner = t.row.Pot.Door.Winner
	t.editRow().Pot, t.play.Room = a.Plan, true
	t.syncPrizes()
	return nil
}

// syncPrizes writes shares of the pot as the amounts that they now come to.
func (t *tx) syncPrizes() {
	if t.row.Pot.Prizes == nil || t.checkRoom(game.Prizes{}) != nil {
		return
	}
	prizes := t.row.Pot.Amounts(&t.game.Rules, t.guests.Count().Paid)
	if !reflect.DeepEqual(prizes, t.game.Rules.Prizes) {
		_, err := t.setPrizes(prizes)
		t.fail(err)
	}
}

func (t *tx) setPrizes(prizes rules.Prizes) (Answer, error) {
	if t.game.Started() {
		return t.playOut(Caller{Identity: access.Identity{Role: access.Host}}, game.Prizes{Prizes: record.Prizes{Prizes: prizes}})
	}
	t.editRow().Plan.Rules.Prizes = prizes
	t.replan()
	return Answer{}, nil
}

// MarkPaid says whether someone has paid the buy-in.
type MarkPaid struct {
	Player record.ID
	Paid   bool
}

func (MarkPaid) Type() record.Type { return "mark-paid" }

func (a MarkPaid) runAsHost(t *tx) error {
	g, err := t.guest(a.Player)
	if err != nil {
		return err
	}
	g.Paid = a.Paid
	t.putGuest(g)
	t.syncPrizes()
	return nil
}

// DrawDoorPrize draws its winner, or draws again without the one who was.
type DrawDoorPrize struct {
	Was record.ID // the winner as the sender saw it, so that a second press is no second draw
}

func (DrawDoorPrize) Type() record.Type { return "draw-door-prize" }

func (a DrawDoorPrize) runAsHost(t *tx) error {
	switch door := t.row.Pot.Door; {
	case !door.Offered():
		return refusal.NotFound.Say("This event has no door prize.")
	case !t.game.Finished():
		return refusal.NotFinished.Say("The door prize is drawn when the other prizes are known.")
	case door.Winner != a.Was:
		return refusal.Stale.Say("The door prize has just been drawn.")
	}
	hat := slices.DeleteFunc(pot.EmptyHanded(t.game, t.game.Results()), func(id record.ID) bool { return id == a.Was })
	if len(hat) == 0 {
		return refusal.NoPlayers.Say("Everyone else has won something, so there is nobody to draw.")
	}
	t.editRow().Pot.Door.Winner, t.play.Room = hat[rand.IntN(len(hat))], true //nolint:gosec // Fair is enough: nobody can see or steer it.
	return nil
}
