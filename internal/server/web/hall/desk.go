package hall

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// mostGlanced is how many tables the Host page shows. The Tables page has them all.
const mostGlanced = 12

// inPlay is the Host page during play.
func inPlay(c *ui.Context) moment {
	now := moment{step: stepPlay, heading: shared.Progress(c), target: shared.Target(c)}
	switch {
	case c.Dice == rules.Cards:
		now.onPaper(c)
	case c.Held && c.Phase != game.Playing:
		now.line, now.large = "The next round is waiting for you.", largeLink(c.Path("reseat"), "Change the seats")
		now.beside = []templ.Component{leaveReseating(c.Basics, "")}
	case c.Dice == rules.Tallied:
		now.tallying(c)
	default:
		now.rolling(c)
	}
	if at, timed := c.Game.BellAt(); timed {
		now.beside = slices.Insert(now.beside, 0, bellTime(c.Basics, at))
	}
	if c.Paused {
		now.beside, now.large = append([]templ.Component{shared.PausedNote(c)}, now.beside...), resumeButton()
	}
	if c.Dice != rules.Cards {
		now.below = append(now.below, shared.TableGlance(c, mostGlanced), everyTable(c.Basics))
	}
	now.repairs = repairs(c)
	return now
}

func (m *moment) tallying(c *ui.Context) {
	screen := smallLink(c.Path("screen"), "Big screen")
	switch {
	case c.Phase == game.PickingPhase:
		m.line, m.large = "Each table picks partners on its pad, or you can for them.", shared.NextStepForHostPage(c, true)
		m.beside = []templ.Component{screen}
	case c.Phase == game.Between:
		m.line, m.large = "Every table is in.", shared.NextStepForHostPage(c, true)
		m.beside = []templ.Component{screen}
	case c.Bell == 0 && c.Game.Current().Unfinished == len(c.Game.Current().Tables):
		m.line, m.large = "Waiting for scores: "+tablesOut(c)+".", bellButton(c.Basics, true)
		m.beside = []templ.Component{sideBySide(smallLink(c.Path("entry"), "Type scores from paper"), screen)}
	default:
		m.line, m.large = "Waiting for scores: "+tablesOut(c)+".", largeLink(c.Path("entry"), "Type scores from paper")
		m.beside = []templ.Component{sideBySide(bellButton(c.Basics, false), screen)}
	}
}

func (m *moment) rolling(c *ui.Context) {
	switch c.Phase {
	case game.PickingPhase:
		m.line = "Still picking: " + rules.Count(c.Game.Picking.Unfinished, "table") + "."
	case game.Between:
		m.line = "Every table is in."
	default:
		m.line = "Still playing: " + tablesOut(c) + "."
	}
	if c.Phase == game.Between && shared.WaitsForHost(c) && !c.OnOwnForum() {
		m.large = shared.NextStepForHostPage(c, true)
		return
	}
	m.beside = []templ.Component{shared.NextStepForHostPage(c, false)}
	switch seated := slices.IndexFunc(c.Mine, func(id record.ID) bool { return c.Game.TableNumberOf(id) != 0 }); {
	case c.OnOwnForum() && c.Phase == game.Playing:
		m.large = largeLink(c.Path("forum"), "Paste rolls, copy replies")
	case c.OnOwnForum() && c.Phase == game.PickingPhase:
		m.large = largeLink(c.Path("forum"), "Call for the picks")
		m.beside = append(m.beside, smallLink(c.Path("picks"), "Enter the picks"))
	case c.OnOwnForum():
		m.large = largeLink(c.Path("forum"), "Post who moves where")
	case c.Dice == rules.Typed && c.Phase == game.PickingPhase:
		m.large = largeLink(c.Path("tables"), "Enter the picks")
	case seated >= 0:
		m.large = largeLink(c.Path("play", string(c.Mine[seated])), "Go to your table")
	case c.Dice == rules.Typed:
		m.large = largeLink(c.Path("tables"), "Type a table’s rolls")
	case c.ByPost:
		m.large = largeLink(c.Path("tables"), "Look in on the tables")
	default:
		m.large = largeLink(c.Path("screen"), "Watch on the big screen")
	}
	if c.Dice == rules.Typed && !c.ByPost && c.Phase == game.Playing {
		m.beside = append(m.beside, smallLink(c.Path("paste"), "Paste rolls"))
	}
	if c.Held {
		m.beside = append(m.beside, heldNote(), leaveReseating(c.Basics, ""))
	}
}

// repairs are the ways to step in during play.
func repairs(c *ui.Context) []templ.Component {
	all := []templ.Component{repairLinks(c)}
	add := func(when bool, part templ.Component) {
		if when {
			all = append(all, part)
		}
	}
	add(!c.Paused && (c.Dice.ByRoll() || c.Rules.RoundTime > 0), pauseButton())
	add(c.CheckUnstart() == nil, unstartButton())
	add(c.Game.MayRetract(), retractButton(c.Basics))
	add(c.Dice.ByRoll() && c.Phase == game.Playing && c.Bell == 0, earlyBell(c.Basics))
	add(c.Dice == rules.Cards, smallLink(c.Path("finish"), "Finish the event now"))
	add(c.Dice != rules.Cards, endButton(endWarning(c)))
	return all
}

// tablesOut lists the tables that have not finished, without naming hundreds.
func tablesOut(c *ui.Context) string {
	const most = 12
	r := c.Game.Current()
	var out []string
	for _, t := range r.Tables {
		if !t.Done() && len(out) < most {
			out = append(out, ui.Number(t.Number))
		}
	}
	switch {
	case r.Unfinished == len(r.Tables) && r.Unfinished > 2:
		return "all " + rules.Count(r.Unfinished, "table")
	case r.Unfinished == 1:
		return "table " + out[0]
	case r.Unfinished > most:
		out = append(out, fmt.Sprintf("%d more", r.Unfinished-most))
	}
	return "tables " + rules.List(out, "and")
}

func endWarning(c *ui.Context) string {
	warning := "This can’t be undone. The prizes will go by the " + rules.Count(c.Game.RoundsDone(), "round") + " finished so far."
	if c.Game.Phase() == game.Playing {
		warning += " The round being played won’t count."
	}
	return warning
}
