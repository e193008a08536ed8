package game

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func (s *State) applyBear(f record.Bear, now stamp) error {
	if s.Rules.Bear == rules.NoMark {
		return refusal.NoBear.Say("This event is played without the Bear.")
	}
	r, err := s.current()
	if err != nil {
		return err
	}
	if _, err := s.seatOf(f.Player); err != nil {
		return err
	}
	if s.isGhost(f.Player) {
		return refusal.NoBear.Say("A ghost cannot hold the Bear.")
	}
	r.handovers = append(r.handovers, Marked{s.Rules.Bear, f.Player, now.seq})
	s.giveBear(f.Player)
	return nil
}

// findBear looks back for the latest holder who is still seated.
func (s *State) findBear() {
	if s.Rules.Bear == rules.NoMark {
		return
	}
	var latest Marked
	consider := func(marks []Marked) {
		for _, m := range marks {
			if m.Mark == s.Rules.Bear && m.Seq >= latest.Seq && s.Seated(m.Player) {
				latest = m
			}
		}
	}
	for _, r := range slices.Backward(s.Rounds) {
		consider(r.handovers)
		for _, t := range r.Tables {
			consider(t.Marks)
		}
		if latest.Player != "" {
			break
		}
	}
	s.giveBear(latest.Player)
}

func (s *State) giveBear(id record.ID) {
	if id != s.Bear {
		s.changes.touch(s.seating.TableOf(s.Bear))
		s.changes.touch(s.seating.TableOf(id))
		s.Bear = id
	}
}
