package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func (s *State) applyCredit(f record.Credit, now stamp) error {
	r, t, err := s.tableIn(f.Round, f.Table)
	if err != nil {
		return err
	}
	if f.Seat < 0 || f.Seat >= len(t.Seats) {
		return refusal.Malformed.Say("Seats count from 0 to 3, not %d.", f.Seat)
	}
	p, err := s.declared(f.Player)
	if err != nil {
		return err
	}
	if !p.Played {
		return refusal.NotSeated.Say("%s did not play in this event.", s.name(f.Player))
	}
	if err := s.checkPlaysOnce(r, t, f); err != nil {
		return err
	}
	t.credited[f.Seat], t.Version = f.Player, now.seq
	if t.Done() {
		t.Finishers[f.Seat] = f.Player
	}
	t.admit(f.Player)
	return nil
}

// checkPlaysOnce refuses a credit that would give someone a second result in one round.
func (s *State) checkPlaysOnce(r *Round, t *Table, f record.Credit) error {
	if at := r.PlayedAt(f.Player); at != nil && t.Lineup()[f.Seat] != f.Player {
		return refusal.AlreadySeated.Say("%s already has this round, at %s.", s.name(f.Player), s.AtTable(at.Number))
	}
	return nil
}

// PlayedAt returns the table whose lineup has someone, or nil.
func (r *Round) PlayedAt(id record.ID) *Table {
	if t := r.tableOf[id]; t != nil && t.Lineup().Of(id) >= 0 {
		return t
	}
	if i := slices.IndexFunc(r.Tables, func(t *Table) bool { return t.Lineup().Of(id) >= 0 }); i >= 0 {
		return r.Tables[i]
	}
	return nil
}

// creditAt returns the entry that keeps a seat's round with whoever has it now.
func (r *Round) creditAt(t *Table, seat int) record.Credit {
	return record.Credit{Round: r.Number, Table: t.Number, Seat: seat, Player: t.Lineup()[seat]}
}

// LeavingFrom returns the table at which someone keeps the current round, after
// handing their seat over from the next. For anyone else it is nil.
func (s *State) LeavingFrom(id record.ID) *Table {
	r := s.Current()
	if r == nil || id == "" || len(r.Substitutions) == 0 || s.Seated(id) {
		return nil
	}
	t, _ := r.placeOf(id)
	return t
}

// creditedFrom adds a credit to the facts of a hand-over, to say who gets the current round.
func (s *State) creditedFrom(from From, facts []record.Fact) ([]record.Fact, error) {
	replace, ok := facts[len(facts)-1].(record.Replace)
	if !ok {
		return facts, nil // round 1 has not opened, or the event pauses instead
	}
	r := s.seating
	t := r.TableOf(replace.Player)
	credit := r.creditAt(t, t.Seats.Of(replace.Player))
	if from == NextRoundOn {
		return slices.Insert(facts, len(facts)-1, record.Fact(credit)), nil
	}
	credit.Player = replace.With
	if t.Done() || t.credited[credit.Seat] != "" {
		facts = append(facts, credit)
	}
	return facts, s.checkPlaysOnce(r, t, credit)
}

// A Handover is a seat that changed hands in a round.
type Handover struct {
	Holders []record.ID // in order
	Has     record.ID   // whose round it is now
	// Instead has a credit for each of the others who could be given the round.
	Instead []record.Credit
}

// Handovers lists the seats whose round may have gone to the wrong person.
func (r *Round) Handovers() []Handover {
	var seats [][]record.ID
	for _, sub := range r.Substitutions {
		if i := slices.IndexFunc(seats, func(holders []record.ID) bool { return holders[len(holders)-1] == sub.Player }); i >= 0 {
			seats[i] = append(seats[i], sub.With)
		} else {
			seats = append(seats, []record.ID{sub.Player, sub.With})
		}
	}
	var all []Handover
	for _, holders := range seats {
		t := r.TableOf(holders[len(holders)-1])
		if t == nil {
			continue
		}
		seat := t.Seats.Of(holders[len(holders)-1])
		h := Handover{Holders: holders, Has: t.Lineup()[seat]}
		for i, id := range holders {
			if r.PlayedAt(id) == nil && slices.Index(holders, id) == i {
				h.Instead = append(h.Instead, record.Credit{Round: r.Number, Table: t.Number, Seat: seat, Player: id})
			}
		}
		if len(h.Instead) > 0 {
			all = append(all, h)
		}
	}
	return all
}
