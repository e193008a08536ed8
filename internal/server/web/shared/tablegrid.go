package shared

import (
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// A tableGridView is the room's tables, a page at a time.
type tableGridView struct {
	*ui.Basics
	tables      []tableCard
	paging      ui.Paging
	pickBy      time.Time
	glance      bool
	linksToLast bool // partners are being picked, so the cards do not lead to the last round's tables
}

type tableCard struct {
	name, status, path string
	scored             bool // it has points, and a page of its own
	teams              [2]teamLine
	unpaired           string // the four names, while they have no partners
	picker             string // whose pick the host may enter
	pick, repick       templ.Component
	due                time.Time
}

type teamLine struct {
	pair   [2]ui.Person
	points int
	won    bool
}

// TableGrid shows who is at each table, and how it stands.
func TableGrid(c *ui.Context) templ.Component {
	g := c.Game
	v := &tableGridView{Basics: c.Basics, pickBy: ui.Deadline(g.PickBy()), linksToLast: g.Current() != nil && g.Picking != nil && c.Dice.ByRoll()}
	const perPage = 24
	if g.Picking != nil {
		tables, paging := ui.Paginate(c, g.Picking.Tables, perPage, func(t *game.PickingTable) string { return FindableTable(c, t.Number, t.Seats) })
		v.paging, v.tables = paging, ui.Map(tables, func(t *game.PickingTable) tableCard { return pickingCard(c, t) })
	} else if r := g.Seating(); r != nil {
		tables, paging := ui.Paginate(c, r.Tables, perPage, func(t *game.Table) string { return FindableTable(c, t.Number, shownSeats(c, t)) })
		v.paging, v.tables = paging, ui.Map(tables, func(t *game.Table) tableCard { return playingCard(c, t) })
	} else {
		_, v.paging = ui.Paginate(c, []string{}, perPage, strings.Clone)
	}
	v.paging.Total *= 4 // the search box is for many names, not many tables
	return v.html()
}

// TableGlance is the first few tables of TableGrid, with nothing to press.
func TableGlance(c *ui.Context, most int) templ.Component {
	v := &tableGridView{Basics: c.Basics, glance: true}
	if p := c.Game.Picking; p != nil {
		v.tables = ui.Map(p.Tables[:min(len(p.Tables), most)], func(t *game.PickingTable) tableCard { return pickingCard(c, t) })
	} else if r := c.Game.Seating(); r != nil {
		v.tables = ui.Map(r.Tables[:min(len(r.Tables), most)], func(t *game.Table) tableCard { return playingCard(c, t) })
	}
	return v.html()
}

func newTableCard(c *ui.Context, table int, seats record.Seats, status string) tableCard {
	card := tableCard{name: c.Game.TableName(table), status: status, path: tablePath(c, table), repick: templ.NopComponent}
	for team := range record.Team(2) {
		pair := seats.Pair(team)
		card.teams[team].pair = [2]ui.Person{c.Person(pair[0]), c.Person(pair[1])}
	}
	return card
}

func pickingCard(c *ui.Context, t *game.PickingTable) tableCard {
	card := newTableCard(c, t.Number, t.Seats, "Ready")
	if !t.Settled {
		card.status, card.unpaired = "Picking partners", c.Names(t.Seats[:]...)
		if first := FirstPerson(c, t.Seats); c.IsHost && c.Dice != rules.Rolled {
			card.picker, card.pick = c.Name(first), PickButtons(c, t, first, ui.AsHost)
		}
	}
	if c.IsHost && t.PickedBy != "" {
		card.repick = RepickForm(c, t.Number, t.Seats, t.Version, ui.AsHost)
	}
	return card
}

func playingCard(c *ui.Context, t *game.Table) tableCard {
	seats := shownSeats(c, t)
	if c.Dice == rules.Cards {
		card := newTableCard(c, t.Number, seats, "Round 1")
		if c.Rules.Partners == rules.Chosen {
			card.unpaired = c.Names(seats[:]...)
		}
		return card
	}
	card := newTableCard(c, t.Number, seats, tableStatus(c, t))
	card.scored = true
	for team := range record.Team(2) {
		card.teams[team].points, card.teams[team].won = t.Points[team], t.Done() && t.Winner == team
	}
	if c.IsHost && c.Game.MayRepick(t) {
		card.repick = RepickForm(c, t.Number, seats, t.Version, ui.AsHost)
	}
	if !t.Done() && c.ByPost {
		card.due = c.Game.TurnClock(t).Deadline
	}
	return card
}

func shownSeats(c *ui.Context, t *game.Table) record.Seats {
	if MovedThemselves(c) {
		return t.AtOpening()
	}
	return t.Lineup()
}

func tableStatus(c *ui.Context, t *game.Table) string {
	switch {
	case t.Done() && t.Level():
		return "Won on a tie-break"
	case t.Done():
		return "Done"
	case !c.Game.Dice.ByRoll() && t.Points != [2]int{}:
		return "Still playing"
	case !c.Game.Dice.ByRoll():
		return "No score yet"
	case t.Stage == game.BreakingTie:
		return "Tied: " + c.Game.WaitingFor(t)
	default:
		return c.Game.WaitingFor(t)
	}
}

// tablePath is a table's pad for the host of a tallied night, and otherwise its watching page.
func tablePath(c *ui.Context, table int) string {
	if c.IsHost && c.Game.Dice == rules.Tallied {
		return c.Path("pad", ui.Number(table))
	}
	return c.Path("tables", ui.Number(table))
}
