package event

import (
	"maps"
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
	register(Spec{Who: host, Doc: "Replaces the buy-in, any ticket prices, the part kept and the prizes."}, SetPot.run)
	register(Spec{Who: host, Doc: "Says whether someone has paid the buy-in."}, MarkPaid.run)
}

// SetPot replaces what is said of the money and the prizes.
type SetPot struct {
	pot.Plan
	Prices  ledger.Prices     `json:"prices,omitzero" doc:"Tickets besides the buy-in. If left out, they stay as they are."`
	Renamed map[string]string `json:"renamed,omitempty" doc:"For the new name of a named or draw prize, its old one, so that it keeps its winners."`
}

func (SetPot) Type() record.Type { return "set-pot" }

func (c SetPot) run(t *Tx) error {
	plan, err := c.plan(t.State)
	if err != nil {
		return err
	}
	if err := c.CheckDecimals(&t.Game.Rules); err != nil {
		return err
	}
	prices := t.Books.Prices
	if c.Prices != nil {
		if prices, err = c.Prices.Tidy(&t.Game.Rules); err != nil {
			return err
		}
	}
	if c.NeedsPot() && plan.BuyIn == 0 && len(prices) == 0 && !t.hasSoldTickets() {
		return refusal.Malformed.Say("There is no pot to share or keep a part of without a buy-in or a ticket price.")
	}
	// With no buy-in a tick is worth nothing. That is right only if the event is now free.
	if plan.BuyIn == 0 && t.Pot.BuyIn > 0 && (len(prices) > 0 || t.hasSoldTickets()) {
		if err := t.fixTicks(); err != nil {
			return err
		}
	}
	awards := c.renamedAwards(t.State)
	t.edit().Pot, t.Books.Prices, t.change.Play.Room = plan, prices, true
	t.syncPrizes()
	for _, award := range awards {
		t.keepAward(award)
	}
	return nil
}

// plan is what the event's money becomes. Prizes that are left out stay as they are, shares too.
func (c SetPot) plan(s *State) (pot.Plan, error) {
	plan, err := c.Tidy()
	if err != nil {
		return plan, err
	}
	if plan.Prizes == nil && s.Pot.HasShares() {
		plan.Prizes = s.Pot.Prizes
	}
	return plan.WithDoorAsDraw(s.Game.Rules.Prizes).Tidy()
}

// renamedAwards returns the standing awards whose prizes are getting new names.
func (c SetPot) renamedAwards(s *State) (awards []game.Give) {
	keep := func(name, was string) {
		if players := s.Game.Awarded(was); name != was && len(players) > 0 {
			awards = append(awards, game.Give{Name: name, Players: players})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Renamed)) {
		keep(name, c.Renamed[name])
	}
	if door, listed := s.doorPrize(); listed && c.Door.Offered() {
		keep(c.Door.DrawName(), door.Name)
	}
	return awards
}

// keepAward records winners who were already known. It does nothing if their prize is not listed.
func (t *Tx) keepAward(award game.Give) {
	_ = t.act(game.Actor{Host: true}, award) // a refusal changes nothing, and act notes any worse failure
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

// usePrizes replaces the prizes with a list that may have shares.
func (t *Tx) usePrizes(prizes rules.Prizes) error {
	plan, err := t.Pot.WithPrizes(prizes)
	if err != nil {
		return err
	}
	if plan.Prizes != nil {
		prizes = plan.Amounts(&t.Game.Rules, t.Takings())
	}
	if err := t.setPrizes(prizes); err != nil {
		return err
	}
	t.edit().Pot = plan
	return nil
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
