package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func (s *State) applyReplace(f record.Replace, now stamp) error {
	if s.Finished() {
		return errOver()
	}
	if _, err := s.seatOf(f.Player); err != nil {
		return err
	}
	sub, err := s.declared(f.With)
	if err != nil {
		return err
	}
	if s.Seated(f.With) {
		return s.errHasSeat(f.With)
	}
	s.seat(s.seating, f, now)
	s.logForUndo(s.seating, f, now)
	sub.Played, sub.Missed = true, 0
	sub.Substituted++
	s.findBear()
	if s.Picking != nil {
		s.Picking.substitute(f)
		s.refreshPicking(now)
	}
	return nil
}

func (s *State) errHasSeat(id record.ID) error {
	return refusal.AlreadySeated.Say("%s already has a seat.", s.name(id))
}

// seat puts a substitute in a seat, who takes over its turn as it stands.
func (s *State) seat(r *Round, f record.Replace, now stamp) {
	t := r.tableOf[f.Player]
	seat := t.Seats.Of(f.Player)
	t.Seats[seat], t.Version = f.With, now.seq
	r.Substitutions = append(r.Substitutions, f)
	delete(r.tableOf, f.Player)
	r.tableOf[f.With] = t
	if !t.Done() && t.credited[seat] == "" {
		t.admit(f.With)
	}
	// A person who replaces a ghost's partner takes over the ghost's turn too.
	if t.mayRollNext(f.With) || s.isGhost(t.Holder()) && t.Seats.PartnerOf(f.With) == t.Holder() {
		s.startClock(t, now)
	}
}

// From says which round is the first to go on a substitute's card.
type From string

// With neither, it is the current round unless the table is done.
const (
	ThisRound   From = "this-round"
	NextRoundOn From = "next-round"
)

// Replace gives a player's seat to someone who has none, or to a new ghost.
type Replace struct {
	Player record.ID `json:"player"`
	With   record.ID `json:"with,omitzero"`
	From   From      `json:"from,omitzero" enum:"this-round,next-round" doc:"With tallied dice, the first round that is the substitute's, whenever the current one's sheet is entered."`
	Round  int       `json:"round,omitzero" doc:"If given, the action is refused unless this is the current round."`
	Seen
}

func (a Replace) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
	switch {
	case a.From != "" && a.From != ThisRound && a.From != NextRoundOn:
		return nil, refusal.Malformed.Say("A seat is handed over from %q or %q, not %.32q.", ThisRound, NextRoundOn, a.From)
	case a.From != "" && s.Dice != rules.Tallied:
		return nil, refusal.WrongDice.Say("A seat can be handed over from a given round only when tables keep a tally.")
	case a.Round != 0 && a.Round != len(s.Rounds):
		return nil, refusal.Stale.Say("Another round has begun, so that seat was not handed over. Please look again.")
	case a.From == ThisRound && a.Version != nil && s.stoppedSince(a.Player, *a.Version):
		return nil, refusal.Stale.Say("That round has ended meanwhile, so the seat was not handed over. Please look again.")
	}
	facts, err := a.handOver(s, env)
	if err == nil && a.From == "" && s.LeavingFrom(a.With) != nil {
		a.From = NextRoundOn // or they would have two results in one round
	}
	if err != nil || a.From == "" {
		return facts, err
	}
	return s.creditedFrom(a.From, facts)
}

// stoppedSince reports whether the bell has rung, or someone's table has finished, after a place in the record.
func (s *State) stoppedSince(id record.ID, seq int) bool {
	if !s.Seated(id) {
		return false
	}
	t := s.seating.TableOf(id)
	return s.seating.Bell > seq || t.Done() && t.Version > seq
}

func (a Replace) handOver(s *State, env Env) ([]record.Fact, error) {
	if a.With == "" {
		if err := s.roomForGhosts(1); err != nil {
			return nil, err
		}
		return s.substitute(a.Player, s.ghostMaker()())
	}
	if p := s.byID[a.With]; p != nil {
		return s.substitute(a.Player, p.Player)
	}
	waiting := env.Waiting()
	if i := slices.IndexFunc(waiting, func(p record.Player) bool { return p.ID == a.With }); i >= 0 {
		return s.substitute(a.Player, waiting[i])
	}
	_, err := s.declared(a.With)
	return nil, err
}

// substitute checks first what Apply would, since it may need two entries.
func (s *State) substitute(out record.ID, in record.Player) ([]record.Fact, error) {
	if s.Finished() {
		return nil, errOver()
	}
	tables := s.Tables()
	holds := func(id record.ID) int {
		return slices.IndexFunc(tables, func(seats record.Seats) bool { return seats.Of(id) >= 0 })
	}
	table := holds(out)
	if table < 0 {
		_, err := s.seatOf(out)
		return nil, err
	}
	if holds(in.ID) >= 0 {
		return nil, s.errHasSeat(in.ID)
	}
	if in.Ghost && s.isLast(out, tables) {
		if s.Paused() {
			return nil, refusal.Paused.Say("%s is the last person playing, so the event stays paused.", s.name(out))
		}
		return []record.Fact{record.Pause{}}, nil
	}
	var facts []record.Fact
	if s.byID[in.ID] == nil {
		facts = append(facts, in)
	}
	if s.seating != nil {
		return append(facts, record.Replace{Player: out, With: in.ID}), nil
	}
	// Before round 1 nobody is seated yet: only the provisional tables change.
	tables[table][tables[table].Of(out)] = in.ID
	return append(facts, record.Picking{Round: 1, Target: s.Picking.Target, Tables: tables}), nil
}

// isLast reports whether nobody would be left to play without this player.
// Computer players do not play on once the last person has gone.
func (s *State) isLast(id record.ID, tables []record.Seats) bool {
	leaver := s.byID[id]
	for _, seats := range tables {
		for _, other := range seats {
			if p := s.byID[other]; p != leaver && !p.Ghost && (!p.Computer || leaver.Computer) {
				return false
			}
		}
	}
	return !leaver.Ghost
}
