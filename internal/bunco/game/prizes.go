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
	Name   string       `json:"name,omitzero" doc:"Of a named or draw prize."`

	// Tied is everyone who is level after the prize's tiebreaks, whether or not they have rolled off.
	Tied []record.ID `json:"-"`
}

// Of reports whether the award is a part of a prize.
func (a Award) Of(p rules.Prize) bool { return p.Same(rules.Prize{For: a.For, Name: a.Name}) }

// AwardName says what an award is for: "Most wins, 2nd place".
func (s *State) AwardName(a Award) string {
	prize := s.Rules.Prizes[slices.IndexFunc(s.Rules.Prizes, a.Of)]
	if len(prize.Amounts) > 1 && a.Place > 0 {
		return s.Rules.PrizeName(prize) + ", " + rules.Ordinal(a.Place) + " place"
	}
	return s.Rules.PrizeName(prize)
}

func (s *State) applyPrizes(f record.Prizes) error {
	if err := checkNoShares(f.Prizes); err != nil {
		return err
	}
	s.Rules.Prizes = f.Prizes
	return nil
}

func checkNoShares(prizes rules.Prizes) error {
	if prizes.HasShares() {
		return refusal.BadRules.Say("prizes: shares belong in a rules file. A record holds only the amounts that they come to.")
	}
	return nil
}

// Eligible reports whether someone can win a prize.
func (s *State) Eligible(id record.ID) bool {
	p := s.byID[id]
	return p != nil && p.Played && !p.Ghost && (!s.Rules.MustBePresent || s.Seated(id))
}

func (s *State) awards(all []Standing) []Award {
	mostRounds := 0
	for _, p := range all {
		mostRounds = max(mostRounds, p.Wins+p.Losses)
	}
	eligible := slices.DeleteFunc(slices.Clone(all), func(p Standing) bool { return !s.Eligible(p.ID) })

	awards, hasWon := []Award{}, map[record.ID]bool{}
	for _, prize := range s.Rules.Prizes {
		if prize.For.Given() {
			awards = append(awards, s.Given(prize)...)
			continue
		}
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
	tiebreaks := prize.Tiebreaks()
	better := func(a, b Standing) int {
		order := cmp.Compare(*b.Of(prize.For), *a.Of(prize.For))
		if prize.For == rules.FewestPoints {
			order = -order
		}
		for _, count := range tiebreaks {
			order = cmp.Or(order, cmp.Compare(*b.Of(count), *a.Of(count)))
		}
		return order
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
				awards = append(awards, Award{For: prize.For, Player: order[i], Amount: s.Rules.Share(covered[i:i+1], 1), Place: place + i + 1, Tied: tied})
			}
		} else {
			share := s.Rules.Share(covered, len(tied))
			for _, id := range tied {
				awards = append(awards, Award{For: prize.For, Player: id, Amount: share, Place: place + 1, Tied: tied})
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
	if err := s.checkDifferentPeople(f.Order, "roll-off"); err != nil {
		return err
	}
	s.rolloffs[tieOf(f.For, f.Order)] = f.Order
	s.logForUndo(s.Current(), f, now)
	return nil
}

func (s *State) checkDifferentPeople(ids []record.ID, list string) error {
	listed := map[record.ID]bool{}
	for _, id := range ids {
		if err := s.checkHasCard(id); err != nil {
			return err
		}
		if listed[id] {
			return refusal.Malformed.Say("%s is in the %s twice.", s.name(id), list)
		}
		listed[id] = true
	}
	return nil
}
