package hall

import (
	"fmt"
	"maps"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

const (
	// tablesAtOnce is as many as can be made out from the back of a hall, and namedTables as many as have room for names.
	tablesAtOnce = 32
	namedTables  = 12
)

// A welcomeView is the big screen before play.
type welcomeView struct {
	*ui.Basics
	showsJoining, checksIn, calledOff bool
	people                            int
	countWords, note                  string
	tables                            []lobbyTable
	arrivals                          []arrival
}

// A lobbyTable has no number unless the seating plan gives it one.
type lobbyTable struct {
	number int
	chairs []chair
}

// A chair is kept for someone, taken by them, or free.
type chair struct {
	ui.Person
	taken bool
}

// An arrival is someone for the script to greet, if they were not among the arrivals before.
type arrival struct {
	ID    record.ID `json:"id"`
	Name  string    `json:"name"`
	Hue   string    `json:"hue"`
	Table int       `json:"table,omitzero"`
}

func welcomeStage(c *ui.Context, showsJoining bool) templ.Component {
	v := &welcomeView{Basics: c.Basics, showsJoining: showsJoining, checksIn: c.CheckIn, calledOff: c.Invitation.CalledOff}
	counted := shared.Expected(c)
	for _, g := range counted {
		// With nobody at the door, a name on the host's list has not arrived until its owner joins.
		if c.CheckIn || !g.Unlinked {
			v.arrivals = append(v.arrivals, arrival{g.ID, g.Label, ui.Hue(g.ID), c.FirstTable(g.ID)})
		}
	}
	v.people = len(counted)
	switch yes := len(slices.DeleteFunc(slices.Clone(c.Guests.All), func(g *guests.Guest) bool { return g.Reply != guests.Yes })); {
	case c.CheckIn && yes > v.people:
		v.countWords = fmt.Sprintf("%d of %d here", v.people, yes)
	case !c.CheckIn && (c.Invitation.Made() || c.Dice == rules.Cards || len(v.arrivals) < v.people):
		v.countWords = rules.Count(v.people, "person") + " expected"
	default:
		v.countWords = rules.Count(v.people, "person") + " here"
	}
	v.showTables(c, lobbyTables(c))
	return v.html()
}

// lobbyTables are the plan's, and then enough for everyone whom it has not placed.
func lobbyTables(c *ui.Context) (tables []lobbyTable) {
	planned := map[int][]chair{}
	var unplaced []chair
	toCome := 0
	for _, g := range c.Guests.All {
		seat := chair{c.Person(g.ID), g.Reply == guests.Yes && (g.Present || !c.CheckIn)}
		switch table := c.FirstTable(g.ID); {
		case table != 0:
			planned[table] = append(planned[table], seat)
		case g.Reply != guests.Yes || g.OnlyEating || g.Waiting:
		case seat.taken:
			unplaced = append(unplaced, seat)
		default:
			toCome++
		}
	}
	for _, number := range slices.Sorted(maps.Keys(planned)) {
		tables = append(tables, newLobbyTable(number, planned[number]))
	}
	if len(planned) == 0 {
		toCome = max(toCome, 8-len(unplaced)) // an empty room still has tables to fill
	}
	for four := range slices.Chunk(append(unplaced, make([]chair, toCome)...), 4) {
		tables = append(tables, newLobbyTable(0, four))
	}
	return tables
}

func newLobbyTable(number int, people []chair) lobbyTable {
	t := lobbyTable{number, make([]chair, 4)}
	copy(t.chairs, people)
	return t
}

func (t lobbyTable) full() bool {
	return !slices.ContainsFunc(t.chairs, func(c chair) bool { return !c.taken })
}

// showTables chooses some of a large room's: a plan's in turn, and otherwise those that are filling now.
func (v *welcomeView) showTables(c *ui.Context, all []lobbyTable) {
	v.tables = all
	switch planned := all[0].number != 0; {
	case len(all) > tablesAtOnce:
		pages := (len(all) + tablesAtOnce - 1) / tablesAtOnce
		from := int(c.Now.UnixNano()/int64(pageEvery)%int64(pages)) * tablesAtOnce
		full := len(slices.DeleteFunc(slices.Clone(all), func(t lobbyTable) bool { return !t.full() }))
		if !planned {
			from = min(max(full-tablesAtOnce/2, 0), len(all)-tablesAtOnce)
		}
		v.tables, v.note = all[from:min(from+tablesAtOnce, len(all))], fmt.Sprintf("%d of %d tables are full.", full, len(all))
	case !planned:
		v.note = "You’ll get your table when play starts."
	case all[len(all)-1].number == 0:
		v.note = "No number yet? You’ll get your table when play starts."
	}
}

// floorClass sizes the tables by how many there are.
func (v *welcomeView) floorClass() string {
	switch n := len(v.tables); {
	case n <= 2:
		return "floor named few"
	case n <= 6:
		return "floor named some"
	case n <= namedTables:
		return "floor named"
	case n <= 24:
		return "floor spaced"
	}
	return "floor"
}
