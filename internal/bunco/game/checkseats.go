package game

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// checkSeating refuses a round whose seats break the rules.
func (s *State) checkSeating(f record.Round) error {
	if s.Dice == rules.Cards && f.Round > 1 {
		if len(f.Tables) > 0 {
			return errCardsMove()
		}
		return nil
	}
	if err := s.checkSeats(f.Tables); err != nil || f.Reseated {
		return err
	}
	return s.checkAgainstRules(f)
}

// checkAgainstRules refuses seats that only a reseated round may have.
func (s *State) checkAgainstRules(f record.Round) error {
	switch {
	case f.Round > 1:
		return s.checkMovement(f.Tables)
	case s.Rules.Seating == rules.Signup:
		return s.checkSignupOrder(f.Tables)
	}
	return nil
}

func (s *State) checkSeats(tables []record.Seats) error {
	if len(tables) < 1 || len(tables) > MaxTables {
		return refusal.Malformed.Say("A round needs 1 to %d tables of four.", MaxTables)
	}
	seated := make(map[record.ID]bool, 4*len(tables))
	for _, seats := range tables {
		for _, id := range seats {
			if _, err := s.declared(id); err != nil {
				return err
			}
			if seated[id] {
				return s.errTwoSeats(id)
			}
			seated[id] = true
		}
	}
	return nil
}

func (s *State) checkSignupOrder(tables []record.Seats) error {
	var latest *Player // the last to sign up, of those at the tables above
	for _, seats := range tables {
		above := latest
		for _, id := range seats {
			p := s.byID[id]
			if p.Ghost {
				continue
			}
			if above != nil && p.order < above.order {
				return refusal.WrongSeats.Say("%s signed up before %s, so cannot start at a lower table.", s.name(id), s.name(above.ID))
			}
			if latest == nil || p.order > latest.order {
				latest = p
			}
		}
	}
	return nil
}

func (s *State) checkMovement(tables []record.Seats) error {
	meetings := make([]record.Seats, len(s.seating.Tables))
	for i := range meetings {
		meetings[i], _ = s.meeting(i + 1)
	}
	if len(tables) != len(meetings) {
		return refusal.WrongSeats.Say("There were %s, and that changes only when the host reseats.", rules.Count(len(meetings), "table"))
	}
	for i, m := range meetings {
		for _, id := range m {
			if tables[i].Of(id) < 0 {
				return refusal.WrongSeats.Say("%s belongs at table %d.", s.name(id), i+1)
			}
		}
	}
	for i, m := range meetings {
		switch together, must := tables[i].PartnerOf(m[0]) == m[2], s.Rules.KeepsPartners(i+1); {
		case together && !must:
			return s.errSamePartner(m[0], m[2])
		case must && !together:
			return refusal.WrongSeats.Say("Pairs stay together at table %d, so %s plays with %s.", i+1, s.name(m[0]), s.name(m[2]))
		}
	}
	return nil
}

func (s *State) errSamePartner(a, b record.ID) error {
	return refusal.SamePartner.Say("%s and %s were partners last round, so must change.", s.name(a), s.name(b))
}

func (s *State) errTwoSeats(id record.ID) error {
	return refusal.WrongSeats.Say("%s has two seats.", s.name(id))
}

func errCardsMove() error {
	return refusal.WrongSeats.Say("With cards people move themselves, so only round 1 has tables.")
}
