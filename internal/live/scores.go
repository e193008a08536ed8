package live

import (
	"sync"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// scores adds up the cards at most once between changes to them, however many are looking.
type scores struct {
	results func() game.Results

	mu       sync.Mutex
	rankings map[rules.Feat][]game.Placed
}

func newScores(g *game.State) *scores {
	return &scores{results: sync.OnceValue(g.Results), rankings: map[rules.Feat][]game.Placed{}}
}

// Results is [game.State.Results]. It may be kept, but not changed.
func (v View) Results() game.Results { return v.data.scores.results() }

// Ranking is [game.Results.Ranking]. It may be kept, but not changed.
func (v View) Ranking(by rules.Feat) []game.Placed {
	s := v.data.scores
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rankings[by] == nil {
		s.rankings[by] = s.results().Ranking(by)
	}
	return s.rankings[by]
}
