package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

// Stay is the host saying whether someone never changes table.
type Stay struct{ record.Stay }

func (a Stay) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	return s.hostSays(by, a.Stay)
}

func (s *State) applyStay(f record.Stay, now stamp) error {
	p, err := s.declared(f.Player)
	switch {
	case err != nil:
		return err
	case p.Ghost:
		return refusal.NoSuchPlayer.Say("%s is a ghost, and ghosts go where they are needed.", s.name(f.Player))
	case s.Finished():
		return errOver()
	}
	p.Stays = f.On
	s.refreshPicking(now)
	return nil
}

// withStays follows the declaration of each newcomer who stays put with an entry that says so.
func (s *State) withStays(facts []record.Fact, env Env) []record.Fact {
	for i := 0; i < len(facts) && env.Stays != nil; i++ {
		if p, declares := facts[i].(record.Player); declares && !p.Ghost && s.byID[p.ID] == nil && env.Stays(p.ID) {
			facts = slices.Insert(facts, i+1, record.Fact(record.Stay{Player: p.ID, On: true}))
		}
	}
	return facts
}

func (s *State) stays(id record.ID) bool { return s.byID[id].Stays }

// StayersAt lists who never leaves a table.
func (s *State) StayersAt(t *Table) []record.ID {
	return slices.DeleteFunc(slices.Clone(t.Seats[:]), func(id record.ID) bool { return !s.stays(id) })
}
