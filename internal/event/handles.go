package event

import "bunco/internal/bunco/record"

// HandleOf is what a forum calls someone: the handle last remembered for them, or else their name.
func (s *State) HandleOf(id record.ID) string {
	for i := len(s.Handles) - 1; i >= 0; i-- {
		if s.Handles[i].Player == id {
			return s.Handles[i].Name
		}
	}
	if g := s.Guests.Get(id); g != nil {
		return g.Name
	}
	return s.Label(id)
}

// A Handle is a name on a forum, which the host has said is someone's, or is no player's.
type Handle struct {
	Name   string    `json:"handle"`
	Player record.ID `json:"player,omitzero" doc:"Left out for someone who is not a player."`
}
