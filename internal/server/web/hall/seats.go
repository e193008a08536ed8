package hall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// A seatsView corrects who really sat where in one round.
type seatsView struct {
	*ui.Basics
	round, version int
	people         []ui.Option
	tables         []tablePlan
	handovers      []handoverView
	mixupCards     templ.Component
}

// A handoverView offers a round to each of the others who held a seat during it.
type handoverView struct {
	news     string
	hasMarks bool
	instead  []creditView
}

type creditView struct {
	record.Credit
	name string
}

type tablePlan struct {
	name  string
	teams [2][2]string
}

func seatsPage(c *ui.Context) (ui.Page, error) {
	if c.Dice != rules.Tallied || c.Round == 0 {
		return ui.Page{}, refusal.NotFound.Say("Seats can be put right once a tallied event has started.")
	}
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	r := chosenRound(c)
	v := &seatsView{
		Basics: c.Basics, round: r.Number, version: c.Game.Version(),
		people: seatedIn(c, r), tables: tablePlans(c, seatsOf(r)), mixupCards: mixupCards(c),
	}
	for _, h := range r.Handovers() {
		v.handovers = append(v.handovers, handoverView{
			news:     c.Names(h.Holders...) + " had one seat in turn, and this round is " + c.Name(h.Has) + "’s.",
			hasMarks: slices.ContainsFunc(r.Table(h.Instead[0].Table).Marks, func(m game.Marked) bool { return slices.Contains(h.Holders, m.Player) }),
			instead:  ui.Map(h.Instead, func(credit record.Credit) creditView { return creditView{credit, c.Name(credit.Player)} }),
		})
	}
	return ui.Page{Title: "Who sat where", Tab: ui.HostTab, Frame: ui.Wide, Body: v.html()}, nil
}

// A doubtView asks the host to check a round's seats, since a corrected winner may have changed who stood in.
type doubtView struct {
	*ui.Basics
	round, table     int
	atTable, winners string
}

// doubtCard asks about the first table whose seats are in doubt.
func doubtCard(c *ui.Context) templ.Component {
	for _, r := range c.Game.Rounds {
		for _, t := range r.Tables {
			if c.Game.SeatsInDoubt(r, t) {
				return (&doubtView{c.Basics, r.Number, t.Number, c.Game.AtTable(t.Number), c.Game.TeamName(t.Finishers, t.Winner)}).html()
			}
		}
	}
	return templ.NopComponent
}

func tablePlans(c *ui.Context, tables []record.Seats) []tablePlan {
	plans := make([]tablePlan, len(tables))
	for i, seats := range tables {
		plans[i].name = c.Game.TableName(i + 1)
		for team := range record.Team(2) {
			pair := seats.Pair(team)
			plans[i].teams[team] = [2]string{occupant(c, pair[0]), occupant(c, pair[1])}
		}
	}
	return plans
}

func occupant(c *ui.Context, id record.ID) string { return cmp.Or(c.Name(id), "A ghost") }

func seatedIn(c *ui.Context, r *game.Round) []ui.Option {
	var options []ui.Option
	for _, t := range r.Tables {
		for _, id := range t.Lineup() {
			options = append(options, ui.Option{Value: string(id), Label: fmt.Sprintf("%s (table %d)", c.Name(id), t.Number)})
		}
	}
	return sortOptions(options)
}

func sortOptions(options []ui.Option) []ui.Option {
	names.Sort(options, func(o ui.Option) string { return o.Label })
	return options
}

func seatsOf(r *game.Round) []record.Seats {
	var tables []record.Seats
	for _, t := range r.Tables {
		tables = append(tables, t.Lineup())
	}
	return tables
}

func swapSeats(r *handle.Request, f handle.Form) (string, error) {
	swap := record.Swap{Round: f.Hidden("round"), Players: [2]record.ID{f.ID("a"), f.ID("b")}}
	if slices.Contains(swap.Players[:], "") {
		return "", refusal.Malformed.Say("Please choose two people.")
	}
	_, err := r.Do(f, game.Swap{Swap: swap, AsPlayed: true, MovePoints: true, Seen: f.Seen()})
	return "", err
}
