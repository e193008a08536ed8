package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// SetTeams enters the picks and the order of turns at many tables at once, or at none.
type SetTeams struct {
	Round  int           `json:"round"`
	Start  bool          `json:"start,omitzero" doc:"Starts the round, if it is the coming one. Tables with no pick are assigned."`
	Tables []TableChoice `json:"tables,omitempty"`
}

// A TableChoice is what the host says of one table. Whatever is left out stays as it is.
type TableChoice struct {
	Table     int          `json:"table"`
	Partners  [2]record.ID `json:"partners,omitzero" doc:"One of the two teams."`
	Order     [2]record.ID `json:"order,omitzero" doc:"Who starts, and which opponent goes second."`
	FirstRoll bool         `json:"first_roll,omitzero" doc:"In place of an order, the first roll says who starts."`
}

func (SetTeams) Type() record.Type { return "set-teams" }

func (a SetTeams) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	if err := cmp.Or(s.hostInPlay(by), a.checkRound(s)); err != nil {
		return nil, err
	}
	if a.Round > len(s.Rounds) {
		return a.start(s, env)
	}
	return a.putRight(s)
}

func (a SetTeams) checkRound(s *State) error {
	switch {
	case s.Finished():
		return errOver()
	case a.Round == len(s.Rounds) && s.Phase() == Playing:
		return nil
	case a.Round == len(s.Rounds)+1 && a.Start:
		return s.checkComing(a.Round)
	}
	return refusal.Stale.Say("That was for round %d, which is not being played now. Nothing was saved.", a.Round)
}

// start needs no pick entries, since the round's own has the teams.
func (a SetTeams) start(s *State, env Env) ([]record.Fact, error) {
	if s.Dice == rules.Cards {
		return nil, errCardsMove()
	}
	tables := s.Proposed(env)
	if err := a.checkTables(s, tables); err != nil {
		return nil, err
	}
	var orders []record.Fact
	for _, c := range a.Tables {
		seats, err := c.teams(s, a.Round, tables[c.Table-1])
		if err != nil {
			return nil, err
		}
		order, err := c.order(s, seats)
		if err != nil {
			return nil, err
		}
		tables[c.Table-1], orders = seats, append(orders, order...)
	}
	var target dice.Face
	if s.Picking != nil {
		target = s.Picking.Target
	}
	return append([]record.Fact{s.openAsPlanned(tables, target, env)}, orders...), nil
}

// putRight passes over what is so already, so that saving twice does no harm.
func (a SetTeams) putRight(s *State) (facts []record.Fact, err error) {
	r := s.Current()
	tables := make([]record.Seats, len(r.Tables))
	for i, t := range r.Tables {
		tables[i] = t.Lineup()
	}
	if err := a.checkTables(s, tables); err != nil {
		return nil, err
	}
	for _, c := range a.Tables {
		t, before := r.Table(c.Table), len(facts)
		seats, err := c.teams(s, a.Round, t.Lineup())
		if err != nil {
			return nil, err
		}
		order, err := c.order(s, seats)
		if err != nil {
			return nil, err
		}
		repicked := seats != t.Lineup()
		if repicked {
			facts = append(facts, record.Repick{Player: c.Partners[0], Partner: c.Partners[1]})
		}
		if repicked || !c.hasOrderOf(t) {
			facts = append(facts, order...)
		}
		if len(facts) > before && !t.Untouched() {
			return nil, refusal.Picked.Say("Play has begun at %s, so its teams and order stand. Nothing was saved.", s.AtTable(t.Number))
		}
	}
	return facts, nil
}

// checkTables refuses choices that were made for other seats than these.
func (a SetTeams) checkTables(s *State, tables []record.Seats) error {
	named := map[int]bool{}
	for _, c := range a.Tables {
		switch {
		case c.Table < 1 || c.Table > len(tables):
			return refusal.NoSuchTable.Say("There is no table %d.", c.Table)
		case named[c.Table]:
			return refusal.Malformed.Say("Table %d is listed twice.", c.Table)
		}
		named[c.Table] = true
		for _, id := range slices.Concat(c.Partners[:], c.Order[:]) {
			if id != "" && tables[c.Table-1].Of(id) < 0 {
				return refusal.Stale.Say("%.64s is not at %s now. Nothing was saved.", s.name(id), s.AtTable(c.Table))
			}
		}
	}
	return nil
}

// teams returns a table's seats with the chosen partners opposite.
func (c TableChoice) teams(s *State, round int, seats record.Seats) (record.Seats, error) {
	pick := record.Pick{Player: c.Partners[0], Partner: c.Partners[1]}
	switch {
	case pick == record.Pick{}:
		return seats, nil
	case pick.Player == "":
		return seats, refusal.Malformed.Say("A team is two players.")
	case seats.PartnerOf(pick.Player) == pick.Partner:
		return seats, nil
	case !s.picksPartners():
		return seats, errAssigned()
	}
	if err := cmp.Or(s.checkPairsSplit(round, c.Table), s.checkPartner(pick, seats), s.checkOthers(pick, seats)); err != nil {
		return seats, err
	}
	return withPartners(seats, pick.Player, pick.Partner), nil
}

// order returns the entry for the chosen order, if one is chosen.
func (c TableChoice) order(s *State, seats record.Seats) ([]record.Fact, error) {
	first, second := c.Order[0], c.Order[1]
	switch none := first == "" && second == ""; {
	case none && !c.FirstRoll:
		return nil, nil
	case s.Dice != rules.Typed:
		return nil, refusal.WrongDice.Say("The order can be set only in an event with typed dice.")
	case none:
		return []record.Fact{record.Order{Table: c.Table}}, nil
	case first == "" || c.FirstRoll:
		return nil, refusal.Malformed.Say("At %s, name who starts as well as who goes second, or neither.", s.AtTable(c.Table))
	}
	seats = startingAt(seats, seats.Of(first))
	if second != seats[1] && second != seats[3] {
		return nil, refusal.WrongSeats.Say("At %s the teams take turns, so %s goes second, after %s.", s.AtTable(c.Table), s.AnyOf(seats[1], seats[3]), s.name(first))
	}
	return []record.Fact{record.Order{Table: c.Table, Seats: record.Seats{first, second, seats[2], seats.PartnerOf(second)}}}, nil
}

func (c TableChoice) hasOrderOf(t *Table) bool {
	if c.FirstRoll {
		return t.OrderBy == ByFirstRoll
	}
	return t.OrderBy != ByFirstRoll && c.Order == [2]record.ID(t.Seats[:2])
}
