package report

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// A Turn is whom a table is waiting for.
type Turn struct {
	Table          int
	Player         record.ID // empty while more than one may roll next
	Partner        record.ID // empty if that is a ghost
	PartnerMayRoll bool
	Deadline       time.Time     // zero if the clock is not running
	Late           time.Duration // how long ago that was, if it has passed
}

// Turns has one for each table that is waiting for a roll: the longest overdue first, and then the soonest due.
func (f *Forum) Turns() (turns []Turn) {
	if f.game.Phase() != game.Playing || !f.game.Dice.ByRoll() {
		return nil
	}
	for _, t := range f.game.Current().Tables {
		if !t.Done() && !f.game.NeedsHighDie(t) {
			turns = append(turns, f.turnAt(t))
		}
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Or(cmp.Compare(b.Late, a.Late), a.Deadline.Compare(b.Deadline)) })
	return turns
}

// turnAt goes by the time itself, since with typed dice the engine never marks a turn as missed.
func (f *Forum) turnAt(t *game.Table) Turn {
	clock := f.game.TurnClock(t)
	turn := Turn{Table: t.Number, Deadline: clock.Deadline}
	if !clock.Deadline.IsZero() {
		turn.Late = max(f.now.Sub(clock.Deadline), 0)
	}
	if !t.TurnKnown() {
		return turn
	}
	turn.Player = t.Holder()
	if partner := t.Seats.PartnerOf(turn.Player); !f.isGhost(partner) {
		turn.Partner, turn.PartnerMayRoll = partner, clock.Deputy != "" || turn.Late > 0
	}
	return turn
}
