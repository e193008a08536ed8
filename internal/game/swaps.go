package game

import (
	"slices"

	"bunco/internal/record"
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
	case one == nil || other == nil:
		return []record.Fact{a.Swap}, s.hostInPlay(by) // Apply says who has no seat
	case a.Players[0] == a.Players[1]:
		return nil, errSwapsOne()
	case by.Host:
		// The host chooses from the whole room, so has seen no one table's version.
		err = a.checkSince(max(one.Version, other.Version), s.Length)
	default:
		err = s.mayScore(by, a.Round, one.Number, a.Seen)
	}
	facts = append(facts, a.Swap)
	if a.MovePoints && one == other && !one.Done() {
		if sheet := s.withPointsMoved(r, one, a.Players); sheet.Points != one.Points {
			facts = append(facts, sheet)
		}
	}
	return facts, err
}

// find returns the two players' tables, and the credits that let a swap name a replaced finisher.
func (a Swap) find(r *Round) (one, other *Table, credits []record.Fact) {
	var tables [2]*Table
	for i, id := range a.Players {
		tables[i], _ = r.placeOf(id)
		if t := r.PlayedAt(id); a.AsPlayed && t != nil && t.Credited().Of(id) != t.Lineup().Of(id) {
			tables[i], credits = t, append(credits, r.credit(t, t.Lineup().Of(id)))
		}
	}
	return tables[0], tables[1], credits
}

// withPointsMoved returns a table's sheet for after two there have changed teams.
func (s *State) withPointsMoved(r *Round, t *Table, players [2]record.ID) record.Sheet {
	sheet := r.Sheet(t)
	teamOf := func(id record.ID) record.Team { return record.TeamOf(t.Lineup().Of(id)) }
	if teamOf(players[0]) == teamOf(players[1]) {
		return sheet
	}
	for _, id := range players {
		team := teamOf(id)
		points := min(s.MarkPoints(t, id), t.Points[team])
		sheet.Points[team] -= points
		sheet.Points[team.Other()] += points
	}
	for team, points := range sheet.Points {
		sheet.Points[team] = min(points, MaxCount)
	}
	return sheet
}

// MarkPoints returns what someone's marks at a table were worth.
func (s *State) MarkPoints(t *Table, id record.ID) int {
	points := 0
	for _, m := range t.Marks {
		if m.Player == id {
			points += s.Rules.MarkPoints(m.Mark)
		}
	}
	return points
}

// placeOf returns the seat that a swap means by a name. A seat that is handed
// over from the next round still goes by the leaver's.
func (r *Round) placeOf(id record.ID) (*Table, int) {
	if t := r.tableOf[id]; t != nil && t.Credited().Of(id) >= 0 {
		return t, t.Credited().Of(id)
	}
	for _, t := range r.Tables {
		if seat := t.Credited().Of(id); seat >= 0 {
			return t, seat
		}
	}
	return nil, 0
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
			return refusal.NotSeated.Say("%s has no seat in round %d.", s.name(id), r.Number)
		}
	}
	one, i := r.placeOf(a)
	other, j := r.placeOf(b)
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
