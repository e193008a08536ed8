package forum

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/report"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// nextCard is whatever the game master must press for the game to go on, apart from pasting rolls.
func nextCard(c *ui.Context, forum *report.Forum) templ.Component {
	switch {
	case c.Finished:
		return prizesStep(c)
	case !c.OnOwnForum() && c.Phase != game.Playing, c.Invitation.CalledOff && !c.Started, c.Held && c.Phase != game.Playing:
		return step(shared.Progress(c), "The Host page has the next step.", stepLink(c.Path("host"), "Go to the Host page", true))
	case c.Phase == game.Signup:
		return signupStep(c)
	case c.Phase == game.PickingPhase && c.Game.Picking.Unfinished > 0:
		return step("Who picked whom?", "Post each table’s call, and come back with their answers. Still picking: "+rules.Count(c.Game.Picking.Unfinished, "table")+".",
			stepLink(c.Path("picks"), "Enter the picks", true), shared.NextStepForHostPage(c, false))
	case c.Phase != game.Playing:
		return step("On to "+forum.RoundName(c.Round+1), "Tell each table how it ended. Then go on, and the next posts will be ready.",
			nextRoundForm(shared.StartButtons(c, "Start "+forum.RoundName(c.Round+1))), missedRolls(c.Basics))
	case c.Dice == rules.Typed:
		return playingSteps(c, forum)
	}
	return templ.NopComponent
}

func signupStep(c *ui.Context) templ.Component {
	start := shared.NextStepForHostPage(c, true)
	add := stepLink(c.Path("import"), "Add the players’ names", start == nil)
	if start == nil {
		return step("Who’s playing?", "Post the call. As people answer, add them by the names that they use on the forum.", add)
	}
	return step("Start when everyone’s in", shared.SeatingPlan(c), start, add)
}

func prizesStep(c *ui.Context) templ.Component {
	again := stepLink(c.Path("again"), "Host it again", false)
	switch {
	case c.Results().Rounds == 0:
		return step("No prizes", "No round was played to its end.", again)
	case shared.OpenTie(c):
		return step("The prizes", "People who are tied share the prize, unless you break the tie before you post the payouts.", shared.RollOffs(c), again)
	}
	return step("The prizes", "Post the payouts, and you’re done. Thank you for hosting!", shared.RollOffs(c), again)
}

// A tiebreakView takes one die for each team of a level table.
type tiebreakView struct {
	*ui.Basics
	name           string
	table, version int
	teams          [2]string
}

// playingSteps are the tie-breaks that are due or, until every table has begun, the ways to change its teams and order.
func playingSteps(c *ui.Context, forum *report.Forum) templ.Component {
	var steps []templ.Component
	tables := c.Game.Current().Tables
	for _, t := range tables {
		if c.Game.NeedsHighDie(t) && len(steps) < mostTurns {
			v := &tiebreakView{Basics: c.Basics, name: forum.AtTable(t.Number), table: t.Number, version: t.Version}
			for team := range record.Team(2) {
				v.teams[team] = c.Game.TeamName(t.Seats, team)
			}
			steps = append(steps, v.html())
		}
	}
	if c.Bell == 0 && slices.ContainsFunc(tables, (*game.Table).Untouched) {
		steps = append(steps, beforeRolling(c.Basics))
	}
	return templ.Join(steps...)
}
