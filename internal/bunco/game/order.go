package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// An OrderBy is what decides who starts at a table, and which way the dice go.
type OrderBy int

// Only typed dice have the last two.
const (
	ByDieOff OrderBy = iota
	ByHost
	// ByFirstRoll lets any of the four start, and either opponent go second. Those two
	// rolls turn the table's seats, so team 0 is always the first roller's.
	ByFirstRoll
)

// OrderKnown reports whether a table's seats are the order of its turns. Under
// [ByFirstRoll] they are not until two people have rolled: see [Table.Rollers].
func (s *State) OrderKnown(t *Table) bool {
	return t.OrderBy != ByFirstRoll || t.Turns > 0 && t.TurnKnown()
}

// TurnKnown reports whether only one seat may roll next. If not, Turn and Holder mean nothing.
func (t *Table) TurnKnown() bool {
	return t.OrderBy != ByFirstRoll || t.midTurn || t.Turns > 1
}

// Rollers lists who may roll next: the holder, or all four before a first roll that
// will say who starts, or the starter's two opponents after that first turn.
func (t *Table) Rollers() []record.ID {
	switch {
	case t.TurnKnown():
		return []record.ID{t.Holder()}
	case t.Turns == 0:
		return slices.Clone(t.Seats[:])
	}
	return []record.ID{t.Seats[1], t.Seats[3]}
}

func (t *Table) mayRollNext(id record.ID) bool {
	if t.TurnKnown() {
		return id == t.Holder()
	}
	return slices.Contains(t.Rollers(), id)
}

// giveDiceTo moves one of the Rollers into the seat whose turn it is.
func (t *Table) giveDiceTo(id record.ID) {
	switch seat := t.Seats.Of(id); {
	case t.Turns == 0:
		t.arrange(startingAt(t.Seats, seat))
	case seat != t.Turn:
		t.arrange(record.Seats{t.Seats[0], t.Seats[3], t.Seats[2], t.Seats[1]})
	}
}

// arrange puts a table's four in another order. A substitute's seat stays the one that they took over.
func (t *Table) arrange(seats record.Seats) {
	var starters record.Seats
	for i, id := range seats {
		starters[i] = t.starters[t.Seats.Of(id)]
	}
	t.Seats, t.starters = seats, starters
}

func (t *Table) setOrderBy(by OrderBy) {
	if t.OrderBy = by; by != ByDieOff {
		t.DieOff = nil
	}
}

// MayOrder reports whether the order at a table of the current round can still be set.
func (s *State) MayOrder(t *Table) bool {
	return s.Dice == rules.Typed && !s.Ended && t.Untouched()
}

func (s *State) applyOrder(f record.Order, now stamp) error {
	if s.Picking != nil {
		return refusal.NotStarted.Say("The order can be set once round %d has started.", s.Picking.Round)
	}
	r, t, err := s.currentTable(f.Table)
	switch {
	case err != nil:
		return err
	case !s.MayOrder(t):
		return s.errOrderStands(t)
	case f.Seats == record.Seats{}:
		t.setOrderBy(ByFirstRoll)
	case !sameTeams(t.Seats, f.Seats):
		return refusal.WrongSeats.Say("%s play %s, and the teams take turns.", s.TeamName(t.Seats, 0), s.TeamName(t.Seats, 1))
	default:
		t.setOrderBy(ByHost)
		t.arrange(f.Seats)
		// An undo plays the round again from its opening.
		r.opening.Tables = slices.Clone(r.opening.Tables)
		r.opening.Tables[t.Number-1] = t.starters
	}
	t.Version = now.seq
	s.startClock(t, now)
	return nil
}

func (s *State) errOrderStands(t *Table) error {
	return refusal.Picked.Say("Play has begun at %s, so its order stands.", s.AtTable(t.Number))
}

func sameTeams(a, b record.Seats) bool {
	return !slices.ContainsFunc(a[:], func(id record.ID) bool { return b.Of(id) < 0 || b.PartnerOf(id) != a.PartnerOf(id) })
}

func (s *State) applyFirstRoll(f record.FirstRoll, now stamp) error {
	if s.Finished() {
		return errOver()
	}
	s.FirstRoll = f.On
	for _, t := range s.changed(Changes{Room: true}) {
		if f.On && t.Untouched() && t.OrderBy == ByDieOff {
			t.setOrderBy(ByFirstRoll)
			t.Version = now.seq
		}
	}
	return nil
}

// byFirstRoll is FirstRoll, which the record does not have before it starts.
func (s *State) byFirstRoll(env Env) bool {
	return s.FirstRoll || !s.Started() && s.Dice == rules.Typed && env.FirstRoll
}

// Order is the host setting the order of a table's turns.
type Order struct {
	record.Order
	Seen
}

func (a Order) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	facts, err := s.hostSays(by, a.Order)
	if err == nil && s.Picking == nil {
		_, _, err = s.actAt(by, a.Table, a.Seen)
	}
	return facts, err
}

// FirstRoll is the host saying whether the first roll at each table says who starts.
type FirstRoll struct{ record.FirstRoll }

// Turning it off also draws a starter for each table that was waiting for its first roll.
func (a FirstRoll) decide(s *State, by Actor, env Env) ([]record.Fact, error) {
	facts, err := s.hostSays(by, a.FirstRoll)
	for _, t := range s.changed(Changes{Room: true}) {
		if !a.On && t.Untouched() && t.OrderBy == ByFirstRoll {
			seats, _ := dieOff(env.Seed, len(s.Rounds), t.Number, t.Seats)
			facts = append(facts, record.Order{Table: t.Number, Seats: seats})
		}
	}
	return facts, err
}
