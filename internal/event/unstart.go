package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Takes back the start of play and empties the record, while nothing is rolled or scored."}, Unstart.run)
}

// Unstart goes back to before play.
type Unstart struct{}

func (Unstart) Type() record.Type { return "unstart" }

// CheckUnstart refuses once going back would lose something.
func (s *State) CheckUnstart() error {
	handedIn := func(g *guests.Guest) bool { return len(g.HandedIn) > 0 }
	switch {
	case !s.Game.Started():
		return refusal.NotStarted.Say("Play has not started yet.")
	case !s.Game.Untouched() || slices.ContainsFunc(s.Guests.All, handedIn):
		return refusal.CannotUndo.Say("Something has been rolled or scored, so the start cannot be taken back.")
	case len(s.Threads.Messages) > 0:
		return refusal.CannotUndo.Say("People have written in the tables’ threads, so the start cannot be taken back.")
	}
	return nil
}

func (Unstart) run(t *Tx) error {
	if err := t.CheckUnstart(); err != nil {
		return err
	}
	details := t.edit()
	details.Plan.Rules.Prizes, details.Stage, details.Dropped = t.Game.Rules.Prizes, AtTheDoor, t.Game.Version()
	t.change.EmptyRecord, t.change.Lines, t.recordBytes = true, record.Pages{}, 0
	t.change.GuestList = true
	t.replan()
	t.settle()
	return nil
}
