package game

import (
	"slices"
	"strconv"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// maxAwarded is the most people that actions may name in all of an event's standing awards together.
const maxAwarded = 100_000

func (s *State) givenPrize(name string) (rules.Prize, error) {
	prize, listed := s.Rules.Prizes.Given(name)
	if !listed {
		return prize, refusal.NoSuchPrize.Say("There is no named or draw prize called %.60q.", name)
	}
	return prize, nil
}

func (s *State) applyAward(f record.Award) error {
	prize, err := s.givenPrize(f.Name)
	if err != nil {
		return err
	}
	if err := s.checkDifferentPeople(f.Players, "award"); err != nil {
		return err
	}
	s.given[f.Name] = f.Players
	if len(f.Players) == 0 {
		delete(s.given, f.Name)
	}
	if prize.For == rules.Draw {
		for _, id := range s.Winners(prize) {
			s.drawn[id] = true
		}
	}
	return nil
}

// Awarded returns whom the latest award of a name lists, whether or not they can win.
func (s *State) Awarded(name string) []record.ID { return s.given[name] }

// Winners returns who has a named or draw prize as things stand, before the finish too.
func (s *State) Winners(prize rules.Prize) []record.ID {
	winners := slices.DeleteFunc(slices.Clone(s.given[prize.Name]), func(id record.ID) bool { return !s.Eligible(id) })
	if prize.For == rules.Draw {
		return winners[:min(len(winners), len(prize.Amounts))]
	}
	return winners
}

// Given is Winners with what each gets.
func (s *State) Given(prize rules.Prize) []Award {
	winners := s.Winners(prize)
	awards := make([]Award, len(winners))
	for i, id := range winners {
		awards[i] = Award{For: prize.For, Name: prize.Name, Player: id, Amount: s.Rules.Share(prize.Amounts, len(winners))}
		if prize.For == rules.Draw {
			awards[i].Amount = s.Rules.Share(prize.Amounts[i:i+1], 1)
		}
	}
	return awards
}

// EmptyHanded returns who can be drawn: eligible people who have won nothing but what everyone gets.
// Before the finish, only named and draw prizes have been won.
func (s *State) EmptyHanded() []record.ID { return s.emptyHanded("") }

// emptyHanded overlooks the named or draw prize of a name.
func (s *State) emptyHanded(overlooked string) []record.ID {
	res, won := s.Results(), map[record.ID]bool{}
	for _, a := range res.Awards {
		won[a.Player] = won[a.Player] || a.For != rules.Everyone && !a.For.Given()
	}
	for _, prize := range s.Rules.Prizes {
		if prize.For.Given() && prize.Name != overlooked {
			for _, id := range s.Winners(prize) {
				won[id] = true
			}
		}
	}
	var ids []record.ID
	for _, p := range res.Players {
		if !won[p.ID] && s.Eligible(p.ID) {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Give names the winners of a named or draw prize, or has the server draw them.
type Give struct {
	Name    string      `json:"name"`
	Players []record.ID `json:"players,omitzero" doc:"An empty list clears the award. If left out of a draw, the server draws."`
	Rest    bool        `json:"rest,omitzero" doc:"The server draws only for the amounts that have no winner, so a second press is no second draw."`
	Instead record.ID   `json:"instead_of,omitzero" doc:"The server draws only for this winner's amount."`
}

func (Give) Type() record.Type { return record.Award{}.Type() }

func (a Give) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
	prize, err := s.givenPrize(a.Name)
	switch {
	case err != nil:
	case a.Players != nil && (a.Rest || a.Instead != ""):
		err = refusal.Malformed.Say("rest and instead_of are for the server’s draw, so they cannot go with players.")
	case a.Players == nil && prize.For == rules.Named:
		err = refusal.Malformed.Say("Say who won %s. Only a draw’s players can be left out.", prize.Name)
	case a.Players == nil:
		a.Players, err = a.draw(s, prize, env.Seed)
	}
	if err != nil {
		return nil, err
	}
	return []record.Fact{record.Award{Name: a.Name, Players: a.Players}}, s.roomForAward(a)
}

func (a Give) draw(s *State, prize rules.Prize, seed dice.Seed) ([]record.ID, error) {
	winners, hat := s.Winners(prize), s.hat(seed)
	gone := slices.Index(winners, a.Instead)
	switch {
	case a.Instead != "" && gone < 0, a.Instead == "" && a.Rest && len(winners) == len(prize.Amounts):
		return nil, refusal.Stale.Say("That has just been drawn.")
	case gone < 0 && !a.Rest: // the present winners give it up, so they can make up the number
		hat = append(hat, slices.DeleteFunc(s.emptyHanded(prize.Name), func(id record.ID) bool { return !slices.Contains(winners, id) })...)
		winners = nil
	}
	if len(hat) == 0 {
		return nil, refusal.NoPlayers.Say("Everyone has won something, so there is nobody left to draw.")
	}
	if gone >= 0 {
		winners[gone] = hat[0]
		return winners, nil
	}
	return append(winners, hat[:min(len(hat), len(prize.Amounts)-len(winners))]...), nil
}

// hat is EmptyHanded in the order of drawing. Anyone who was drawn before and lost the prize has probably gone home, and comes last.
func (s *State) hat(seed dice.Seed) []record.ID {
	var fresh, passedOver []record.ID
	ids := s.EmptyHanded()
	dice.Shuffle(seed, "draw "+strconv.Itoa(s.Version()), ids)
	for _, id := range ids {
		if s.drawn[id] {
			passedOver = append(passedOver, id)
		} else {
			fresh = append(fresh, id)
		}
	}
	return append(fresh, passedOver...)
}

func (s *State) roomForAward(a Give) error {
	people := len(a.Players) - len(s.given[a.Name])
	for _, ids := range s.given {
		people += len(ids)
	}
	if people > maxAwarded {
		return refusal.Full.Say("An event’s awards can name at most %d people in all.", maxAwarded)
	}
	return nil
}
