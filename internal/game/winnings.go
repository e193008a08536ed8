package game

import (
	"cmp"
	"slices"

	"bunco/internal/record"
	"bunco/internal/rules"
)

// Winnings is everything that one person has won.
type Winnings struct {
	Player record.ID
	For    []string // each award's name, with its amount if it has one
	Total  rules.Amount
}

// Winnings adds up the awards by person, the most first.
func (s *State) Winnings(res Results) []Winnings {
	var all []Winnings
	index := map[record.ID]int{}
	for _, a := range res.Awards {
		if _, seen := index[a.Player]; !seen {
			index[a.Player], all = len(all), append(all, Winnings{Player: a.Player})
		}
		w, name := &all[index[a.Player]], s.AwardName(a)
		if a.Amount > 0 {
			name += ": " + s.Rules.Money(a.Amount)
		}
		w.For, w.Total = append(w.For, name), w.Total+a.Amount
	}
	slices.SortStableFunc(all, func(a, b Winnings) int { return cmp.Compare(b.Total, a.Total) })
	return all
}
