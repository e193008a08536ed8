package event

import (
	"reflect"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: host, Doc: "Replaces the buy-in, any ticket prices, the part kept, the prizes and the door prize."}, SetPot.run)
	register(Spec{Who: host, Doc: "Says whether someone has paid the buy-in."}, MarkPaid.run)
	register(Spec{Who: host, Doc: "Draws the door prize among those who won nothing."}, DrawDoorPrize.run)
}

// SetPot replaces what is said of the money and the prizes.
type SetPot struct {
	pot.Plan
	Prices ledger.Prices `json:"prices,omitzero" doc:"Tickets besides the buy-in. If left out, they stay as they are."`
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
	prices := t.Books.Prices
	if c.Prices != nil {
		if prices, err = c.Prices.Tidy(&t.Game.Rules); err != nil {
			return err
		}
	}
	if plan.NeedsPot() && plan.BuyIn == 0 && len(prices) == 0 && !t.hasSoldTickets() {
		return refusal.Malformed.Say("There is no pot to share or keep a part of without a buy-in or a ticket price.")
	}
	// With no buy-in a tick is worth nothing. That is right only if the event is now free.
	if plan.BuyIn == 0 && t.Pot.BuyIn > 0 && (len(prices) > 0 || t.hasSoldTickets()) {
		if err := t.fixTicks(); err != nil {
			return err
		}
	}
	plan.Door.Winner, t.Books.Prices = t.Pot.Door.Winner, prices
	t.edit().Pot, t.change.Play.Room = plan, true
	t.syncPrizes()
	return nil
}

// fixTicks turns every tick into a payment of today's buy-in.
func (t *Tx) fixTicks() error {
	p := t.newPosting()
	for _, g := range t.Guests.All {
		if !g.Paid {
			continue
		}
		if err := p.put(p.withTicksAsLines(*g)); err != nil {
			return err
		}
	}
	p.save()
	return nil
}

func (s *State) hasSoldTickets() bool {
	return slices.ContainsFunc(s.Ledger(), func(l ledger.Line) bool { return l.ID != 0 && l.Kind == ledger.Ticket && l.Balance() > 0 })
}

// syncPrizes writes shares of the pot as the amounts that they now come to.
func (t *Tx) syncPrizes() {
	if t.Pot.Prizes == nil || t.checkRecordRoom() != nil {
		return
	}
	prizes := t.Pot.Amounts(&t.Game.Rules, t.Takings())
	if !reflect.DeepEqual(prizes, t.Game.Rules.Prizes) {
		before := t.result.Entries
		t.fail(t.setPrizes(prizes))
		if t.by.Role == access.Door {
			t.result.Entries = before // they would tell a helper what the pot comes to
		}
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

// MarkPaid ticks someone as having paid the buy-in, whatever that is or becomes. Off, it takes back
// their tick, or a buy-in in cash. It leaves any other payment, which a tick could not put back.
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
	switch held := g.Payments.Held(); {
	case c.On == g.HasPaid():
	case c.On && t.Pot.BuyIn == 0 && len(t.Books.Prices) > 0:
		return refusal.Malformed.Say("There is no buy-in for a tick to stand for. Please take a payment for one of the tickets.")
	case c.On:
		g.Paid = true
	case g.Paid:
		g = g.WithTicks(g.Ticks() - 1) // a merged entry may have two
	case !t.PaidOneBuyIn(&g):
		return refusal.Stale.Say("%s paid something other than the buy-in in cash. Please take back or refund that payment itself.", names.InSentence(g.Label))
	default:
		g.Payments = withVoid(g.Payments, true, func(l ledger.Line) bool { return l == held[0] })
	}
	if err := g.Payments.CheckAsOwn(); err != nil {
		return err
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
