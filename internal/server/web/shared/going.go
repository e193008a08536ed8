package shared

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

// Cancelled is what guests are told of an event that has been called off.
const Cancelled = "This event is cancelled."

// Going says who has said yes. Someone who has only the join code cannot see the guest list, and so gets a count and no names.
func Going(c *ui.Context) templ.Component {
	const badges = 4
	coming := slices.DeleteFunc(slices.Clone(c.Guests.All), func(g *guests.Guest) bool { return g.Reply != guests.Yes || g.Waiting })
	words := rules.Count(len(coming), "person") + " going"
	if len(coming) == 0 {
		words = "Be the first to say yes!"
	}
	first := coming[:min(len(coming), badges)]
	if len(c.Mine) == 0 && !c.IsHost {
		return going(make([]ui.Person, len(first)), words)
	}
	return going(ui.Map(first, func(g *guests.Guest) ui.Person { return c.Person(g.ID) }), words)
}
