package event

import (
	"cmp"
	"reflect"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

func init() {
	register(Spec{Who: host, Doc: "Writes the title and the invitation, until play starts."}, SetInvitation.run)
	register(Spec{Who: host, Doc: "Cancels the event, or puts it back on, until play starts. Nothing is deleted."}, CallOff.run)
	register(Spec{Who: host, Doc: "Changes the rules, until play starts."}, SetRules.run)
	register(Spec{Who: Who{access.Host, access.Server}, Doc: "Deletes the event, for good.", Final: true}, Delete.run)
}

// SetInvitation writes the invitation.
type SetInvitation struct {
	Title string `json:"title"`
	invitation.Typed
	Capacity int `json:"capacity,omitzero" doc:"The most people. 0 is any number."`
}

func (SetInvitation) Type() record.Type { return "set-invitation" }

func (c SetInvitation) run(t *Tx) error {
	title, err := names.Title(c.Title)
	if err != nil {
		return err
	}
	written, err := invitation.Read(c.Typed)
	switch {
	case err != nil:
		return err
	case t.Game.Started():
		return refusal.Started.Say("Play has started, so the invitation stays as it is.")
	case c.Capacity < 0 || c.Capacity > guests.Max:
		return refusal.Malformed.Say("The most people must be a number from 1 to %d, or left empty.", guests.Max)
	}
	details, before := t.edit(), t.Invitation
	written.CalledOff, written.Was = before.CalledOff, before.Was
	written.Zone = cmp.Or(written.Zone, before.Zone) // with no new day, the old one still needs it
	if !written.Starts.Equal(before.Starts) {
		written = written.MovedFrom(before, t.HostsStage() != Inviting)
		details.Stage = "" // a first date needs no message of its own
		if !before.Starts.IsZero() || !before.Was.IsZero() {
			details.Stage = Inviting
		}
	}
	details.Invitation = written.Replacing(before, title != details.Plan.Title)
	details.Plan.Title, details.Capacity = title, c.Capacity
	t.replan()
	t.settle()
	return nil
}

// CallOff cancels the event, or puts it back on. Its guests and their replies are kept.
type CallOff struct {
	On bool `json:"on,omitzero"`
}

func (CallOff) Type() record.Type { return "call-off" }

func (c CallOff) run(t *Tx) error {
	if t.Game.Started() {
		return refusal.Started.Say("Play has started. To stop now, finish the event.")
	}
	now := t.Invitation
	now.CalledOff = c.On
	t.edit().Invitation, t.change.Play.Room = now.Replacing(t.Invitation, false), true
	return nil
}

// checkOn refuses what makes no sense for an event that is cancelled.
func (s *State) checkOn() error {
	if s.Invitation.CalledOff {
		return refusal.Closed.Say("The host has cancelled this event.")
	}
	return nil
}

// replan follows a change to the plan, before play.
func (t *Tx) replan() {
	t.newGame()
	t.change.Play.Room = true
}

// SetRules changes the rules, until play starts.
type SetRules struct {
	Preset rules.Preset  `json:"preset,omitzero" enum:"hall,forum,classic" doc:"What to start from. If left out, the rules as they are."`
	Rules  rules.Changes `json:"rules,omitzero"`
}

func (SetRules) Type() record.Type { return "set-rules" }

func (c SetRules) run(t *Tx) error {
	if t.Game.Started() {
		return refusal.Started.Say("The rules are locked, because play has started. The prizes can still change.")
	}
	house, err := c.Rules.Over(c.Preset, t.Game.Rules)
	if err != nil {
		return err
	}
	house.Prizes = c.keepGivenPrizes(house.Prizes, t.Pot.InRules(t.Game.Rules).Prizes)
	if err := cmp.Or(pot.CheckPrizes(house.Prizes, guests.Max), t.CheckMoneyFits(&house)); err != nil {
		return err
	}
	if !reflect.DeepEqual(house.Prizes, t.Game.Rules.Prizes) {
		plan, err := t.Pot.WithPrizes(house.Prizes)
		if err != nil {
			return err
		}
		t.Pot, house.Prizes = plan, house.Prizes.WithoutShares()
	}
	t.edit().Plan.Rules = house
	t.replan()
	t.syncPrizes()
	return nil
}

// keepGivenPrizes adds the named and draw prizes to a preset's. They belong to the party, whichever game is played.
func (c SetRules) keepGivenPrizes(next, now rules.Prizes) rules.Prizes {
	var noChanges rules.Changes
	if preset, _ := noChanges.Over(c.Preset, rules.Rules{}); c.Preset == "" || !reflect.DeepEqual(next, preset.Prizes) {
		return next
	}
	return slices.Concat(next, slices.DeleteFunc(slices.Clone(now), func(p rules.Prize) bool { return !p.For.Given() }))
}

// Delete removes the event and all that is known of it, for good.
type Delete struct{}

func (Delete) Type() record.Type { return "delete" }

func (Delete) run(t *Tx) error {
	if err := t.checkOutlastsTurn(); err != nil {
		return err
	}
	t.change.Delete, t.change.Scrub, t.change.Play.Room = true, true, true
	return nil
}
