package game

import (
	"cmp"

	"bunco/internal/dice"
	"bunco/internal/record"
	"bunco/internal/refusal"
	"bunco/internal/rules"
)

// NextRound starts play or the next round. While tables are picking, it
// assigns the rest and starts.
type NextRound struct {
	Round  int       `json:"round,omitzero" doc:"If given, the action is refused unless this is the round that it would open."`
	Phase  Phase     `json:"phase,omitzero" doc:"If given, the action is refused unless the event is in this phase."`
	Target dice.Face `json:"target,omitzero" doc:"The number, where it is drawn and the dice are real. If left out, the server draws it."`
}

func (a NextRound) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if err := by.MustHost(); err != nil {
		return nil, err
	}
	coming := len(s.Rounds) + 1
	if a.Round != 0 && a.Round < coming {
		return nil, refusal.Stale.Say("That round has already started.")
	}
	if a.Phase != "" && a.Phase != s.Phase() {
		return nil, refusal.Stale.Say("The game has moved on since you last saw it.")
	}
	if err := s.checkComing(cmp.Or(a.Round, coming)); err != nil {
		return nil, err
	}
	if a.Target != 0 {
		if s.Dice == rules.Rolled {
			return nil, refusal.Malformed.Say("The server draws the number in this event.")
		}
		if err := s.checkTarget(coming, a.Target); err != nil {
			return nil, err
		}
	}
	if !s.Started() {
		return s.start(a.Target, env)
	}
	return []record.Fact{s.advance(a.Target, env)}, nil
}

// start begins the record, and seats everyone who is waiting.
func (s *State) start(target dice.Face, env Env) ([]record.Fact, error) {
	facts := []record.Fact{record.Event{Format: record.Format, Title: s.Title, Dice: s.Dice, Rules: s.Rules}}
	var people []record.ID
	for _, p := range env.Waiting() {
		facts, people = append(facts, p), append(people, p.ID)
	}
	switch {
	case len(people) == 0:
		return nil, refusal.NoPlayers.Say("Nobody has joined yet.")
	case len(people) > 4*MaxTables:
		return nil, refusal.Full.Say("An event can seat at most %d people.", 4*MaxTables)
	}
	if s.Rules.Seating == rules.Random {
		dice.Shuffle(env.Seed, "seating", people)
	}
	newGhost := s.ghostMaker()
	tables := firstTables(people, func() record.ID {
		ghost := newGhost()
		facts = append(facts, ghost)
		return ghost.ID
	})
	if s.picksPartners() {
		return append(facts, record.Picking{Round: 1, Target: target, Tables: tables}), nil
	}
	return append(facts, s.open(tables, target, env)), nil
}

func (s *State) picksPartners() bool {
	return s.Rules.Partners == rules.Chosen && s.Dice != rules.Cards
}

// advance takes the next step from a done round or from picking.
func (s *State) advance(target dice.Face, env Env) record.Fact {
	switch {
	case s.Picking != nil:
		tables := s.Tables()
		round := s.open(tables, cmp.Or(target, s.Picking.Target), env)
		// A substitute before round 1 takes a seat out of sign-up order.
		round.Reseated = s.checkSeating(round) != nil
		return round
	case s.picksPartners():
		return record.Picking{Round: len(s.Rounds) + 1, Target: target}
	case s.Dice == rules.Cards:
		return s.open(nil, target, env)
	}
	return s.open(s.Assigned(), target, env)
}

// open makes the coming round's entry: its number, and who starts at each table.
func (s *State) open(tables []record.Seats, target dice.Face, env Env) record.Round {
	n := len(s.Rounds) + 1
	round := record.Round{Round: n, Target: cmp.Or(target, s.FixedTarget(), env.Seed.Die(n, 0, 0)), Tables: tables}
	if s.Dice.ByRoll() {
		round.DieOffs = make([]record.DieOff, len(tables))
		for i := range tables {
			tables[i], round.DieOffs[i] = dieOff(env.Seed, n, i+1, tables[i])
		}
	}
	return round
}
