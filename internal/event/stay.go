package event

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Says whether someone never changes table."}, Stay.run)
}

// Stay says whether someone never changes table. The plan keeps it, and
// the record is told once it has declared that person.
type Stay struct {
	Player record.ID `json:"player"`
	On     bool      `json:"on,omitzero"`
}

func (Stay) Type() record.Type { return record.Stay{}.Type() }

func (c Stay) run(t *Tx) error {
	g := t.Guests.Current(c.Player)
	switch {
	case c.Player == "":
		return refusal.Malformed.Say("Please choose who stays put.")
	case g == nil:
		return errNotListed()
	case t.Game.Finished():
		return errOver()
	}
	seats := t.Seats
	seats.Stay = slices.DeleteFunc(t.Staying(), func(id record.ID) bool { return id == g.ID })
	if c.On {
		seats.Stay = append(seats.Stay, g.ID)
	}
	if err := seatplan.CheckStaying(seats.Stay); err != nil {
		return err
	}
	if p := t.Game.Player(g.ID); p != nil && p.Stays != c.On {
		if err := play(game.Stay{Stay: record.Stay{Player: g.ID, On: c.On}}, t); err != nil {
			return err
		}
	}
	t.saveSeats(seats)
	return nil
}

// Staying lists those who never change table, in sign-up order.
func (s *State) Staying() (ids []record.ID) {
	marked := map[record.ID]bool{}
	for _, id := range s.Seats.Stay {
		if g := s.Guests.Current(id); g != nil {
			marked[g.ID] = true
		}
	}
	for _, g := range s.Guests.All {
		if p := s.Game.Player(g.ID); p != nil && p.Stays || p == nil && marked[g.ID] {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

// markedStaying reports whether the plan says that a guest stays put, under any of their entries.
func (s *State) markedStaying(id record.ID) bool {
	return slices.ContainsFunc(s.Seats.Stay, func(marked record.ID) bool {
		g := s.Guests.Current(marked)
		return g != nil && g.ID == id
	})
}
