package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// Apart from the first, these each make one small change, so that two hosts can plan at once.
func init() {
	register(Spec{Who: host, Doc: "Saves who starts at which table. No tables clears the plan."}, beforePlay(PlanSeats.run))
	register(Spec{Who: host, Doc: "Puts someone at a table of the seating plan, or takes them off it."}, beforePlay(PlanMove.run))
	register(Spec{Who: host, Doc: "Exchanges two people's places in the seating plan."}, beforePlay(PlanSwap.run))
	register(Spec{Who: host, Doc: "Gives a table at random to everyone who has none, or takes that back."}, beforePlay(PlanRest.run))
	register(Spec{Who: host, Doc: "Adds a last table to the seating plan, or takes an empty one away."}, beforePlay(PlanTable.run))
}

// PlanSeats replaces the seating plan's tables.
type PlanSeats struct {
	Tables [][]record.ID `json:"tables" doc:"Up to four ids for each table, from table 1. Anyone absent is passed over. Others fill the gaps, and then ghosts."`
}

// PlanMove puts someone at a table.
type PlanMove struct {
	Player record.ID `json:"player"`
	Table  int       `json:"table" doc:"0 takes them off the plan. Tables are added if it has too few."`
	Party  bool      `json:"party,omitzero" doc:"Those of their party who are beside them come too."`
	SeenTables
}

// PlanSwap exchanges two people's places. One of them may have none.
type PlanSwap struct {
	Player record.ID `json:"player"`
	With   record.ID `json:"with"`
	Party  bool      `json:"party,omitzero" doc:"Those of each one's party who are beside them come too."`
	From   *int      `json:"from,omitzero" doc:"The player's table as the sender saw it, or 0 for none. The action is refused if that is stale."`
}

// PlanRest places everyone who has no table, keeping parties together.
type PlanRest struct {
	Undo bool `json:"undo,omitzero" doc:"Takes them off again, if the tables have not changed since."`
}

// PlanTable makes sure that the plan has a table, or takes it away.
type PlanTable struct {
	Table  int  `json:"table"`
	Remove bool `json:"remove,omitzero" doc:"It must be empty. Later tables move up a number."`
	SeenTables
}

// SeenTables guards a table's number, which changes when an earlier table is taken away.
type SeenTables struct {
	Of int `json:"of,omitzero" doc:"How many tables the sender saw. The action is refused if the plan now has fewer."`
}

func (PlanSeats) Type() record.Type { return "plan-seats" }
func (PlanMove) Type() record.Type  { return "plan-move" }
func (PlanSwap) Type() record.Type  { return "plan-swap" }
func (PlanRest) Type() record.Type  { return "plan-rest" }
func (PlanTable) Type() record.Type { return "plan-table" }

func beforePlay[C Command](run func(C, *Tx) error) func(C, *Tx) error {
	return func(c C, t *Tx) error {
		if t.Game.Started() {
			return refusal.Started.Say("Play has started, so the seating plan can no longer change. To move people now, seat the next round by hand.")
		}
		return run(c, t)
	}
}

func (c PlanSeats) run(t *Tx) error {
	if c.Tables == nil {
		return refusal.Malformed.Say("A seating plan needs its tables. An empty list clears it.")
	}
	chart := seatplan.Chart(c.Tables).Clone()
	for i, table := range chart {
		for chair, id := range table {
			g := t.Guests.Current(id)
			if g == nil {
				return refusal.NoSuchPlayer.Say("Table %d has %.64q, who is not on the guest list.", i+1, string(id))
			}
			table[chair] = g.ID
		}
	}
	if err := chart.Check(t.inSentence); err != nil {
		return err
	}
	t.saveSeats(t.Seats.With(chart))
	return nil
}

func (c PlanMove) run(t *Tx) error {
	group, err := t.moving(c.Player, c.Party)
	if err := cmp.Or(err, c.check(t, c.Table, 0)); err != nil {
		return err
	}
	chart := t.Chart().Grown(c.Table)
	if c.Table == 0 {
		t.saveChart(chart.Without(group...))
		return nil
	}
	// A party too large for any table moves as many as there is room for.
	if free := chart.Free(c.Table); len(group) > seatplan.Chairs && free > 0 {
		group = group[:free]
	}
	chart = chart.Without(group...)
	if err := t.seatTogether(chart, c.Table, group); err != nil {
		return err
	}
	t.saveChart(chart)
	return nil
}

func (c PlanSwap) run(t *Tx) error {
	a, b := t.FirstTable(c.Player), t.FirstTable(c.With)
	one, err := t.moving(c.Player, c.Party && a != b)
	other, errOther := t.moving(c.With, c.Party && a != b)
	if err := cmp.Or(err, errOther); err != nil {
		return err
	}
	chart := t.Chart()
	switch {
	case c.Player == c.With:
		return refusal.Malformed.Say("Please choose two different people.")
	case c.From != nil && *c.From != a:
		return refusal.Stale.Say("%s has been moved since you last saw the plan. Please look again.", t.inSentence(c.Player))
	case a == 0 && b == 0:
		return refusal.Stale.Say("Neither of those two has a table to give the other.")
	case a == b:
		table := chart[a-1]
		i, j := slices.Index(table, c.Player), slices.Index(table, c.With)
		table[i], table[j] = table[j], table[i]
	default:
		one, other = one[:min(len(one), seatplan.Chairs)], other[:min(len(other), seatplan.Chairs)]
		chart = chart.Without(slices.Concat(one, other)...)
		if err := cmp.Or(t.seatTogether(chart, b, one), t.seatTogether(chart, a, other)); err != nil {
			return err
		}
	}
	t.saveChart(chart)
	return nil
}

func (c PlanRest) run(t *Tx) error {
	if c.Undo {
		if len(t.Seats.Drawn) == 0 {
			return refusal.Stale.Say("The plan has changed since the rest were placed, so that cannot be undone now.")
		}
		t.saveChart(t.Chart().Without(t.Seats.Drawn...).Trimmed())
		return nil
	}
	chart, rest := t.Chart(), t.Unplaced()
	if len(rest) == 0 {
		return nil
	}
	for i := range rest {
		j := t.env.IntN(i + 1)
		rest[i], rest[j] = rest[j], rest[i]
	}
	t.saveChart(chart.Grown(seatplan.TablesFor(chart.People()+len(rest))).Filled(rest, t.PartyOf))
	t.edit().Seats.Drawn = rest
	return nil
}

func (c PlanTable) run(t *Tx) error {
	chart := t.Chart()
	switch err := c.check(t, c.Table, 1); {
	case err != nil:
		return err
	case !c.Remove:
		t.saveChart(chart.Grown(c.Table))
	case c.Table > len(chart):
		return refusal.NoSuchTable.Say("The seating plan has no table %d.", c.Table)
	case len(chart[c.Table-1]) > 0:
		return refusal.Stale.Say("Table %d has people at it. Please move them first.", c.Table)
	default:
		t.saveSeats(t.Seats.With(slices.Delete(t.plannedChart(), c.Table-1, c.Table)))
	}
	return nil
}

func (seen SeenTables) check(t *Tx, table, lowest int) error {
	switch {
	case table < lowest || table > seatplan.MaxTables:
		return refusal.Malformed.Say("A seating plan’s tables count from 1 to %d.", seatplan.MaxTables)
	case table > 0 && seen.Of > len(t.Seats.Tables):
		return refusal.Stale.Say("A table has been taken away since you last saw the plan. Please look again.")
	}
	return nil
}

// Beside returns a guest, and then those of their party who have the same table or, like them, none.
func (s *State) Beside(id record.ID) []record.ID {
	group := []record.ID{id}
	for _, g := range s.Guests.Party(s.PartyOf(id)) {
		if g.ID != id && MayPlay(g) && s.FirstTable(g.ID) == s.FirstTable(id) {
			group = append(group, g.ID)
		}
	}
	return group
}

// moving returns who moves when someone is moved.
func (t *Tx) moving(id record.ID, party bool) ([]record.ID, error) {
	switch g, err := t.guest(id); {
	case err != nil:
		return nil, err
	case !MayPlay(&g):
		return nil, refusal.Stale.Say("%s is not down to play, so needs no table.", t.inSentence(id))
	case party:
		return t.Beside(id), nil
	}
	return []record.ID{id}, nil
}

// seatTogether adds some people to a table of the chart. Table 0 is none, and has room for all.
func (t *Tx) seatTogether(chart seatplan.Chart, table int, group []record.ID) error {
	switch {
	case table == 0:
	case chart.Free(table) == 0:
		return refusal.Full.Say("Table %d is full. To change places with someone there, choose their name.", table)
	case chart.Free(table) < len(group):
		return refusal.Full.Say("%s’s party needs %d chairs, and table %d would have only %d. Make more room, or choose one of them and move that person alone.",
			t.inSentence(group[0]), len(group), table, chart.Free(table))
	default:
		chart[table-1] = append(chart[table-1], group...)
	}
	return nil
}

func (s *State) inSentence(id record.ID) string { return names.InSentence(s.Label(id)) }
