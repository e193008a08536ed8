package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// WholeNight stands in place of a game's number, for totals that cover every game.
const WholeNight = 0

type cardKey struct {
	player record.ID
	game   int
}

func (s *State) checkCard(id record.ID, game int) error {
	if err := s.checkHasCard(id); err != nil {
		return err
	}
	if game < 1 || game > s.Rules.Games {
		return refusal.NoSuchRound.Say("There is no game %d: this event has %s.", game, rules.Count(s.Rules.Games, "game"))
	}
	return nil
}

func (s *State) applyClearCard(f record.ClearCard) error {
	if err := s.checkCard(f.Player, f.Game); err != nil {
		return err
	}
	delete(s.cards, cardKey{f.Player, f.Game})
	return nil
}

func (s *State) applyCard(f record.Card) error {
	if err := cmp.Or(s.checkCard(f.Player, f.Game), CheckTotals(f.Totals)); err != nil {
		return err
	}
	delete(s.cards, cardKey{f.Player, WholeNight}) // or the newer entry would not count
	s.cards[cardKey{f.Player, f.Game}], s.marked = f.Totals, true
	return nil
}

func (s *State) applyNightCard(f record.NightCard) error {
	if err := cmp.Or(s.checkHasCard(f.Player), CheckTotals(f.Totals)); err != nil {
		return err
	}
	s.cards[cardKey{f.Player, WholeNight}], s.marked = f.Totals, true
	return nil
}

func (s *State) applyClearNightCard(f record.ClearNightCard) error {
	if err := s.checkHasCard(f.Player); err != nil {
		return err
	}
	delete(s.cards, cardKey{f.Player, WholeNight})
	return nil
}

// CheckCard refuses what SetCard's action would refuse.
func (s *State) CheckCard(card record.Card) error {
	if err := s.checkDice(card.Type()); err != nil {
		return err
	}
	if !s.Started() {
		return errNotStarted()
	}
	return cmp.Or(s.checkCard(card.Player, cmp.Or(card.Game, 1)), CheckTotals(card.Totals))
}

// CheckTotals refuses a count that no card can hold.
func CheckTotals(t record.Totals) error {
	return checkCounts("A card’s totals", t.Points, t.Wins, t.Losses, t.Buncos, t.Triples, t.Wipeouts)
}

// NightCard is the host typing someone's totals for the whole event.
type NightCard struct{ record.NightCard }

// ClearNightCard takes those back.
type ClearNightCard struct{ record.ClearNightCard }

func (a NightCard) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.NightCard)
}

func (a ClearNightCard) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.ClearNightCard)
}

// SetCard returns the action that saves someone's totals for a game, or for the WholeNight.
func SetCard(card record.Card) Action {
	if card.Game == WholeNight {
		return NightCard{record.NightCard{Player: card.Player, Totals: card.Totals}}
	}
	return Card{card}
}

// ClearCardOf returns the action that takes back what SetCard's saved.
func ClearCardOf(id record.ID, game int) Action {
	if game == WholeNight {
		return ClearNightCard{record.ClearNightCard{Player: id}}
	}
	return ClearCard{record.ClearCard{Player: id, Game: game}}
}

// Card returns the totals that the host has typed for one person's game, or for their WholeNight.
func (s *State) Card(id record.ID, game int) (record.Totals, bool) {
	totals, ok := s.cards[cardKey{id, game}]
	return totals, ok
}

// Counts reports whether the event keeps one of the counts on a card. A pad asks
// who rolled a triple, and a paper card has a column, only where the rules need it.
func (s *State) Counts(feat rules.Feat) bool {
	r := &s.Rules
	switch {
	case s.Dice.ByRoll():
		return true
	case s.Dice == rules.Cards:
		return slices.Contains(r.CardCounts(), feat)
	case feat == rules.MostTriples:
		return r.Counts(rules.Triple)
	case feat == rules.MostWipeouts:
		return r.Counts(rules.Wipeout) || !r.Wipeout
	}
	return true
}
