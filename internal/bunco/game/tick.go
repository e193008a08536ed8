package game

import (
	"slices"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

const (
	// breather is the pause between rounds, to see who won and where to go.
	breather = 6 * time.Second
	// overslept is how far past a deadline the server must be to count as having
	// been down, as when a laptop's lid was closed.
	overslept = time.Minute
)

// Tick acts on every deadline that has passed. New deadlines run from now, so
// after an outage each table moves one step and does not catch up. It
// ends by pausing a game that has played itself for long.
func (s *State) Tick(env Env) (Outcome, error) {
	var out Outcome
	if err := s.bridge(&out, env); err != nil {
		return out, err
	}
	for done := -1; len(out.Entries) > done && !out.atLimit(); {
		done = len(out.Entries)
		if err := s.enact(&out, env, s.roomLapse(env)); err != nil {
			return out, err
		}
		if r := s.Current(); r != nil {
			for _, t := range r.Tables {
				if err := s.enact(&out, env, s.tableLapse(r, t, env)); err != nil {
					return out, err
				}
			}
		}
	}
	if len(out.Entries) == 0 {
		return out, nil
	}
	err := s.enact(&out, env, s.unattendedPause(env))
	return out, err
}

// NextDeadline returns the earliest deadline among those that the changes can
// have moved. With Room set, that is the earliest of all.
func (s *State) NextDeadline(c Changes) (time.Time, bool) {
	next, found := s.roomDeadline()
	for _, t := range s.changed(c) {
		if at := s.tableDeadline(t).Deadline; !at.IsZero() && (!found || at.Before(next)) {
			next, found = at, true
		}
	}
	return next, found
}

// changed returns the tables of the current round that the changes concern.
func (s *State) changed(c Changes) []*Table {
	r := s.Current()
	if r == nil {
		return nil
	}
	if c.Room {
		return r.Tables
	}
	var tables []*Table
	for _, n := range c.Tables {
		if t := r.Table(n); t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// NextRoundAt returns when the next round will open by itself.
func (s *State) NextRoundAt() (time.Time, bool) {
	if s.Dice != rules.Rolled || s.Phase() != Between || s.AtBreak() || s.Held {
		return time.Time{}, false
	}
	wait := breather
	if turn := s.Rules.TurnTime.Std(); turn > 0 {
		wait = min(wait, turn)
	}
	return s.clock.after(s.Current().closed, wait)
}

func (s *State) roomDeadline() (time.Time, bool) {
	switch s.Phase() {
	case Playing:
		return s.BellAt()
	case PickingPhase:
		return s.PickBy()
	default:
		return s.NextRoundAt()
	}
}

func (s *State) roomLapse(env Env) []record.Fact {
	if at, running := s.roomDeadline(); !running || at.After(env.Now) {
		return nil
	}
	if s.Phase() == Playing {
		return []record.Fact{record.Bell{}}
	}
	return []record.Fact{s.advance(0, env)}
}

func (s *State) tableDeadline(t *Table) TurnClock {
	if s.Dice != rules.Rolled || s.checkRolling(t) != nil {
		return TurnClock{}
	}
	if at, running := s.clock.after(t.clock.since, 0); running && s.ghostsMustRoll(s.Current(), t) {
		return TurnClock{Deadline: at, Next: HouseRolls} // they were left over from an outcome that reached its limit
	}
	return s.TurnClock(t)
}

func (s *State) tableLapse(r *Round, t *Table, env Env) []record.Fact {
	if r != s.Current() {
		return nil
	}
	c := s.tableDeadline(t)
	switch {
	case c.Deadline.IsZero() || c.Deadline.After(env.Now):
		return nil
	case c.Next == HouseRolls:
		return []record.Fact{serverRoll(r, t, record.ByHouse, env)}
	case c.Next == ComputerRolls && !s.byID[t.Holder()].Computer:
		return []record.Fact{serverRoll(r, t, c.Deputy, env)}
	case c.Next == ComputerRolls:
		return []record.Fact{serverRoll(r, t, "", env)}
	}
	holder := s.byID[t.Holder()]
	late := record.Late{Table: t.Number, Player: holder.ID}
	late.Excused = c.Deadline.Before(env.UpSince) || env.Now.Sub(c.Deadline) > overslept
	if late.Excused || s.Rules.MissedTurns == 0 || holder.Missed+1 < s.Rules.MissedTurns {
		return []record.Fact{late}
	}
	sub := s.ghostMaker()()
	// The list may still hold someone who took another seat earlier in this tick.
	for _, p := range env.Waiting() {
		if !s.Seated(p.ID) {
			sub = p
			break
		}
	}
	// The holder is seated, the substitute is not and the clocks run, so this cannot be refused.
	replacement, _ := s.substitute(holder.ID, sub)
	return append([]record.Fact{late}, replacement...)
}

// followUp returns what must happen at once after some changes, with no clock:
// a round whose tables have all picked, a server's tie-break, a ghosts' table,
// the seed of a finished event.
func (s *State) followUp(c Changes, env Env, atLimit bool) []record.Fact {
	if s.Picking != nil && s.Picking.Unfinished == 0 && !s.Held {
		return []record.Fact{s.advance(0, env)}
	}
	if s.Dice != rules.Rolled {
		return nil
	}
	if s.Finished() && s.SeedHash != "" && s.Seed == nil {
		return []record.Fact{record.Reveal{Seed: env.Seed}}
	}
	r := s.Current()
	for _, t := range s.changed(c) {
		switch {
		case s.NeedsHighDie(t):
			return []record.Fact{record.Tiebreak{Table: t.Number, Dice: [2]dice.Face{die(r, t, 0, env), die(r, t, 1, env)}}}
		case !atLimit && s.ghostsMustRoll(r, t):
			return []record.Fact{serverRoll(r, t, record.ByHouse, env)}
		}
	}
	return nil
}

// ghostsMustRoll reports whether the round is waiting on a table of four ghosts.
func (s *State) ghostsMustRoll(r *Round, t *Table) bool {
	switch {
	case t.Done() || s.ghostsIn(t.Seats[:]...) < 4:
		return false
	case t.Stage != Open:
		return true
	case s.Rules.BuncoRingsBell && s.anyoneCanRing(r):
		return false
	case s.Rules.RoundEnds == rules.EachTable:
		return true
	}
	return s.Rules.RoundEnds == rules.HeadTable && t.Number == 1 && s.Rules.RoundTime == 0
}

// anyoneCanRing reports whether a table that is not all ghosts is still open, and so may roll a Bunco.
func (s *State) anyoneCanRing(r *Round) bool {
	return slices.ContainsFunc(r.Tables, func(t *Table) bool { return t.Stage == Open && s.ghostsIn(t.Seats[:]...) < 4 })
}

// die returns the nth of a table's dice that are still to be thrown.
func die(r *Round, t *Table, nth int, env Env) dice.Face {
	return env.Seed.Die(r.Number, t.Number, t.thrown+nth)
}

func serverRoll(r *Round, t *Table, by record.ID, env Env) record.Roll {
	return record.Roll{
		Table: t.Number, Player: t.Holder(), By: by,
		Dice: [3]dice.Face{die(r, t, 0, env), die(r, t, 1, env), die(r, t, 2, env)},
	}
}
