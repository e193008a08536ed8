package forum

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/format/paste"
	"bunco/internal/format/report"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// mostDoubts is how many are asked at once, and mostChoices how many players one offers.
const mostDoubts, mostChoices = 10, 40

// A preview is how a paste reads.
type preview struct {
	*ui.Basics
	text    string
	given   []string
	version int
	target  dice.Face

	doubts                  []doubtView
	open                    int // doubts, whether or not they are shown
	ties                    []tieView
	rolls                   []rowView
	tiebreaks               []string
	waiting, skipped, saved []rowView
	rings                   bool
}

type rowView struct {
	paste.Row
	name, worth, table string
	answered           bool
}

// A doubtView is a roll in doubt, with the buttons that settle it.
type doubtView struct {
	rowView
	choices   []choice
	edits     bool        // its dice can be typed
	gaps      []ui.Option // the key and player of each roll that could be missing
	tablePath string      // where the saved roll that it differs from can be undone
}

type choice struct{ label, name, value string }

// A tieView asks for a level table's high dice.
type tieView struct {
	table string
	teams [2]ui.Option // each one's key and name
	given [2]string
}

func newPreview(c *ui.Context, d *draft, plan paste.Plan) *preview {
	v := &preview{
		Basics: c.Basics, text: d.page.Text, given: d.given, version: c.Game.Version(), target: c.Game.Current().Target,
	}
	forum := report.NewForum(c.State, c.Now)
	view := func(row *paste.Row) rowView {
		r := rowView{Row: *row, name: row.Author.Handle}
		if row.Player != "" {
			r.name = c.Name(row.Player)
		}
		a := d.answers[row.Key]
		r.answered = a.Skip || a.Count || a.Player != "" || a.Dice != nil
		return r
	}
	v.waiting, v.skipped, v.saved = ui.Map(plan.With(paste.Waiting), view), ui.Map(plan.With(paste.Skipped), view), ui.Map(plan.With(paste.Saved), view)
	for _, row := range plan.New {
		if t := row.Tried; t.Table != 0 {
			r := view(row)
			r.name, r.worth = c.Name(t.Player), shared.Worth(c, t.Throw, v.target)
			r.table = fmt.Sprintf("%s, now %d–%d", forum.TableName(t.Table), t.Totals[0], t.Totals[1])
			v.rolls, v.rings = append(v.rolls, r), v.rings || t.Rings
		}
	}
	for _, t := range plan.Tiebreaks {
		v.tiebreaks = append(v.tiebreaks, fmt.Sprintf("%s’s tie-break: %d against %d", forum.TableName(t.Table), t.Dice[0], t.Dice[1]))
	}
	asked := map[string]bool{}
	for _, row := range plan.With(paste.InDoubt) {
		handle := row.Author.Handle
		if row.Doubt == paste.WhoIsIt && handle != "" && len(row.Author.Players) == 0 {
			if asked[handle] {
				continue
			}
			asked[handle] = true
		}
		if v.open++; v.open <= mostDoubts {
			v.doubts = append(v.doubts, newDoubtView(c, view(row)))
		}
	}
	for _, t := range plan.Level[:min(len(plan.Level), mostDoubts)] {
		tie := tieView{table: forum.TableName(t.Number)}
		for team := range tie.teams {
			key := paste.TiebreakKey(t.Number, t.Seats[team])
			tie.teams[team] = ui.Option{Value: key, Label: c.Game.TeamName(t.Seats, record.Team(team))}
			for _, face := range d.answers[key].Dice {
				tie.given[team] = ui.Number(face)
			}
		}
		v.ties = append(v.ties, tie)
	}
	return v
}

func newDoubtView(c *ui.Context, r rowView) doubtView {
	d := doubtView{rowView: r, choices: choicesFor(c, &r.Row), edits: r.Doubt == paste.Flawed}
	d.gaps = ui.Map(r.Gaps, func(gap paste.Gap) ui.Option { return ui.Option{Value: gap.Key, Label: c.Name(gap.Player)} })
	if t := c.Game.Current().TableOf(r.Player); t != nil && r.Doubt == paste.Differs {
		d.tablePath = c.Path("tables", ui.Number(t.Number))
	}
	return d
}

func choicesFor(c *ui.Context, row *paste.Row) []choice {
	answer := func(label, verb string) choice { return choice{label, "answer", row.Key + " " + verb} }
	skip := answer("Skip it", "skip")
	switch row.Doubt {
	case paste.WhoIsIt:
		if handle := row.Author.Handle; handle != "" && len(row.Author.Players) == 0 {
			people := slices.DeleteFunc(candidates(c.Game, row), func(id record.ID) bool { return c.Guests.Get(id) == nil })
			kind := "handle"
			if row.Nickname {
				kind = "nickname"
			}
			remember := func(id record.ID) choice { return choice{c.Name(id), kind, string(id) + " " + handle} }
			return append(ui.Map(people, remember), choice{"Not a player", "handle", " " + handle}, skip)
		}
		return append(ui.Map(candidates(c.Game, row), func(id record.ID) choice { return answer(c.Name(id), "for "+string(id)) }), skip)
	case paste.OutOfTurn:
		if row.Partner != "" {
			return []choice{answer("It was for their partner, "+c.Name(row.Partner), "for "+string(row.Partner)), skip}
		}
	case paste.Differs:
		return []choice{answer("Keep the saved roll", "skip"), answer("This is a new roll", "count")}
	case paste.Repeats:
		return []choice{answer("No, skip it", "skip"), answer("Yes, it’s a new roll", "count")}
	case paste.Unsure:
		if row.Followers > 0 {
			return []choice{answer("Skip them", "skip"), answer("Count them as new rolls", "count")}
		}
		return []choice{skip, answer("Count it as a new roll", "count")}
	case paste.Flawed:
		if len(row.Dice) == 3 {
			return []choice{answer("The dice are right", fmt.Sprintf("dice %d%d%d", row.Dice[0], row.Dice[1], row.Dice[2])), skip}
		}
	case paste.TooLate:
	}
	return []choice{skip}
}

// candidates lists who a roll may be from: those with a like name, those who hold the dice, and then the rest.
func candidates(g *game.State, row *paste.Row) []record.ID {
	if len(row.Author.Players) > 0 {
		return row.Author.Players[:min(len(row.Author.Players), mostChoices)]
	}
	all := slices.Clone(row.Author.Like)
	for _, t := range g.Current().Tables {
		if !t.Done() {
			all = append(all, t.Rollers()...)
		}
	}
	for _, t := range g.Current().Tables {
		all = append(all, t.Seats[:]...)
	}
	var ids []record.ID
	for _, id := range all {
		if len(ids) < mostChoices && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
