package shared

import (
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A RuleChoice is a ready-made set of rules.
type RuleChoice struct {
	Preset     rules.Preset
	Name, Note string
}

// RuleChoices lists them in the order that they are offered.
func RuleChoices() []RuleChoice {
	size := func(r rules.Rules) string {
		return fmt.Sprintf("%s of %s.", rules.Count(r.Games, "game"), rules.Count(r.Rounds, "round"))
	}
	return []RuleChoice{
		{rules.ClassicPreset, "Classic", size(rules.Classic()) + " Winners move up, losers move down. The game most clubs know."},
		{rules.HallPreset, "Hall night", size(rules.Hall()) + " A die picks each round’s number, and the highest total wins. It spells the word “Bunko”."},
		{rules.ForumPreset, "Forum", size(rules.Forum()) + " Pick your own partner, with prizes for nearly everything."},
	}
}

// Explained is the event's rules in plain words, for a room of so many tables, or 0 if that is not known.
func Explained(c *ui.Context, tables int) templ.Component {
	return explained(c.Basics, c.Pot.Explain(*c.Rules, c.Dice), tables)
}

// TablesIn returns how many tables are seated, or would be if play started now.
func TablesIn(c *ui.Context) int {
	if seating := c.Game.Seating(); seating != nil {
		return len(seating.Tables)
	}
	return (len(c.Starters()) + 3) / 4
}

// TablesToDraw returns the room's tables, or enough for an example while it has too few to move between.
func TablesToDraw(r *rules.Rules, tables int) int {
	switch {
	case tables > 1:
		return tables
	case r.GroupTables > 0:
		return 2 * r.GroupTables
	}
	return 4
}
