package game

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func (s *State) applyReveal(f record.Reveal) error {
	if !s.Finished() {
		return refusal.NotFinished.Say("The dice seed is revealed only when the event is over.")
	}
	s.Seed = &f.Seed
	return nil
}

// opening returns the record's first entry, which binds the server to its dice.
func (s *State) opening(env Env) record.Event {
	event := record.Event{Format: record.Format, Title: s.Title, Dice: s.Dice, Rules: s.Rules}
	if s.Dice == rules.Rolled {
		event.SeedHash = env.Seed.Hash()
	}
	return event
}
