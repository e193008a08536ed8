package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Sheet enters a table's whole score for a round.
type Sheet struct {
	record.Sheet
	Ring bool `json:"ring,omitzero" doc:"Ring the bell too, if nobody has: for a final sheet that wins its race or, with bunco_rings_bell, for a new Bunco."`
	Seen
}

func (a Sheet) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	if err := cmp.Or(s.mayScore(by, a.Round, a.Table, a.Seen), checkMarkCounts(a.Sheet)); err != nil {
		return nil, err
	}
	if a.Ring && s.owesBell(a.Sheet) {
		return []record.Fact{a.Sheet, record.Bell{Pad: a.Table}}, nil
	}
	return []record.Fact{a.Sheet}, nil
}

// owesBell reports whether a sheet rings the bell. A Bunco rings at once. A race waits
// for the final score, since one tap too many must not stop the room.
func (s *State) owesBell(f record.Sheet) bool {
	r := s.Current()
	if r == nil || r.Number != f.Round || r.Bell != 0 || !s.sheetRings(f) {
		return false
	}
	if !f.Final {
		return s.Rules.BuncoRingsBell && s.gainsBunco(r.Sheet(r.Table(f.Table)), f)
	}
	if s.Rules.EveryoneRolls && s.Rules.RoundEnds == rules.EachTable {
		return false // its Bunco may have come in an owed turn, which rings no bell
	}
	return slices.ContainsFunc(r.Tables, func(t *Table) bool { return t.Number != f.Table && !t.Done() })
}

// gainsBunco reports whether a sheet adds a Bunco at a table that was still playing.
func (s *State) gainsBunco(before, after record.Sheet) bool {
	stopped := before.Final || s.Rules.Races(before.Table) && before.Highest() >= s.Rules.Goal
	return !stopped && len(after.Buncos) > len(before.Buncos)
}

// sheetRings reports whether a sheet shows a roll that rings the bell.
func (s *State) sheetRings(f record.Sheet) bool {
	return s.Rules.RingsBell(f.Table) && f.Highest() >= s.Rules.Goal || s.Rules.BuncoRingsBell && len(f.Buncos) > 0
}

// takesBackBell reports whether a table's new sheet has lost the roll that rang the bell.
func (s *State) takesBackBell(t *Table, before, after record.Sheet) bool {
	// Under these rules the table that rang may roll on, and so lose its points with no mistake made.
	rollsOn := s.Rules.EveryoneRolls || s.Rules.BuncoRingsBell && s.Rules.AfterBell == rules.FinishTurn
	emptied := func(team record.Team) bool { return before.Points[team] > 0 && after.Points[team] == 0 }
	if rollsOn && s.Rules.Wipeout && (emptied(0) || emptied(1)) && !t.undoneBy(after) {
		return false
	}
	// A ghost's Bunco may be on nobody's card, and then only its points show it.
	lost := before.Points[0] + before.Points[1] - after.Points[0] - after.Points[1]
	return !s.sheetRings(after) && (s.sheetRings(before) || s.Rules.BuncoRingsBell && lost == s.Rules.BuncoPoints)
}

// mayScore lets the host at any round's table, and others at their own in the current one.
func (s *State) mayScore(by Actor, round, table int, seen Seen) error {
	if r := s.Current(); r != nil && r.Number == round {
		_, _, err := s.actAt(by, table, seen)
		return err
	}
	if !by.Host {
		return refusal.NotYours.Say("Round %d is not being played. Only the host can change its scores.", round)
	}
	r, err := s.round(round)
	if err != nil {
		return cmp.Or(s.hostInPlay(by), err)
	}
	t, err := r.table(table)
	if err != nil {
		return err
	}
	return seen.checkSince(t.Version, s.Version())
}

// Ring is a table ringing the bell from its tally pad, for its race or its Bunco.
type Ring struct {
	Round int `json:"round"`
	Table int `json:"table"`
}

func (Ring) Type() record.Type { return "ring" }

func (a Ring) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	r, _, err := s.actAt(by, a.Table, Seen{})
	switch {
	case err != nil:
		return nil, err
	case s.Dice != rules.Tallied:
		return nil, refusal.WrongDice.Say("A table rings the bell itself only when it keeps a tally.")
	case r.Number != a.Round:
		return nil, errRoundOver(a.Round)
	case !s.Rules.RingsBell(a.Table) && !s.Rules.BuncoRingsBell:
		return nil, refusal.NotYours.Say("Table %d does not ring the bell.", a.Table)
	case r.Bell != 0:
		return nil, errBellRung()
	}
	return []record.Fact{record.Bell{Pad: a.Table}}, nil
}
