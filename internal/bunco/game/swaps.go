package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Swap says that two players sat in each other's places.
type Swap struct {
	record.Swap
	AsPlayed   bool `json:"as_played,omitzero" doc:"The two are named as they finished the round, though one has since been replaced."`
	MovePoints bool `json:"move_points,omitzero" doc:"At a table that is still playing, each takes the points of their marks to their new team."`
	Seen
}

func (a Swap) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	var facts []record.Fact
	var one, other *Table
	r, err := s.round(a.Round)
	if err == nil {
		one, other, facts = a.find(r)
	}
	switch {
	case !by.Host && (one == nil || one != other):
		return nil, refusal.NotYours.Say("You can only swap two players at your own table, in this round.")
	case err != nil:
		return nil, cmp.Or(s.hostInPlay(by), err)
	case a.Players[0] == a.Players[1]:
		return nil, errSwapsOne()
	case one == nil:
		return nil, s.errNoPlace(a.Players[0], r)
	case other == nil:
		return nil, s.errNoPlace(a.Players[1], r)
	case by.Host:
		// The host chooses from the whole room, so has seen no one table's version.
		err = a.checkSince(max(one.Version, other.Version), s.Version())
	default:
		err = s.mayScore(by, a.Round, one.Number, a.Seen)
	}
	if a.MovePoints && one == other && !one.Done() {
		if sheet := s.withPointsMoved(r.Sheet(one), one.Lineup(), a.Players); sheet.Points != one.Points {
			facts = append(facts, sheet)
		}
	}
	return append(facts, a.Swap), err
}

// find returns the two players' tables, and the credits that let a swap name a replaced finisher.
func (a Swap) find(r *Round) (one, other *Table, credits []record.Fact) {
	var tables [2]*Table
	for i, id := range a.Players {
		t, seat := r.placeOf(id)
		if a.AsPlayed && (t == nil || t.Lineup()[seat] != id) {
			if t = r.PlayedAt(id); t != nil {
				credits = append(credits, r.creditAt(t, t.Lineup().Of(id)))
			}
		}
		tables[i] = t
	}
	return tables[0], tables[1], credits
}

// withPointsMoved returns a sheet for after two at its table have changed places.
func (s *State) withPointsMoved(sheet record.Sheet, seats record.Seats, players [2]record.ID) record.Sheet {
	teamOf := func(id record.ID) record.Team { return record.TeamOf(seats.Of(id)) }
	if teamOf(players[0]) == teamOf(players[1]) || len(sheet.Wipeouts) > 0 { // a wipe-out may have taken the points
		return sheet
	}
	before := sheet.Points
	for _, id := range players {
		worth := 0
		for _, mark := range rules.Marks() {
			for _, roller := range *sheet.Marks(mark) {
				if roller == id {
					worth += s.Rules.MarkPoints(mark, s.Rounds[sheet.Round-1].Target)
				}
			}
		}
		team := teamOf(id)
		sheet.Points[team] -= min(worth, before[team])
		sheet.Points[team.Other()] += min(worth, before[team])
	}
	sheet.Points = [2]int{min(sheet.Points[0], MaxCount), min(sheet.Points[1], MaxCount)}
	return sheet
}

// placeOf returns the seat that a swap means by a name. A seat that is handed
// over from the next round still goes by the leaver's.
func (r *Round) placeOf(id record.ID) (*Table, int) {
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return t.credited.Of(id) >= 0 }); i >= 0 && id != "" {
		return r.Tables[i], r.Tables[i].credited.Of(id)
	}
	if t := r.tableOf[id]; t != nil && t.Credited().Of(id) >= 0 {
		return t, t.Seats.Of(id)
	}
	return nil, 0
}

func (s *State) errNoPlace(id record.ID, r *Round) error {
	if r.TableOf(id) != nil {
		return refusal.NotSeated.Say("%s did not play round %d, and only takes over after it.", s.name(id), r.Number)
	}
	return refusal.NotSeated.Say("%s has no seat in round %d.", s.name(id), r.Number)
}

func (s *State) applySwap(f record.Swap, now stamp) error {
	r, err := s.round(f.Round)
	if err != nil {
		return err
	}
	a, b := f.Players[0], f.Players[1]
	if a == b {
		return errSwapsOne()
	}
	for _, id := range f.Players {
		if t, _ := r.placeOf(id); t == nil {
			return s.errNoPlace(id, r)
		}
	}
	one, i := r.placeOf(a)
	other, j := r.placeOf(b)
	// A credit that moved onto a later arrival's seat would take the round from whoever finished there.
	switch {
	case one.credited[i] != "" && other.Lineup()[j] != b:
		return s.errNoPlace(b, r)
	case other.credited[j] != "" && one.Lineup()[i] != a:
		return s.errNoPlace(a, r)
	case one == other && !one.Done():
		s.moveEarlierPoints(r, one, f.Players)
	}
	for _, pair := range [][2]*record.Seats{{&one.Seats, &other.Seats}, {&one.credited, &other.credited}, {&one.starters, &other.starters}} {
		pair[0][i], pair[1][j] = pair[1][j], pair[0][i]
	}
	r.tableOf[one.Seats[i]], r.tableOf[other.Seats[j]] = one, other
	one.Version, other.Version = now.seq, now.seq
	one.admit(b)
	other.admit(a)
	for _, t := range r.Tables {
		if t.Done() {
			t.swapFinishers(f.Players, now)
		}
	}
	s.refreshPicking(now)
	return nil
}

// moveEarlierPoints keeps a pad's Undo from giving a mark's points back to the roller's old team.
func (s *State) moveEarlierPoints(r *Round, t *Table, players [2]record.ID) {
	for i, sheet := range t.Earlier {
		if !sheet.Final {
			t.Earlier[i] = s.withPointsMoved(sheet, t.Lineup(), players)
		}
	}
	if last := len(t.Earlier) - 1; last >= 0 && t.Earlier[last].Same(r.Sheet(t)) {
		t.Earlier = t.Earlier[:last]
	}
}

func (t *Table) swapFinishers(players [2]record.ID, now stamp) {
	for seat, id := range t.Finishers {
		if i := slices.Index(players[:], id); i >= 0 {
			t.Finishers[seat], t.Version = players[1-i], now.seq
			t.admit(players[1-i])
		}
	}
	t.Finishers = t.withCredits(t.Finishers)
}

func errSwapsOne() error { return refusal.WrongSeats.Say("A swap needs two different players.") }
