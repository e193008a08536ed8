package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: Who{access.Player}, Doc: "Sends the host one's own paper card, which counts only once it is accepted.", Counted: true}, HandIn.run)
	register(Spec{Who: host, Doc: "Enters cards that guests have handed in, all or none."}, AcceptCards.run)
	register(Spec{Who: host, Doc: "Drops a card that a guest has handed in."}, DeclineCard.run)
}

// HandIn sends the host the sender's own card. It replaces any that is still waiting for that game.
type HandIn struct {
	Game int `json:"game,omitzero" doc:"If left out, the totals are for the whole event."`
	record.Totals
}

// AcceptCards enters cards that were handed in.
type AcceptCards struct {
	Cards []record.Card `json:"cards" doc:"As the sender saw them. The action is refused if one has changed since."`
}

// DeclineCard drops a card that was handed in.
type DeclineCard struct {
	record.Card
}

func (HandIn) Type() record.Type      { return "hand-in" }
func (AcceptCards) Type() record.Type { return "accept-cards" }
func (DeclineCard) Type() record.Type { return "decline-card" }

func (c HandIn) run(t *Tx) error {
	card := record.Card{Player: t.by.Player, Game: c.Game, Totals: c.Totals}
	g, err := t.guest(card.Player)
	if err = cmp.Or(err, t.Game.CheckCard(card)); err != nil {
		return err
	}
	// The whole night and single games rule each other out, so only the latest kind waits.
	g.HandedIn = append(slices.DeleteFunc(slices.Clone(g.HandedIn), func(old record.Card) bool {
		return old.Game == card.Game || old.Game == game.WholeNight || card.Game == game.WholeNight
	}), card)
	t.putGuest(g)
	return nil
}

func (c AcceptCards) run(t *Tx) error {
	if err := t.checkRecordRoom(); err != nil {
		return err
	}
	for _, card := range c.Cards {
		if err := cmp.Or(t.checkHandedIn(card), t.Game.CheckCard(card)); err != nil {
			return err
		}
	}
	for _, card := range c.Cards {
		if t.checkHandedIn(card) == nil { // it may be listed twice
			t.fail(t.act(t.by.Actor(), game.SetCard(card)))
			t.dropHandedIn(card)
		}
	}
	return nil
}

func (c DeclineCard) run(t *Tx) error {
	if err := t.checkHandedIn(c.Card); err != nil {
		return err
	}
	t.dropHandedIn(c.Card)
	return nil
}

func (t *Tx) checkHandedIn(card record.Card) error {
	g, err := t.guest(card.Player)
	if err == nil && !slices.Contains(g.HandedIn, card) {
		err = refusal.Stale.Say("%s’s card has been dealt with, or changed, since you saw it. Please look again.", names.InSentence(g.Label))
	}
	return err
}

func (t *Tx) dropHandedIn(card record.Card) {
	g := *t.Guests.Get(card.Player)
	g.HandedIn = slices.DeleteFunc(slices.Clone(g.HandedIn), func(other record.Card) bool { return other == card })
	if len(g.HandedIn) == 0 {
		g.HandedIn = nil
	}
	t.putGuest(g)
}
