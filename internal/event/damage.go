package event

import (
	"errors"
	"slices"

	"bunco/internal/event/guests"
)

// CheckSound finds damage that loads without an error. To play on would show a
// game with parts missing, or throw dice that can never be verified.
func (s *State) CheckSound() error {
	switch hash := s.Game.SeedHash; {
	case s.Plan.Dice.Check() != nil:
		return errors.New("its details are missing")
	case hash != "" && !s.Game.Finished() && hash != s.Seed.Hash():
		return errors.New("its dice seed is not the one that its record began with")
	case slices.ContainsFunc(s.Guests.All, func(g *guests.Guest) bool { return g.ID == "" }):
		return errors.New("a guest's details are missing")
	}
	return nil
}
