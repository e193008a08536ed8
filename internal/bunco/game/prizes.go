package game

import (
	"cmp"
	"fmt"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// An Award is one person's part of a prize.
type Award struct {
	For    rules.Feat   `json:"for"`
	Player record.ID    `json:"player"`
	Amount rules.Amount `json:"amount"`
	Place  int          `json:"place,omitzero" doc:"From 1, in a ranked prize. People who share have the same place."`

	// Tied is everyone on the same count, whether or not they have rolled off.
	Tied []record.ID `json:"-"`
}

// AwardName says what an award is for: "Most wins, 2nd place".
func (s *State) AwardName(a Award) string {
	prize := s.Rules.Prizes[slices.IndexFunc(s.Rules.Prizes, func(p rules.Prize) bool { return p.For == a.For })]
	if len(prize.Amounts) > 1 {
		return s.Rules.PrizeName(prize) + ", " + rules.Ordinal(a.Place) + " place"
	}
	return s.Rules.PrizeName(prize)
}

func (s *State) awards(all []Standing) []Award {
	mostRounds := 0
	for _, p := range all {
		mostRounds = max(mostRounds, p.Wins+p.Losses)
	}
	eligible := slices.DeleteFunc(slices.Clone(all), func(p Standing) bool { return s.Rules.MustBePresent && !s.Seated(p.ID) })

	awards, hasWon := []Award{}, map[record.ID]bool{}
	for _, prize := range s.Rules.Prizes {
		if !prize.For.Ranked() {
			for _, p := range eligible {
				if prize.For == rules.Everyone || p.ID == s.Bear {
					awards = append(awards, Award{For: prize.For, Player: p.ID, Amount: s.Rules.Share(prize.Amounts, 1)})
				}
			}
			continue
		}
		field := slices.DeleteFunc(slices.Clone(eligible), func(p Standing) bool {
			return *p.Of(prize.For) == 0 ||
				s.Rules.OnePrizeEach && hasWon[p.ID] ||
				prize.For == rules.FewestPoints && p.Wins+p.Losses < mostRounds
		})
		for _, a := range s.rank(prize, field) {
			awards, hasWon[a.Player] = append(awards, a), true
		}
	}
	return awards
}

// rank pays a prize's places to the best of the field.
func (s *State) rank(prize rules.Prize, field []Standing) []Award {
	better := func(a, b Standing) int {
		if prize.For == rules.FewestPoints {
			a, b = b, a
		}
		return cmp.Compare(*b.Of(prize.For), *a.Of(prize.For))
	}
	slices.SortStableFunc(field, better)

	var awards []Award
	for place := 0; place < min(len(field), len(prize.Amounts)); {
		var tied []record.ID
		for _, p := range field[place:] {
			if better(field[place], p) == 0 {
				tied = append(tied, p.ID)
			}
		}
		covered := prize.Amounts[place:min(place+len(tied), len(prize.Amounts))]
		if order := s.rolloffs[tieOf(prize.For, tied)]; order != nil {
			for i := range covered {
				awards = append(awards, Award{prize.For, order[i], s.Rules.Share(covered[i:i+1], 1), place + i + 1, tied})
			}
		} else {
			share := s.Rules.Share(covered, len(tied))
			for _, id := range tied {
				awards = append(awards, Award{prize.For, id, share, place + 1, tied})
			}
		}
		place += len(tied)
	}
	return awards
}

// A tie is exactly some people in one prize, whatever their order.
type tie struct {
	feat   rules.Feat
	people string
}

func tieOf(feat rules.Feat, people []record.ID) tie {
	return tie{feat, fmt.Sprintf("%q", slices.Sorted(slices.Values(people)))}
}

func errNotOver() error {
	return refusal.NotFinished.Say("A roll-off has to wait until the event is over.")
}

func (s *State) applyRolloff(f record.Rolloff, now stamp) error {
	if !f.For.Valid() {
		return refusal.Malformed.Say("A prize cannot be for %.40q.", string(f.For))
	}
	if len(f.Order) < 2 {
		return refusal.Malformed.Say("A roll-off needs two or more people.")
	}
	if !s.Finished() {
		return errNotOver()
	}
	listed := map[record.ID]bool{}
	for _, id := range f.Order {
		if err := s.checkHasCard(id); err != nil {
			return err
		}
		if listed[id] {
			return refusal.Malformed.Say("%s is in the roll-off twice.", s.name(id))
		}
		listed[id] = true
	}
	s.rolloffs[tieOf(f.For, f.Order)] = f.Order
	s.logForUndo(s.Current(), f, now)
	return nil
}
