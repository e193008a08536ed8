package forum

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// A picksView is every table's teams and order of turns, in one form.
type picksView struct {
	*ui.Basics
	heading   string
	round     int
	word      string // the host's, for a round
	starts    bool   // saving starts the round
	picking   bool
	firstRoll bool
	unfolded  bool // each table's order is on show
	tables    []picksTable
	back      string
}

type picksTable struct {
	number     int
	name       string
	teams      string // if they are not a choice
	begun      bool
	pairings   []pairing
	picked     string // the value of the pairing that stands, if one does
	orderField *orderField
}

// A pairing is one way to split a table. Its value names one of the teams.
type pairing struct{ value, team, opponents string }

func picksPage(c *ui.Context) ui.Page { return newPicksView(c).page(c) }

func newPicksView(c *ui.Context) *picksView {
	g := c.Game
	style := c.FullPostStyle()
	v := &picksView{Basics: c.Basics, heading: "Partners", word: style.Round, firstRoll: c.ByFirstRoll(), back: afterPicks(c)}
	switch phase := g.Phase(); {
	case c.Dice == rules.Cards:
	case phase == game.PickingPhase:
		v.starts, v.round = true, g.Picking.Round
		for _, t := range g.Picking.Tables {
			v.addComing(c, t.Seats, t.Settled)
		}
	case phase == game.Between:
		v.starts, v.round = true, c.Round+1
		for _, seats := range g.Assigned() {
			v.addComing(c, seats, false)
		}
	case phase == game.Playing:
		v.round = c.Round
		for _, t := range g.Current().Tables {
			v.addPlaying(c, t)
		}
	}
	for i := range min(len(v.tables), len(style.Tables)) {
		v.tables[i].name = style.Tables[i]
	}
	if c.Rules.Partners != rules.Chosen && c.Dice == rules.Typed {
		v.heading, v.unfolded = orderHeading, true
	}
	return v
}

func (v *picksView) page(c *ui.Context) ui.Page {
	return ui.Page{Title: v.heading, Tab: ui.HostTab, Frame: ui.Wide, Body: v.html(), Changed: c.Live.AnyChanged()}
}

func (v *picksView) addComing(c *ui.Context, seats record.Seats, settled bool) {
	table := v.newTable(c, seats, c.Rules.Partners == rules.Chosen && !c.Game.PairsStay(v.round, len(v.tables)+1))
	if !settled {
		table.picked = ""
	}
	if c.Dice == rules.Typed {
		table.orderField = comingOrder(c, seats)
	}
	v.picking = v.picking || len(table.pairings) > 0 && !settled
	v.tables = append(v.tables, table)
}

func (v *picksView) addPlaying(c *ui.Context, t *game.Table) {
	table := v.newTable(c, t.Lineup(), c.Game.MayRepick(t))
	table.begun = !t.Untouched()
	if c.Game.MayOrder(t) {
		table.orderField = currentOrder(c, t)
	}
	v.tables = append(v.tables, table)
}

func (v *picksView) newTable(c *ui.Context, seats record.Seats, mayPick bool) picksTable {
	n := len(v.tables) + 1
	table := picksTable{number: n, name: c.Game.TableName(n)}
	if !mayPick {
		table.teams = c.Game.TeamName(seats, 0) + " play " + c.Game.TeamName(seats, 1) + "."
		if c.Game.PairsStay(v.round, n) {
			table.teams += " Partners stay together here."
		}
		return table
	}
	four := asListed(c, seats)
	first := four[0]
	for _, partner := range four {
		stands := seats.PartnerOf(first) == partner
		if !stands && !c.Game.MayPick(seats, first, partner) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(four), func(id record.ID) bool { return id == first || id == partner })
		p := pairing{string(first + "," + partner), c.Names(first, partner), c.Names(others...)}
		if table.pairings = append(table.pairings, p); stands {
			table.picked = p.value
		}
	}
	return table
}

// asListed puts people by name and then ghosts, so that choices keep their places when the seats change.
func asListed(c *ui.Context, seats record.Seats) []record.ID {
	four := c.SortByName(seats[:])
	ghosts := slices.DeleteFunc(slices.Clone(four), func(id record.ID) bool { return !c.IsGhost(id) })
	return append(slices.DeleteFunc(four, c.IsGhost), ghosts...)
}

func (v *picksView) changeable() bool {
	return v.starts || slices.ContainsFunc(v.tables, func(t picksTable) bool { return len(t.pairings) > 0 || t.orderField != nil })
}

// chosen is what a field holds: what a refused form had in it, or else what is saved.
func (v *picksView) chosen(field, saved string) string {
	if v.Typed("set-teams", "round", "") != ui.Number(v.round) {
		return saved
	}
	return v.Typed("set-teams", field, saved)
}

func (t picksTable) field(name string) string { return tableField(t.number, name) }

func tableField(table int, name string) string { return fmt.Sprint(table, ".", name) }

func afterPicks(c *ui.Context) string {
	if c.Dice == rules.Typed {
		return c.Path("forum")
	}
	return c.Path("host")
}

// setTeams sends only what the host changed, so that a page left open undoes nobody else's pick.
func setTeams(r *handle.Request, f handle.Form) (next string, err error) {
	a := game.SetTeams{Round: f.Hidden("round"), Start: f.Has("start")}
	for _, row := range f.Values["row"] {
		choice := game.TableChoice{}
		choice.Table, _ = strconv.Atoi(row) // the engine refuses table 0
		if pair := f.Get(tableField(choice.Table, "pair")); pair != f.Get(tableField(choice.Table, "was-pair")) {
			player, partner, _ := strings.Cut(pair, ",")
			choice.Partners = [2]record.ID{record.ID(player), record.ID(partner)}
		}
		readOrder(f, &choice)
		if choice != (game.TableChoice{Table: choice.Table}) {
			a.Tables = append(a.Tables, choice)
		}
	}
	if _, err := r.Do(f, a); err != nil {
		return "", err
	}
	err = r.Look(func(c *ui.Context) error {
		next = afterPicks(c)
		return nil
	})
	return next, err
}
