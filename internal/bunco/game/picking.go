package game

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Picking is the choice of partners before a round.
type Picking struct {
	Round      int
	Target     dice.Face // 0 if it is still to be drawn
	Tables     []*PickingTable
	Unfinished int // tables that are not settled

	first   []record.Seats // round 1's tables, which follow from nothing earlier
	picks   []record.Pick
	since   gameTime
	tableOf map[record.ID]*PickingTable
}

// A PickingTable is four who will play together. Until it is settled, its seats
// show the teams that would be assigned.
type PickingTable struct {
	Number   int
	Version  int
	Seats    record.Seats
	Settled  bool
	PickedBy record.ID // empty if nobody here could pick
}

// TableOf returns where someone will play, or nil.
func (p *Picking) TableOf(id record.ID) *PickingTable { return p.tableOf[id] }

func (p *Picking) substitute(f record.Replace) {
	for i := range p.picks {
		for _, id := range []*record.ID{&p.picks[i].Player, &p.picks[i].Partner} {
			if *id == f.Player {
				*id = f.With
			}
		}
	}
}

func (s *State) applyPicking(f record.Picking, now stamp) error {
	if err := s.checkComing(f.Round); err != nil {
		return err
	}
	if s.Rules.Partners != rules.Chosen {
		return errAssigned()
	}
	if f.Target != 0 {
		if err := s.checkTarget(f.Round, f.Target); err != nil {
			return err
		}
	}
	if f.Round == 1 {
		if err := s.checkSeats(f.Tables); err != nil {
			return err
		}
	}
	if s.Picking == nil {
		s.Picking, s.Held = &Picking{Round: f.Round, since: now.game}, false
	}
	s.Picking.Target, s.Picking.first = max(f.Target, s.FixedTarget()), f.Tables
	s.refreshPicking(now)
	return nil
}

// refreshPicking follows a change in who goes where, such as a corrected
// winner. Picks that still make sense stand.
func (s *State) refreshPicking(now stamp) {
	p := s.Picking
	if p == nil {
		return
	}
	s.changes.Room = true
	tables := p.first
	if r := s.Current(); r != nil {
		if !r.Done() {
			s.Picking = nil
			return
		}
		tables = s.Assigned()
	}
	before, picks := p.Tables, p.picks
	p.Tables, p.picks, p.Unfinished, p.tableOf = nil, nil, 0, map[record.ID]*PickingTable{}
	for i, seats := range tables {
		t := &PickingTable{Number: i + 1, Version: now.seq, Seats: seats}
		t.Settled = s.PairsStay(p.Round, t.Number) ||
			!slices.ContainsFunc(seats[:], func(id record.ID) bool { return !s.byID[id].Ghost && !s.byID[id].Computer })
		if !t.Settled {
			p.Unfinished++
		}
		for _, id := range seats {
			p.tableOf[id] = t
		}
		p.Tables = append(p.Tables, t)
	}
	for _, pick := range picks {
		if s.checkPick(pick) == nil {
			p.settle(pick, now)
		}
	}
	for i, t := range p.Tables[:min(len(p.Tables), len(before))] {
		if t.Seats == before[i].Seats && t.Settled == before[i].Settled {
			t.Version = before[i].Version
		}
	}
}

func (s *State) applyPick(f record.Pick, now stamp) error {
	if err := s.checkPick(f); err != nil {
		return err
	}
	s.changes.Tables = append(s.changes.Tables, s.Picking.settle(f, now).Number)
	return nil
}

func (p *Picking) settle(f record.Pick, now stamp) *PickingTable {
	t := p.tableOf[f.Player]
	t.Seats, t.Settled, t.PickedBy, t.Version = withPartners(t.Seats, f.Player, f.Partner), true, f.Player, now.seq
	p.picks = append(p.picks, f)
	p.Unfinished--
	return t
}

// PairsStay reports whether a table's teams in a round are the pairs that came to it, so that nobody picks.
func (s *State) PairsStay(round, table int) bool { return round > 1 && s.Rules.KeepsPartners(table) }

func (s *State) checkPairsSplit(round, table int) error {
	if s.PairsStay(round, table) {
		return refusal.Picked.Say("Pairs stay together at %s, so there is no pick there.", s.AtTable(table))
	}
	return nil
}

func errAssigned() error { return refusal.NotPicking.Say("Partners are assigned in this event.") }

func errNotPicking() error { return refusal.NotPicking.Say("Partners are not being picked now.") }

func (s *State) checkPick(f record.Pick) error {
	if s.Picking == nil {
		return errNotPicking()
	}
	t := s.Picking.tableOf[f.Player]
	switch {
	case t == nil:
		return refusal.NotSeated.Say("%s has no seat.", s.name(f.Player))
	case s.PairsStay(s.Picking.Round, t.Number):
		return s.checkPairsSplit(s.Picking.Round, t.Number)
	case t.Settled:
		return refusal.Picked.Say("The teams at this table are settled. %s plays with %s.", s.name(f.Player), s.name(t.Seats.PartnerOf(f.Player)))
	}
	return cmp.Or(s.checkPartner(f, t.Seats), s.checkOthers(f, t.Seats))
}

// MayPick reports whether the partner rule lets one of four people pick another.
func (s *State) MayPick(seats record.Seats, picker, partner record.ID) bool {
	pick := record.Pick{Player: picker, Partner: partner}
	return s.checkPartner(pick, seats) == nil && s.checkOthers(pick, seats) == nil
}

// checkOthers refuses a pick that leaves last round's partners together. That can
// happen where someone stays put, since the four are then not always two pairs.
func (s *State) checkOthers(f record.Pick, seats record.Seats) error {
	others := slices.DeleteFunc(seats[:], func(id record.ID) bool { return id == f.Player || id == f.Partner })
	if len(others) == 2 && s.LastPartner(others[0]) == others[1] {
		return s.errSamePartner(others[0], others[1])
	}
	return nil
}

func (s *State) checkPartner(f record.Pick, seats record.Seats) error {
	switch {
	case f.Partner == f.Player || seats.Of(f.Partner) < 0:
		return refusal.WrongSeats.Say("Pick one of the other three at your table.")
	case s.LastPartner(f.Player) == f.Partner:
		return s.errSamePartner(f.Player, f.Partner)
	}
	return nil
}

// LastPartner returns whom someone may not pick: who has the seat opposite theirs
// in the round before the one that is coming or being played.
func (s *State) LastPartner(id record.ID) record.ID {
	coming := s.Picking != nil || s.Phase() == Between
	switch {
	case coming && s.Seated(id):
		return s.seatedPartner(id)
	case coming || s.seating == nil || s.seating.Number == 1:
		return ""
	}
	t, own := s.seating.placeOf(id)
	if t == nil {
		return ""
	}
	starter := t.starters[own]
	if before := s.Rounds[s.seating.Number-2].TableOf(starter); before != nil {
		if seat := t.starters.Of(before.Seats.PartnerOf(starter)); seat >= 0 {
			return t.Lineup()[seat]
		}
	}
	return ""
}

// PickBy returns when tables that have not picked will be assigned.
func (s *State) PickBy() (time.Time, bool) {
	if s.Picking == nil || s.Dice != rules.Rolled || s.Rules.TurnTime == 0 || s.Held {
		return time.Time{}, false
	}
	return s.clock.after(s.Picking.since, s.Rules.TurnTime.Std())
}

// Pick chooses a partner for the coming round.
type Pick struct {
	Partner record.ID `json:"partner"`
	Player  record.ID `json:"player,omitzero" doc:"Who picks, when the host or a table's pad says it for them."`
	Seen
}

func (a Pick) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	pick := record.Pick{Player: cmp.Or(a.Player, by.Player), Partner: a.Partner}
	if pick.Player == "" || by == (Actor{}) {
		return nil, refusal.NotYours.Say("Only a seated player can pick a partner.")
	}
	if s.Picking == nil {
		return nil, errNotPicking()
	}
	t := s.Picking.tableOf[pick.Player]
	if t == nil || !by.Host && by.Table != t.Number && by.Player != pick.Player {
		return nil, refusal.NotYours.Say("You have no pick at that table.")
	}
	if err := s.checkPick(pick); err != nil {
		return nil, err
	}
	return []record.Fact{pick}, a.check(t.Version)
}
