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
	var others []string
	for _, o := range []struct {
		n    int
		what string
	}{{count.Playing - people, "not checked in"}, {count.Eating, "only eating"}, {count.Waiting, "waiting"}, {count.Maybe, "maybe"}, {count.Invited, "yet to reply"}, {count.No, "not coming"}} {
		if o.n > 0 {
			others = append(others, fmt.Sprint(o.n, " ", o.what))
		}
	}
	if len(others) == 0 {
		return tablesFor(people)
	}
	return tablesFor(people) + " Also: " + strings.Join(others, ", ") + "."
}

func tablesFor(people int) string {
	if people == 0 {
		return "Nobody is playing yet."
	}
	tables := (people + 3) / 4
	plan := fmt.Sprintf("%d playing: %s", people, rules.Count(tables, "table"))
	if ghosts := 4*tables - people; ghosts > 0 {
		plan += fmt.Sprintf(" with %s; %d more would fill them. A ghost’s partner rolls for it.", rules.Count(ghosts, "ghost"), ghosts)
	} else {
		plan += ", with every seat taken."
	}
	return plan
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
