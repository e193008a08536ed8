package game

import (
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

type cardKey struct {
	player record.ID
	game   int
}

func (s *State) applyCard(f record.Card) error {
	if err := s.checkHasCard(f.Player); err != nil {
		return err
	}
	if f.Game < 1 || f.Game > s.Rules.Games {
		return refusal.NoSuchRound.Say("There is no game %d: this event has %s.", f.Game, rules.Count(s.Rules.Games, "game"))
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
