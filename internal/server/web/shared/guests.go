package shared

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/ui"
)

// Expected returns those who have said yes and, if the door is checking in, are here.
func Expected(c *ui.Context) []*guests.Guest {
	return slices.DeleteFunc(slices.Clone(c.Guests.All), func(g *guests.Guest) bool { return g.Reply != guests.Yes || c.CheckIn && !g.Present })
}

// HeadCount says how many are here, or have said yes.
func HeadCount(c *ui.Context) string {
	if c.Invitation.Made() && !c.CheckIn {
		return rules.Count(len(Expected(c)), "person") + " said yes"
	}
	if c.Dice == rules.Cards && !c.CheckIn {
		return rules.Count(len(Expected(c)), "person") + " expected"
	}
	return rules.Count(len(Expected(c)), "person") + " here so far"
}

type arrival struct {
	id            record.ID
	label         string
	mine, waiting bool
}

// Arrivals lists the newest guests, and counts those who came before them.
func Arrivals(c *ui.Context, most int) templ.Component {
	all := Expected(c)
	earlier := max(len(all)-most, 0)
	return arrivals(earlier, ui.Map(all[earlier:], func(g *guests.Guest) arrival {
		return arrival{g.ID, g.Label, c.IsMine(g.ID), g.Waiting}
	}))
}

// SeatingPlan says what the guests come to: "14 playing: 4 tables, with 2 ghosts".
func SeatingPlan(c *ui.Context) string {
	people, count := len(c.Starters()), c.Guests.Count()
	plan, ghosts := tablesFor(c, people)
	if ghosts > 0 {
		plan += fmt.Sprintf(" %d more would fill them. A ghost is an empty seat: its partner rolls for it.", ghosts)
	}
	others := counted(tally{count.Playing - people, "not checked in"}, tally{count.Eating, "only eating"}, tally{count.Waiting, "waiting"},
		tally{count.Maybe, "maybe"}, tally{count.Invited, "yet to reply"}, tally{count.No, "not coming"})
	if others != "" {
		plan += " Also: " + others + "."
	}
	return plan
}

// Replies counts the answers so far. It is short, so that a list below it stays where it is.
func Replies(c *ui.Context) string {
	count := c.Guests.Count()
	if len(c.Guests.All) == 0 {
		return "Add people as they answer, or list everyone now and tick them off."
	}
	return counted(tally{count.Coming(), "coming"}, tally{count.Waiting, "waiting"}, tally{count.Maybe, "maybe"}, tally{count.No, "can’t"}, tally{count.Invited, "yet to reply"}) + "."
}

type tally struct {
	n    int
	what string
}

func counted(tallies ...tally) string {
	tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.n <= 0 })
	return strings.Join(ui.Map(tallies, func(t tally) string { return fmt.Sprint(t.n, " ", t.what) }), ", ")
}

// WhoPlays is SeatingPlan for the night itself, and is as short as Replies.
func WhoPlays(c *ui.Context) string {
	people := len(c.Starters())
	line, _ := tablesFor(c, people)
	if absent := c.Guests.Count().Playing - people; absent > 0 {
		line += fmt.Sprintf(" %d not checked in.", absent)
	}
	return line
}

// tablesFor says how people would be seated. A seating plan may spread them over more tables than they need.
func tablesFor(c *ui.Context, people int) (plan string, ghosts int) {
	if people == 0 {
		return "Nobody is playing yet.", 0
	}
	tables := (people + 3) / 4
	if c.Seats.InUse() && !c.Started {
		tables = len(c.Proposed())
	}
	plan, ghosts = fmt.Sprintf("%d playing: %s", people, rules.Count(tables, "table")), 4*tables-people
	if ghosts > 0 {
		return plan + " with " + rules.Count(ghosts, "ghost") + ".", ghosts
	}
	return plan + ", with every seat taken.", 0
}

// Whereabouts says in a few words where a guest is, or why they have no seat.
func Whereabouts(c *ui.Context, id record.ID) string {
	switch table := c.Game.TableNumberOf(id); {
	case table != 0 && MovedThemselves(c) && c.Game.Player(id).Substituted > 0:
		return "Playing"
	case table != 0 && c.Game.Dice == rules.Cards:
		return "Started at " + c.Game.AtTable(table)
	case table != 0 && c.Game.Player(id).AwayAt(c.Now):
		return c.Game.TableName(table) + ", away"
	case table != 0 && c.Game.Player(id).Missed > 0 && c.Game.ByPost():
		return c.Game.TableName(table) + ", missed " + rules.Count(c.Game.Player(id).Missed, "turn")
	case table != 0 && c.Game.Picking == nil && !PlayedRound(c, id):
		return "Playing from the next round"
	case table != 0:
		return c.Game.TableName(table)
	case c.Game.Player(id) != nil:
		return "Sitting out"
	}
	g := c.Guests.Get(id)
	if g.BroughtBy != "" {
		return replyOf(c, g) + ", with " + c.Name(g.BroughtBy)
	}
	return replyOf(c, g)
}

// replyOf says how things stand with someone who has not had a seat.
func replyOf(c *ui.Context, g *guests.Guest) string {
	switch {
	case g.Reply != guests.Yes:
		return map[guests.Reply]string{guests.Maybe: "Maybe", guests.No: "Not coming", guests.Invited: "No reply yet"}[g.Reply]
	case g.Waiting && !c.Game.Started():
		return "On the waiting list"
	case g.OnlyEating:
		return "Only eating"
	case c.CheckIn && !g.Present:
		return "Not checked in"
	case c.Game.Started():
		return "Waiting for a seat"
	}
	return "Playing"
}
