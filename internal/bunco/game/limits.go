package game

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// These keep actions from growing an event without end. Apply does not check
// them, so that changing one never makes an old record illegal.
const (
	maxMarks  = 500 // of each kind, on one sheet
	maxGhosts = 10_000
	// maxRolledOff is the most people in all of an event's roll-offs together.
	maxRolledOff = 100_000
)

// RoomForMarks refuses a number of marks of one kind that is too many for a sheet.
func RoomForMarks(n int) error {
	if n > maxMarks {
		return refusal.Malformed.Say("A table can have at most %d of any mark.", maxMarks)
	}
	return nil
}

func checkMarkCounts(sheet record.Sheet) error {
	for _, mark := range rules.Marks() {
		if err := RoomForMarks(len(*sheet.Marks(mark))); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) roomForGhosts(more int) error {
	ghosts := more
	for _, p := range s.Players {
		if p.Ghost {
			ghosts++
		}
	}
	if more > 0 && ghosts > maxGhosts {
		return refusal.Full.Say("An event can have at most %d ghosts.", maxGhosts)
	}
	return nil
}

func (s *State) roomForRolloff(f record.Rolloff) error {
	people := len(f.Order) - len(s.rolloffs[tieOf(f.For, f.Order)])
	for _, order := range s.rolloffs {
		people += len(order)
	}
	if people > maxRolledOff {
		return refusal.Full.Say("An event’s roll-offs can name at most %d people in all.", maxRolledOff)
	}
	return nil
}
