package game

import (
	"cmp"
	"maps"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// NextRound starts play or the next round. While tables are picking, it
// assigns the rest and starts.
type NextRound struct {
	Round   int            `json:"round,omitzero" doc:"If given, the action is refused unless this is the round that it would open."`
	Phase   Phase          `json:"phase,omitzero" doc:"If given, the action is refused unless the event is in this phase."`
	Target  dice.Face      `json:"target,omitzero" doc:"The number, where it is drawn and the dice are real. If left out, the server draws it."`
	Tables  []record.Seats `json:"tables,omitempty" doc:"Seats by hand, in place of the rules' own. An empty id is a ghost."`
	Drafted int            `json:"drafted,omitzero" doc:"If given, the action is refused if any table has a later version than this."`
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
	if r := s.Current(); a.Drafted != 0 && r != nil && slices.ContainsFunc(r.Tables, func(t *Table) bool { return t.Version > a.Drafted }) {
		return nil, refusal.Stale.Say("A score or a seat has changed since you began. Please open this page afresh, and check the seats.")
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
	if len(a.Tables) > 0 {
		return s.seatByHand(a, env)
	}
	if !s.Started() {
		return s.start(a.Target, env)
	}
	return []record.Fact{s.advance(a.Target, env)}, nil
}

// Proposed returns the seats that the rules give for the coming round, with an
// empty id where a new ghost would sit. The round before must be done.
func (s *State) Proposed(env Env) []record.Seats {
	switch {
	case s.Picking != nil:
		return s.Tables()
	case s.Started():
		return s.Assigned()
	}
	var people []record.ID
	for _, p := range env.Waiting() {
		if env.HasPlace == nil || env.HasPlace(p.ID) {
			people = append(people, p.ID)
		}
	}
	if s.Rules.Seating == rules.Random {
		dice.Shuffle(env.Seed, "seating", people)
	}
	if env.Planned != nil {
		if tables := env.Planned(people); tables != nil {
			return tables
		}
	}
	return firstTables(people)
}

// start begins the record, and seats everyone who has a place.
func (s *State) start(target dice.Face, env Env) ([]record.Fact, error) {
	tables := s.Proposed(env)
	facts, err := s.introduce(tables, env)
	if err != nil {
		return nil, err
	}
	if s.picksPartners() {
		return append(facts, record.Picking{Round: 1, Target: target, Tables: tables}), nil
	}
	round := s.open(tables, target, env)
	round.Reseated = s.Rules.Seating == rules.Signup && outOfOrder(tables, facts)
	return append(facts, round), nil
}

// outOfOrder reports whether tables break the sign-up order of players who are about to be declared.
func outOfOrder(tables []record.Seats, facts []record.Fact) bool {
	declared := New(record.Event{})
	for _, f := range facts {
		if p, ok := f.(record.Player); ok && declared.applyPlayer(p) != nil {
			return false // Apply will say why
		}
	}
	return declared.checkSignupOrder(tables) != nil
}

func (s *State) seatByHand(a NextRound, env Env) ([]record.Fact, error) {
	if s.Dice == rules.Cards && s.Started() {
		return nil, errCardsMove()
	}
	tables := slices.Clone(a.Tables)
	facts, err := s.introduce(tables, env)
	if err != nil {
		return nil, err
	}
	if s.Picking != nil {
		a.Target = cmp.Or(a.Target, s.Picking.Target)
	}
	round := s.open(tables, a.Target, env)
	round.Reseated = true
	return append(facts, round), nil
}

// introduce returns what the record needs before it can seat these tables: its
// first entry, the newcomers, and a ghost for each empty seat, which it fills in.
func (s *State) introduce(tables []record.Seats, env Env) ([]record.Fact, error) {
	if len(tables) > MaxTables {
		return nil, refusal.Full.Say("An event can seat at most %d people.", 4*MaxTables)
	}
	var facts []record.Fact
	if !s.Started() {
		facts = append(facts, s.opening(env))
		if s.byFirstRoll(env) {
			facts = append(facts, record.FirstRoll{On: true})
		}
	}
	unknown, empty, err := s.strangersAt(tables)
	if err != nil {
		return nil, err
	}
	for _, p := range env.Waiting() {
		if unknown[p.ID] {
			facts = append(facts, p)
			delete(unknown, p.ID)
		}
	}
	if len(unknown) > 0 {
		_, err := s.declared(slices.Min(slices.Collect(maps.Keys(unknown))))
		return nil, err
	}
	if err := s.roomForGhosts(len(empty)); err != nil {
		return nil, err
	}
	newGhost := s.ghostMaker()
	for _, seat := range empty {
		ghost := newGhost()
		facts, *seat = append(facts, ghost), ghost.ID
	}
	return facts, nil
}

// strangersAt returns who at some tables is not declared, and the empty seats.
func (s *State) strangersAt(tables []record.Seats) (unknown map[record.ID]bool, empty []*record.ID, err error) {
	unknown, seated, people := map[record.ID]bool{}, map[record.ID]bool{}, 0
	for i := range tables {
		for seat, id := range tables[i] {
			switch p := s.byID[id]; {
			case id == "":
				empty = append(empty, &tables[i][seat])
			case seated[id]:
				return nil, nil, s.errTwoSeats(id)
			case p == nil:
				unknown[id] = true
				people++
			case !p.Ghost:
				people++
			}
			seated[id] = true
		}
	}
	if people == 0 {
		return nil, nil, refusal.NoPlayers.Say("There is nobody to seat yet.")
	}
	return unknown, empty, nil
}

func (s *State) picksPartners() bool {
	return s.Rules.Partners == rules.Chosen && s.Dice != rules.Cards
}

// advance takes the next step from a done round or from picking.
func (s *State) advance(target dice.Face, env Env) record.Fact {
	switch {
	case s.Picking != nil:
		return s.openAsPlanned(s.Tables(), cmp.Or(target, s.Picking.Target), env)
	case s.picksPartners():
		return record.Picking{Round: len(s.Rounds) + 1, Target: target}
	case s.Dice == rules.Cards:
		return s.open(nil, target, env)
	}
	return s.openAsPlanned(s.Assigned(), target, env)
}

// openAsPlanned opens a round that the product has seated. It is reseated only if it departs from
// the rules: for the seating plan, a substitute before round 1, or someone who stays put.
func (s *State) openAsPlanned(tables []record.Seats, target dice.Face, env Env) record.Round {
	round := s.open(tables, target, env)
	round.Reseated = s.checkAgainstRules(round) != nil
	return round
}

// open makes the coming round's entry: its number, and who starts at each table.
func (s *State) open(tables []record.Seats, target dice.Face, env Env) record.Round {
	n := len(s.Rounds) + 1
	round := record.Round{Round: n, Target: cmp.Or(target, s.FixedTarget(), env.Seed.Die(n, 0, 0)), Tables: tables}
	if s.Dice.ByRoll() && !s.byFirstRoll(env) {
		round.DieOffs = make([]record.DieOff, len(tables))
		for i := range tables {
			tables[i], round.DieOffs[i] = dieOff(env.Seed, n, i+1, tables[i])
		}
	}
	return round
}
