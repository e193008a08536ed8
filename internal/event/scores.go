package event

import (
	"sync"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// scores adds up the cards at most once between changes to them, however many are looking.
type scores struct {
	mu       sync.Mutex
	results  *game.Results
	rankings map[rules.Feat][]game.Placed
}

// follow is called by the writer, which has the state to itself.
func (s *scores) follow(changes game.Changes) {
	if changes.Room || changes.Cards {
		s.results, s.rankings = nil, nil
	}
}

// Results is [game.State.Results]. It may be kept, but not changed.
func (s *State) Results() game.Results {
	s.scores.mu.Lock()
	defer s.scores.mu.Unlock()
	if s.scores.results == nil {
		s.scores.results, s.scores.rankings = new(s.Game.Results()), map[rules.Feat][]game.Placed{}
	}
	return *s.scores.results
}

// Ranking is [game.Results.Ranking]. It may be kept, but not changed.
func (s *State) Ranking(by rules.Feat) []game.Placed {
	results := s.Results()
	s.scores.mu.Lock()
	defer s.scores.mu.Unlock()
	if s.scores.rankings[by] == nil {
		s.scores.rankings[by] = results.Ranking(by)
	}
	return s.scores.rankings[by]
}
