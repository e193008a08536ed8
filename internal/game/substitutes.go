package game

import (
	"slices"

	"bunco/internal/record"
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
	t.Seats[t.Seats.Of(f.Player)], t.Version = f.With, now.seq
	delete(r.tableOf, f.Player)
	r.tableOf[f.With] = t
	if !t.Done() {
		t.admit(f.With)
	}
	// A person who replaces a ghost's partner takes over the ghost's turn too.
	if t.Holder() == f.With || s.isGhost(t.Holder()) && t.Seats.PartnerOf(f.With) == t.Holder() {
		s.startClock(t, now)
	}
}

// Replace gives a player's seat to someone who has none, or to a new ghost.
type Replace struct {
	Player record.ID `json:"player"`
	With   record.ID `json:"with,omitzero"`
}

func (a Replace) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if err := s.hostInPlay(by); err != nil {
		return nil, err
	}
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
