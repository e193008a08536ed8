package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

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
	if err := s.checkCard(f.Player, f.Game); err != nil {
		return err
	}
	if err := checkCounts("A card’s totals", f.Points, f.Wins, f.Losses, f.Buncos, f.Triples, f.Wipeouts); err != nil {
		return err
	}
	s.cards[cardKey{f.Player, f.Game}] = f.Totals
	return nil
}

// Card returns the totals that the host has typed for one person's game.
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
