package hall

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

const (
	// seatsAtOnce fills a TV with names that can be read from the back of a hall.
	seatsAtOnce = 32
	pageEvery   = 8 * time.Second
)

// A screenView is the big screen: what the whole room needs to know now.
type screenView struct {
	*ui.Basics
	showsJoining         bool // a watcher's screen may not show the join code
	stage, funds, remote templ.Component
}

func screenPage(c *ui.Context) (ui.Page, error) {
	v := &screenView{Basics: c.Basics, funds: shared.FundsStrip(c), showsJoining: c.IsHost || c.Token(access.Identity{Role: access.Screen}) != ""}
	switch c.Phase {
	case game.Signup:
		v.stage = welcomeStage(c, v.showsJoining)
	case game.Finished:
		v.stage = ceremonyStage(c)
	default:
		v.stage = playStage(c)
	}
	if c.IsHost && c.Finished {
		v.remote = ceremonyRemote(c)
	} else if c.IsHost {
		mayRetract := c.Dice == rules.Cards && c.Game.Current() != nil && c.Bell == 0 && c.Game.MayRetract()
		v.remote = playRemote(c.Basics, c.Dice == rules.Cards && c.Started && (cardsDue(c) || !shared.CallsRounds(c)), mayRetract, shared.NextStepButton(c))
		if _, due := shared.CardsToType(c); c.Dice == rules.Cards && c.Started && !due {
			v.remote = finishRemote(c.Basics)
		}
	}
	if stage, remote, showing := shared.RaffleStage(c); showing {
		v.stage, v.remote = stage, remote
	}
	p := ui.Page{Title: "Big screen", Frame: ui.BigScreen, Script: "screen.js", Body: v.html(), Changed: c.Live.AnyChanged(), Awake: !c.ByPost}
	if len(c.Guests.All) > seatsAtOnce || c.Books.Shown.Sponsors { // both take turns
		p.Changed.After = c.Now.Truncate(pageEvery).Add(pageEvery).Sub(c.Now)
	}
	return p, nil
}

// A stageView is the big screen during play.
type stageView struct {
	*ui.Basics
	progress  string
	target    dice.Face
	bellAt    time.Time
	race      *raceView // nil if no table's race rings the bell
	cheers    []cheer
	bellCause string

	findingSeats  bool
	seats         []shared.Seated
	paging        ui.Paging
	partnersKnown bool

	uncalled   bool   // the room keeps track of the rounds itself
	handingIn  string // how many of its cards are typed, once any is
	cardsDue   bool
	gameToType int
	tablesOut  string

	sidelines templ.Component
}

type raceView struct {
	table  string
	teams  [2]string
	points [2]int
}

func playStage(c *ui.Context) templ.Component {
	v := &stageView{
		Basics: c.Basics, progress: shared.Progress(c), bellAt: ui.Deadline(c.Game.BellAt()), cheers: cheers(c),
		findingSeats: findingSeats(c), cardsDue: c.Dice == rules.Cards && c.Round%c.Rules.Rounds == 0, gameToType: c.Round / c.Rules.Rounds, sidelines: templ.NopComponent,
	}
	if c.Phase == game.Playing {
		v.target = c.Game.Current().Target
		if shared.Target(c) == 0 {
			v.progress, v.uncalled = fmt.Sprintf("Let’s play! Start with %ds", v.target), true
			if v.handingIn = handingIn(c); v.handingIn != "" {
				v.progress, v.findingSeats = c.Title, false
			}
		}
		if t := frontRunner(c); t != nil {
			v.race = &raceView{c.Game.TableName(t.Number), [2]string{c.Game.TeamName(t.Lineup(), 0), c.Game.TeamName(t.Lineup(), 1)}, t.Points}
		}
	}
	if v.findingSeats {
		lines, paging := seatPage(c)
		v.seats, v.paging, v.partnersKnown = shared.SeatedViews(c, lines), paging, partnersKnown(c)
	} else if c.Bell != 0 && c.Dice != rules.Cards {
		v.tablesOut, v.bellCause = tablesOut(c), c.Game.BellCause(c.Game.Current())
	}
	if !v.findingSeats || len(c.Guests.All) <= seatsAtOnce*3/4 || c.AtBreak {
		v.sidelines = sidelines(c, v.cheers)
	}
	return v.html()
}

// handingIn says how the typing of cards stands, or nothing before it has begun.
func handingIn(c *ui.Context) string {
	gameNumber, due := shared.CardsToType(c)
	people := len(shared.CardHolders(c))
	switch {
	case !due:
		return "The cards are in. Prizes next!"
	case shared.GameBegun(c, gameNumber):
		return fmt.Sprintf("%d of %d cards are in", people-len(shared.CardsOut(c, gameNumber)), people)
	case gameNumber > 1:
		return fmt.Sprintf("On with game %d!", gameNumber)
	}
	return ""
}

// findingSeats reports whether people are still on their way to their tables.
func findingSeats(c *ui.Context) bool {
	r := c.Game.Current()
	if c.Game.Phase() != game.Playing {
		return true
	}
	if r.Bell != 0 || len(r.Tables) == 0 {
		return false
	}
	// One quick table must not take the list away from a hall that is still moving.
	begun := 0
	for _, t := range r.Tables {
		if t.Rolls > 0 || shared.Leading(t) > 0 || t.Done() {
			begun++
		}
	}
	return 2*begun < len(r.Tables) && shared.Leading(r.Tables[0]) < (c.Rules.Goal+2)/3
}

// seatPage is the page of names that is due, or those that a search finds.
func seatPage(c *ui.Context) ([]shared.SeatLine, ui.Paging) {
	var tables []record.Seats
	switch c.Game.Phase() {
	case game.Between:
		tables = c.Game.Assigned()
	case game.Playing:
		tables = seatsOf(c.Game.Seating())
	default:
		tables = c.Game.Tables()
	}
	all := shared.SeatLines(c, tables)
	lines, p := ui.Paginate(c, all, seatsAtOnce, func(l shared.SeatLine) string { return c.Label(l.ID) })
	if p.Search == "" {
		p.Page = int(c.Now.UnixNano()/int64(pageEvery)%int64(p.Pages)) + 1
		lines = all[(p.Page-1)*seatsAtOnce : min(p.Page*seatsAtOnce, len(all))]
	}
	return lines, p
}

// partnersKnown reports whether a seat list can say who plays with whom.
func partnersKnown(c *ui.Context) bool {
	return c.Rules.Partners == rules.Assigned || c.Game.Phase() == game.Playing && c.Game.Dice != rules.Cards
}

// frontRunner returns the racing table that is nearest to ringing the bell.
func frontRunner(c *ui.Context) *game.Table {
	var best *game.Table
	for _, t := range c.Game.Current().Tables {
		if c.Game.Dice != rules.Cards && c.Rules.RingsBell(t.Number) && (best == nil || shared.Leading(t) > shared.Leading(best)) {
			best = t
		}
	}
	return best
}

// A cheer is a Bunco, for the room to see.
type cheer struct {
	game.Marked
	table   int
	person  ui.Person
	atTable string
}

// cheers returns this round's latest Buncos, the newest first.
func cheers(c *ui.Context) []cheer {
	var all []cheer
	if r := c.Game.Current(); r != nil {
		for _, t := range r.Tables {
			for _, m := range t.Marks {
				if m.Mark == rules.Bunco {
					all = append(all, cheer{Marked: m, table: t.Number})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b cheer) int { return b.Seq - a.Seq })
	return ui.Map(all[:min(len(all), 3)], func(latest cheer) cheer {
		latest.person, latest.atTable = c.Person(latest.Player), c.Game.AtTable(latest.table)
		return latest
	})
}

// A sidelinesView is the leaders, the Bear and the latest Buncos.
type sidelinesView struct {
	*ui.Basics
	noun    string
	leaders []leader
	bear    ui.Person
	cheers  []cheer
}

type leader struct {
	label string
	count int
}

func sidelines(c *ui.Context, cheers []cheer) templ.Component {
	by := shared.MainColumn(c)
	v := &sidelinesView{Basics: c.Basics, noun: by.Name, bear: c.Person(c.Game.Bear), cheers: cheers}
	if by.Feat != rules.MostBuncos {
		v.noun = strings.ToLower(v.noun)
	}
	if c.Dice == rules.Cards && (shared.GameBegun(c, game.WholeNight) || shared.GameBegun(c, c.Rules.Games)) {
		return v.html() // the leaders would give away a prize
	}
	rows := c.Ranking(by.Feat)
	for _, p := range rows[:min(len(rows), 5)] {
		if count := *p.Of(by.Feat); count != 0 {
			v.leaders = append(v.leaders, leader{c.Label(p.ID), count})
		}
	}
	return v.html()
}
