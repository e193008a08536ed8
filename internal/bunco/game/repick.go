package game

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// Repick puts a wrong pick right. It is the host's to do, or the table's pad's.
type Repick struct {
	record.Repick
	Seen
}

func (a Repick) decide(s *State, by Actor, _ Env) ([]record.Fact, error) {
	table := s.TableNumberOf(a.Player)
	if s.Picking == nil && s.seating != nil {
		if t, _ := s.seating.placeOf(a.Player); t != nil {
			table = t.Number
		}
	}
	if !by.Host && (table == 0 || by.Table != table) {
		return nil, refusal.NotYours.Say("Only the host can change a pick.")
	}
	facts := []record.Fact{a.Repick}
	switch {
	case table == 0:
		return facts, s.hostInPlay(by)
	case s.Picking != nil:
		return facts, a.check(s.Picking.Tables[table-1].Version)
	}
	// Apply does not call checkOthers here, since earlier releases allowed such a pick at a table seated by hand.
	t := s.seating.Table(table)
	return facts, cmp.Or(a.check(t.Version), s.checkPairsSplit(s.seating.Number, table), s.checkOthers(record.Pick(a.Repick), t.Lineup()))
}

// MayRepick reports whether the teams at a table of the current round can still be changed.
func (s *State) MayRepick(t *Table) bool {
	return s.picksPartners() && !s.Ended && t.Untouched() && !s.PairsStay(len(s.Rounds), t.Number)
}

func (s *State) applyRepick(f record.Repick, now stamp) error {
	if s.Rules.Partners != rules.Chosen {
		return errAssigned()
	}
	if s.Picking != nil {
		return s.repickBeforeRound(record.Pick(f), now)
	}
	r, err := s.current()
	if err != nil {
		return err
	}
	t, _ := r.placeOf(f.Player)
	if t == nil {
		return s.errNoPlace(f.Player, r)
	}
	if err := s.checkPairsSplit(r.Number, t.Number); err != nil {
		return err
	}
	seats := t.Lineup()
	if !s.MayRepick(t) {
		return refusal.Picked.Say("Play has begun at %s, so its teams stand.", s.AtTable(t.Number))
	}
	if err := s.checkPartner(record.Pick(f), seats); err != nil {
		return err
	}
	// Whoever starts keeps seat 0, and their new partner moves opposite.
	opposite := withPartners(seats, f.Player, f.Partner).PartnerOf(seats[0])
	r.moveOpposite(t, seats.Of(opposite))
	t.Version = now.seq
	return nil
}

func (s *State) repickBeforeRound(f record.Pick, now stamp) error {
	p := s.Picking
	t := p.tableOf[f.Player]
	if t == nil {
		return refusal.NotSeated.Say("%s has no seat.", s.name(f.Player))
	}
	if err := cmp.Or(s.checkPairsSplit(p.Round, t.Number), s.checkPartner(f, t.Seats), s.checkOthers(f, t.Seats)); err != nil {
		return err
	}
	if t.Settled {
		p.Unfinished++
	}
	p.picks = slices.DeleteFunc(p.picks, func(earlier record.Pick) bool { return p.tableOf[earlier.Player] == t })
	p.settle(f, now)
	return nil
}

// moveOpposite exchanges a seat with seat 2. It changes the round's copy of its
// opening too, since an undo plays the round again from that.
func (r *Round) moveOpposite(t *Table, seat int) {
	r.opening.Tables, t.DieOff = slices.Clone(r.opening.Tables), slices.Clone(t.DieOff)
	for _, seats := range []*record.Seats{&t.Seats, &t.starters, &t.credited, &r.opening.Tables[t.Number-1]} {
		seats[2], seats[seat] = seats[seat], seats[2]
	}
	for i := range t.DieOff {
		t.DieOff[i][2], t.DieOff[i][seat] = t.DieOff[i][seat], t.DieOff[i][2]
	}
	if t.Number <= len(r.opening.DieOffs) {
		r.opening.DieOffs = slices.Clone(r.opening.DieOffs)
		r.opening.DieOffs[t.Number-1] = t.DieOff
	}
}
