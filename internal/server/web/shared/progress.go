// Package shared has the parts of pages, and the wording, that more than one
// audience uses. A function that returns a component has built that component's
// view, and returns an empty component when there is nothing to show.
package shared

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// Progress says in a few words where the event stands.
func Progress(c *ui.Context) string {
	round := len(c.Game.Rounds)
	switch c.Game.Phase() {
	case game.Signup:
		return "Not started yet"
	case game.PickingPhase:
		return "Picking partners"
	case game.Between:
		if c.Game.AtBreak() {
			return fmt.Sprintf("Break after game %d", round/c.Rules.Rounds)
		}
		return c.RoundName(round) + " is over"
	case game.Finished:
		return "Finished"
	default:
		if c.Dice == rules.Cards && !CallsRounds(c) {
			return "Playing on paper"
		}
		return c.RoundName(round)
	}
}

// You is the name of the person in a practice game.
const You = "You"

// Practice reports whether this is a game against computer players.
func Practice(c *ui.Context) bool {
	all := c.Guests.All
	return len(all) > 0 && all[len(all)-1].Computer
}

// MissedOut reports whether someone has missed as many turns as the rules allow.
func MissedOut(c *ui.Context, id record.ID) bool {
	p := c.Game.Player(id)
	return p != nil && c.Rules.MissedTurns > 0 && p.Missed >= c.Rules.MissedTurns
}

// RoomHeading says where the event stands, and what the room is rolling for.
func RoomHeading(c *ui.Context) templ.Component {
	return roomHeading(Progress(c), Target(c))
}

// Target is what the room is rolling for, or 0 if that is not known.
func Target(c *ui.Context) dice.Face {
	if c.Phase != game.Playing || c.Dice == rules.Cards && !CallsRounds(c) {
		return 0
	}
	return c.Game.Current().Target
}

// PausedNote says that the clocks are paused, and why.
func PausedNote(c *ui.Context) templ.Component {
	if !c.Paused || c.Finished {
		return templ.NopComponent
	}
	if c.Game.Unattended() {
		return unattendedNote(c.Phase)
	}
	abandoned := slices.ContainsFunc(c.Game.Players, func(p *game.Player) bool { return MissedOut(c, p.ID) && c.Game.Seated(p.ID) })
	return pausedNote(abandoned)
}
