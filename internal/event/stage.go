package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Moves the Host page to another stage of getting ready."}, SetStage.run)
}

// A Stage is where the host is in giving the party, before play. It decides only what the Host page offers first.
type Stage string

// The stages, in order.
const (
	Inviting      Stage = "invite"
	TakingReplies Stage = "replies"
	GettingReady  Stage = "ready"
	AtTheDoor     Stage = "door"
)

// Check refuses anything but a stage.
func (s Stage) Check() error {
	if !slices.Contains([]Stage{Inviting, TakingReplies, GettingReady, AtTheDoor}, s) {
		return refusal.Malformed.Say("A stage is invite, replies, ready or door, not %.20q.", s)
	}
	return nil
}

// HostsStage is the stage that the host last went to, or else the one that the event suggests.
func (s *State) HostsStage() Stage {
	stage := s.Stage
	switch count := s.Guests.Count(); {
	case stage != "":
	case s.Invitation.Starts.IsZero() && count.Invited == 0:
		stage = GettingReady
	case count.Coming() == 0:
		stage = Inviting
	default:
		stage = TakingReplies
	}
	if stage == GettingReady && s.Game.Dice.ByRoll() { // there is nothing to print
		return AtTheDoor
	}
	return stage
}

// SetStage moves the Host page to a stage.
type SetStage struct {
	Stage Stage `json:"stage" enum:"invite,replies,ready,door"`
}

func (SetStage) Type() record.Type { return "set-stage" }

func (c SetStage) run(t *Tx) error {
	if err := c.Stage.Check(); err != nil {
		return err
	}
	t.edit().Stage, t.change.GuestList = c.Stage, true
	return nil
}
