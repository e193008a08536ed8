package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// Winnings is everything that one person has won.
type Winnings struct {
	Player record.ID
	For    []Won
	Total  rules.Amount
}

// Won is one prize, as its winner is told of it.
type Won struct {
	Name   string
	Amount rules.Amount
}

// Words is the prize's name, with its amount if it has one.
func (w Won) Words(money func(rules.Amount) string) string {
	if w.Amount == 0 {
		return w.Name
	}
	return w.Name + ": " + money(w.Amount)
}

// Add counts one more prize.
func (w *Winnings) Add(won Won) { w.For, w.Total = append(w.For, won), w.Total+won.Amount }

// Words has a line for each prize.
func (w Winnings) Words(money func(rules.Amount) string) (lines []string) {
	for _, won := range w.For {
		lines = append(lines, won.Words(money))
	}
	return lines
}

// Winnings adds up the awards by person, the most first.
func (s *State) Winnings(res Results) []Winnings {
	var all []Winnings
	index := map[record.ID]int{}
	for _, a := range res.Awards {
		if _, seen := index[a.Player]; !seen {
			index[a.Player], all = len(all), append(all, Winnings{Player: a.Player})
		}
		all[index[a.Player]].Add(Won{s.AwardName(a), a.Amount})
	}
	slices.SortStableFunc(all, func(a, b Winnings) int { return cmp.Compare(b.Total, a.Total) })
	return all
}
