package event

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
)

// Waiting lists the guests who have come to play and have never had a seat, in order.
func (s *State) Waiting() []record.Player {
	var waiting []record.Player
	for _, g := range s.Guests.All {
		if s.Game.Player(g.ID) == nil && g.Reply == guests.Yes && !g.OnlyEating && (g.Present || !s.CheckIn) {
			waiting = append(waiting, g.Player())
		}
	}
	return waiting
}

// Starters lists those who would be seated if play started now.
func (s *State) Starters() []record.Player {
	return slices.DeleteFunc(s.Waiting(), func(p record.Player) bool { return !s.hasPlace(p.ID) })
}

func (s *State) hasPlace(id record.ID) bool { return !s.Guests.Get(id).Waiting }

// ForSeating returns everyone who has come to play, those who have never had a seat first.
func (s *State) ForSeating() []record.ID {
	var ids []record.ID
	for _, p := range s.Waiting() {
		ids = append(ids, p.ID)
	}
	for _, p := range s.Game.Players {
		if !p.Ghost {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Proposed returns the seats that the rules give for the coming round.
func (s *State) Proposed() []record.Seats { return s.Game.Proposed(s.gameEnv(Env{})) }

func (s *State) gameEnv(env Env) game.Env {
	return game.Env{Now: env.Now, UpSince: env.UpSince, DiskLow: env.DiskLow, Seed: s.Seed, Waiting: s.Waiting, HasPlace: s.hasPlace, Planned: s.plannedStart, Stays: s.markedStaying, FirstRoll: s.FirstRoll}
}
