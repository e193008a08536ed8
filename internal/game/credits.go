package game

import (
	"slices"

	"bunco/internal/record"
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

// credit returns the entry that fixes whose round it is at a seat as it now stands.
func (r *Round) credit(t *Table, seat int) record.Credit {
	return record.Credit{Round: r.Number, Table: t.Number, Seat: seat, Player: t.Lineup()[seat]}
}

// creditedFrom adds to the facts of a hand-over whose the current round is.
func (s *State) creditedFrom(from From, facts []record.Fact) ([]record.Fact, error) {
	replace, seats := facts[len(facts)-1].(record.Replace)
	if !seats {
		return facts, nil // round 1 has not opened, or the event pauses instead
	}
	r := s.seating
	t := r.TableOf(replace.Player)
	credit := r.credit(t, t.Seats.Of(replace.Player))
	if from == NextRoundOn {
		return slices.Insert(facts, len(facts)-1, record.Fact(credit)), nil
	}
	credit.Player = replace.With
	if t.Done() || t.credited[credit.Seat] != "" {
		facts = append(facts, credit)
	}
	return facts, s.checkPlaysOnce(r, t, credit)
}

// A Recredit is a seat that changed hands in a round, and the credit that
// would give that round to the other of the two.
type Recredit struct {
	record.Replace
	Has     record.ID // whose round it is now
	Instead record.Credit
}

// Recredits lists the ways to put right who got a round at a hand-over.
func (r *Round) Recredits() []Recredit {
	var all []Recredit
	for _, sub := range r.Substitutions {
		has, other := sub.Player, sub.With
		if r.PlayedAt(has) == nil {
			has, other = other, has
		}
		t := r.PlayedAt(has)
		if t == nil || r.PlayedAt(other) != nil {
			continue
		}
		instead := record.Credit{Round: r.Number, Table: t.Number, Seat: t.Lineup().Of(has), Player: other}
		if !slices.ContainsFunc(all, func(c Recredit) bool { return c.Instead == instead }) {
			all = append(all, Recredit{sub, has, instead})
		}
	}
	return all
}
