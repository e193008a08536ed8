package forum

import (
	"fmt"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/report"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A forumView is all that a game master needs on one visit.
type forumView struct {
	*ui.Basics
	heading string
	target  dice.Face
	saved   int // how many rolls she has just saved

	paused, paste, turns, next, posts, style, handles templ.Component
}

// forumPage is the game master's page. It follows the game, so that a page left open never copies old scores.
func forumPage(c *ui.Context) ui.Page {
	forum := report.NewForum(c.State, c.Now)
	v := &forumView{
		Basics: c.Basics, heading: heading(c, forum), target: shared.Target(c), saved: c.QueryInt("saved", 1<<30, 0),
		paused: shared.PausedNote(c), paste: templ.NopComponent, turns: turnsCard(c, forum), next: nextCard(c, forum),
		posts: postCards(c, forum), style: styleFold(c, forum), handles: handlesFold(c),
	}
	if c.Phase == game.PickingPhase {
		v.saved = 0 // she has pressed on since
	}
	if c.Dice == rules.Typed && c.Phase == game.Playing {
		v.paste = pasteCard(c)
	}
	// The paste box may arrive with a redraw, which runs no script.
	return ui.Page{Title: "Your forum", Tab: ui.HostTab, Frame: ui.Wide, Script: "paste.js", Body: v.html(), Changed: c.Live.AnyChanged()}
}

// copyPage has the posts alone, for anyone in the event. The host gets her whole page.
func copyPage(c *ui.Context) (ui.Page, error) {
	if c.IsHost {
		return forumPage(c), nil
	}
	forum := report.NewForum(c.State, c.Now)
	return ui.Page{Title: "Copy for a forum", Body: postsAlone(c.Basics, markupOf(c, forum), postCards(c, forum)), Changed: c.Live.AnyChanged()}, nil
}

func heading(c *ui.Context, forum *report.Forum) string {
	switch c.Phase {
	case game.Signup:
		return "Sign-ups"
	case game.PickingPhase:
		return "Picks for " + forum.RoundName(c.Round+1)
	case game.Playing:
		return fmt.Sprintf("%s of %d", forum.RoundHeading(c.Round), c.Rules.Rounds)
	case game.Between:
		return forum.RoundHeading(c.Round) + " is over"
	default:
		return "The game is over"
	}
}

// mostTurns is how many tables the card of deadlines lists.
const mostTurns = 12

// A turnRow is whom one table is waiting for.
type turnRow struct {
	table, path string
	who, note   string
	late        bool
}

// turnsCard says who is late and by how long, and when the others will be.
func turnsCard(c *ui.Context, forum *report.Forum) templ.Component {
	turns, late := forum.Turns(), 0
	if len(turns) == 0 {
		return templ.NopComponent
	}
	for _, t := range turns {
		if t.Late > 0 {
			late++
		}
	}
	title := "Nobody is late"
	if late > 0 {
		title = "Late at " + rules.Count(late, "table")
	}
	shown := turns[:min(len(turns), mostTurns)]
	return turnList(c.Basics, title, ui.Map(shown, func(t report.Turn) turnRow { return newTurnRow(c, forum, t) }), len(turns) > len(shown))
}

func newTurnRow(c *ui.Context, forum *report.Forum, t report.Turn) turnRow {
	row := turnRow{table: forum.TableName(t.Table), path: c.Path("tables", ui.Number(t.Table)), who: "Whoever rolls first", late: t.Late > 0}
	if t.Player != "" {
		row.who = c.Name(t.Player)
	}
	switch {
	case row.late && t.Player == "":
		row.who = "The next roll is " + roughly(t.Late) + " late"
	case row.late:
		row.who += " is " + roughly(t.Late) + " late"
	case !t.Deadline.IsZero():
		row.note = "Due " + forum.When(t.Deadline) + ". "
	}
	if t.PartnerMayRoll {
		row.note += c.Name(t.Partner) + " may now roll for " + c.Name(t.Player) + "."
	}
	return row
}

// roughly rounds down, so that nobody is said to be later than they are.
func roughly(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "a moment"
	case d < time.Hour:
		return rules.Count(int(d/time.Minute), "minute")
	case d < 2*day:
		return rules.Count(int(d/time.Hour), "hour")
	}
	return rules.Count(int(d/day), "day")
}
