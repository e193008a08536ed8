package play

import (
	"fmt"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A playingView is a player's page while their table plays.
type playingView struct {
	*ui.Basics
	table     int
	target    dice.Face
	rung      bool
	practice  bool
	bellCause string

	heading, board, rollBar, ending, history templ.Component
}

func newPlayingView(t tableContext) *playingView {
	return &playingView{
		Basics: t.Basics, table: t.table.Number, target: t.round.Target, rung: t.round.Bell != 0, practice: shared.Practice(t.Context),
		heading: shared.TableHeading(t.Context, t.round, t.table), ending: shared.Ending(t.Context, t.round, t.table),
		board: board(t), rollBar: rollBar(t), history: history(t), bellCause: t.Game.BellCause(t.round),
	}
}

func playing(t tableContext) templ.Component { return newPlayingView(t).html() }

// watchPage follows one table.
func watchPage(c *ui.Context) (ui.Page, error) {
	n, _ := strconv.Atoi(c.Request.PathValue("table"))
	r := c.Game.Seating()
	if r == nil && c.Game.Picking != nil {
		return tablesPage(c)
	}
	if r == nil || r.Table(n) == nil || c.Dice == rules.Cards {
		return ui.Page{}, refusal.NotFound.Say("There is no such table.")
	}
	t := tableContext{Context: c, round: r, table: r.Table(n)}
	var outcome string
	if t.table.Done() {
		outcome = t.outcome()
	}
	body := newPlayingView(t).watch(shared.PausedNote(c), outcome)
	return ui.Page{Title: c.Game.TableName(n), Tab: ui.TablesTab, Body: body, Changed: t.changed(), Say: t.say()}, nil
}

// A roundOverView is a player's page once their table is done.
type roundOverView struct {
	*ui.Basics
	round           int
	rung, roundDone bool
	outcome, totals string
	bellCause       string
	whereNext       []string // for each person on this phone whose table is done
	nextRoundAt     time.Time

	tiebreaks, board                 templ.Component
	nextStepButton, history, leaders templ.Component // nil unless they are shown
}

func roundOver(t tableContext) templ.Component {
	c := t.Context
	v := &roundOverView{
		Basics: c.Basics, round: t.round.Number, rung: t.round.Bell != 0, roundDone: t.round.Done(), outcome: t.outcome(),
		whereNext: []string{addressed(c, t.me, whereNext(c, t.me, t))}, nextRoundAt: ui.Deadline(c.Game.NextRoundAt()),
		tiebreaks: tiebreaks(t), board: board(t), bellCause: c.Game.BellCause(t.round),
	}
	for _, id := range c.Mine {
		if id != t.me && c.Game.Seated(id) && seatedAt(c, id).table.Done() {
			v.whereNext = append(v.whereNext, addressed(c, id, whereNext(c, id, seatedAt(c, id))))
		}
	}
	if c.IsHost && shared.WaitsForHost(c) {
		v.nextStepButton = shared.NextStepButton(c)
	}
	if c.ByPost || c.Dice == rules.Typed {
		v.history = history(t)
	}
	if c.AtBreak {
		v.totals, v.leaders = totalsSoFar(c, t.me), leaders(c)
	}
	return v.html()
}

// whereNext tells a player whose table is done where to go, and with whom once that is known.
func whereNext(c *ui.Context, me record.ID, t tableContext) string {
	if c.LastRound() {
		return "That was your last round."
	}
	if c.Game.Held {
		return "The host is changing the seats."
	}
	next := c.Game.NextTable(t.table, me)
	if next == 0 {
		return "Someone stays put, so your next table depends on another table’s score. It will show here."
	}
	move, stay := "Go to ", "Stay at "
	if c.Game.ByPost() { // nobody walks anywhere
		move, stay = "You play next at ", "You stay at "
	}
	where := move + c.Game.AtTable(next)
	if next == t.table.Number {
		where = stay + c.Game.AtTable(next)
	}
	seats, known := c.Game.AssignedAt(next)
	partner, keeps := t.table.Seats.PartnerOf(me), c.Rules.KeepsPartners(next)
	switch {
	case keeps && c.Game.NextTable(t.table, partner) == next:
		return fmt.Sprintf("%s, and keep %s as your partner.", where, c.Name(partner))
	case c.Rules.Partners == rules.Chosen && !keeps:
		return where + ", and pick a new partner."
	case !known:
		return where + "."
	}
	return fmt.Sprintf("%s. Your partner is %s.", where, c.Name(seats.PartnerOf(me)))
}

// joining is the page of someone who has a seat from the next round.
func joining(t tableContext) templ.Component {
	var next string
	if t.table.Done() {
		next = addressed(t.Context, t.me, whereNext(t.Context, t.me, t))
	}
	return seatNextRound(t.Basics, t.Game.AtTable(t.table.Number), next)
}
