package game

import "bunco/internal/bunco/record"

// Rename changes the name of someone whom the record has declared.
type Rename struct {
	Player record.ID `json:"player"`
	Name   string    `json:"name"`
	Label  string    `json:"-"` // from the guest list, which knows of any namesake
}

func (Rename) Type() record.Type { return "rename" }

func (a Rename) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	id, err := s.selfOrHosts(by, a.Player)
	if err != nil {
		return nil, err
	}
	p, err := s.declared(id)
	if err != nil {
		return nil, err
	}
	renamed := p.Player
	renamed.Name, renamed.Label = a.Name, a.Label
	return []record.Fact{renamed}, nil
}
