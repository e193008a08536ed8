package game

import (
	"slices"

	"bunco/internal/bunco/rules"
)

// RungByBunco returns the table whose Bunco rang a round's bell, or nil.
func (s *State) RungByBunco(r *Round) *Table {
	if !s.Rules.BuncoRingsBell || r.Bell == 0 {
		return nil
	}
	for _, t := range r.Tables {
		// A pad rings after its Bunco is tapped. A ghost's may be on nobody's card.
		rang := func(seq int) bool { return seq == r.Bell || r.RungBy == t.Number && seq < r.Bell }
		if slices.ContainsFunc(t.Marks, func(m Marked) bool { return m.Mark == rules.Bunco && rang(m.Seq) }) ||
			slices.ContainsFunc(t.Recent, func(throw Throw) bool { return throw.Mark == rules.Bunco && throw.Seq == r.Bell }) {
			return t
		}
	}
	return nil
}

// BellCause says whose Bunco rang a round's bell, as a sentence. It is empty for any other bell.
func (s *State) BellCause(r *Round) string {
	if t := s.RungByBunco(r); t != nil {
		return "A " + s.Rules.Called + " at " + s.AtTable(t.Number) + " rang the bell."
	}
	return ""
}

// OwedWords says who at a stopping table has still to have a turn, as a sentence. It is empty if nobody has.
func (s *State) OwedWords(t *Table) string {
	switch owed := s.Owed(t); len(owed) {
	case 0:
		return ""
	case 1:
		return s.Names(owed...) + " still gets a turn."
	default:
		return s.Names(owed...) + " still get a turn each."
	}
}

// OwedTurnNote says why the holder of the dice has a turn at a table that is stopping, after a space. It is empty for any other turn.
func (t *Table) OwedTurnNote() string {
	if t.Stage == OwedTurns {
		return " The round is ending, but everyone gets a turn."
	}
	return ""
}
