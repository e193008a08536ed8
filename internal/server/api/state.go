package api

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// State is an event as it stands.
type State struct {
	Phase  game.Phase `json:"phase" enum:"signup,picking,playing,between,finished"`
	Round  int        `json:"round" doc:"From 1, across games. It is 0 before play, and the coming round while picking."`
	Target *dice.Face `json:"target" nullable:"true" doc:"The number to roll for, if it is known."`
	Paused bool       `json:"paused"`
	Held   bool       `json:"held,omitzero" doc:"Whether the host is holding the coming round, to reseat."`
	Tables []Table    `json:"tables"`
}

// Table is one table as it stands.
type Table struct {
	Table   int          `json:"table"`
	Version int          `json:"version" doc:"Grows with each change at this table."`
	Seats   record.Seats `json:"seats" doc:"Clockwise from the first roller. Provisional while picking, and until the first rolls have settled an open order. A seat that is handed over from the next round still has the leaver."`
	Points  [2]int       `json:"points"`
	Turn    *record.ID   `json:"turn" nullable:"true" doc:"Who holds the dice, if that is known."`
	Owed    []record.ID  `json:"owed,omitempty" doc:"With everyone_rolls, who still gets a turn at a table that is stopping, in order."`
	Done    bool         `json:"done"`
}

// stateOf copies the state, with one table alone if only is not 0.
func stateOf(g *game.State, only int) State {
	s := State{Phase: g.Phase(), Paused: g.Paused(), Held: g.Held}
	var target dice.Face
	if p := g.Picking; p != nil {
		s.Round, target = p.Round, p.Target
		for _, t := range chosen(p.Tables, only) {
			s.Tables = append(s.Tables, Table{Table: t.Number, Version: t.Version, Seats: t.Seats})
		}
	} else if seating := g.Seating(); seating != nil {
		r := seating
		if g.Dice == rules.Cards {
			r = g.Rounds[len(g.Rounds)-1]
		}
		s.Round, target = r.Number, r.Target
		for _, t := range chosen(seating.Tables, only) {
			table := Table{Table: t.Number, Version: t.Version, Seats: t.Credited(), Points: t.Points, Done: t.Done() || seating.Done() || g.Ended}
			if g.Dice.ByRoll() && !table.Done && t.TurnKnown() {
				table.Turn, table.Owed = new(t.Holder()), g.Owed(t)
			}
			s.Tables = append(s.Tables, table)
		}
	}
	if target != 0 {
		s.Target = &target
	}
	return s
}

func chosen[T any](tables []T, only int) []T {
	switch {
	case only == 0:
		return tables
	case only > len(tables):
		return nil
	}
	return tables[only-1 : only]
}
