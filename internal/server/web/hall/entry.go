package hall

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A gridView is what the two grids of paper totals have in common.
type gridView struct {
	*ui.Basics
	rows    []entryRow
	paging  ui.Paging
	unsaved int // rows that were sent and not saved
}

func newGridView(c *ui.Context, rows []entryRow, paging ui.Paging) *gridView {
	v := &gridView{Basics: c.Basics, rows: rows, paging: paging}
	for _, note := range sentRows(c) {
		if note.Problem != "" {
			v.unsaved++
		}
	}
	return v
}

// entryPage is the grid for typing paper totals: by table, or with cards by person.
// It does not follow the event, so that nothing moves under the host's fingers.
func entryPage(c *ui.Context) (ui.Page, error) {
	p := ui.Page{Title: "Type the scores", Tab: ui.HostTab, Frame: ui.Wide, Script: "grid.js", Awake: c.AtTables()}
	switch {
	case c.Dice.ByRoll():
		return p, refusal.NotFound.Say("This event’s scores come from its rolls, so there are none to type.")
	case c.Round == 0:
		return p, refusal.NotStarted.Say("There are no scores to type until play has started.")
	case !c.IsHost:
		return p, c.MustHost()
	case c.Dice == rules.Cards:
		p.Body = cardGrid(c, chosenGame(c))
	default:
		p.Body = sheetGrid(c, chosenRound(c))
	}
	return p, nil
}

// chosenRound returns the round in the page's address, or else the latest.
func chosenRound(c *ui.Context) *game.Round {
	return c.Game.Rounds[c.QueryInt("round", c.Round, c.Round)-1]
}

type sheetGridView struct {
	*gridView
	round, tables int
	done, current bool
	howToType     string
}

func sheetGrid(c *ui.Context, r *game.Round) templ.Component {
	tables := r.Tables
	if c.Request.URL.Query().Get("only") == "out" {
		// A row that was just sent stays, so that the host sees what became of it.
		tables = slices.DeleteFunc(slices.Clone(tables), func(t *game.Table) bool {
			return t.Done() && !slices.Contains(c.Request.PostForm["row"], sheetKey(r, t))
		})
	}
	tables, paging := ui.Paginate(c, tables, 25, func(t *game.Table) string { return shared.FindableTable(c, t.Number, t.Lineup()) })
	paging.Total = 4 * len(r.Tables)
	rows := ui.Map(tables, func(t *game.Table) entryRow { return sheetRow(c, r, t) })
	return (&sheetGridView{newGridView(c, rows, paging), r.Number, len(r.Tables), r.Done(), r == c.Game.Current(), howToType(c, r)}).html()
}

func howToType(c *ui.Context, r *game.Round) string {
	if r == c.Game.Current() {
		return "Type each team’s points and press Enter. To take a score back, empty its boxes."
	}
	return "Type each team’s points and press Enter."
}

// chosenGame returns the game in the page's address, or else the one whose cards come next.
func chosenGame(c *ui.Context) int {
	if c.Request.URL.Query().Get("game") == gameKey(game.WholeNight) {
		return game.WholeNight
	}
	next, _ := shared.CardsToType(c)
	return c.QueryInt("game", c.Rules.Games, next)
}

type cardGridView struct {
	*gridView
	game, cardsOut int
	cardsMissing   string
	handedIn       bool
	onward         templ.Component // nil until some of these cards are in
}

func cardGrid(c *ui.Context, gameNumber int) templ.Component {
	people, paging := ui.Paginate(c, c.SortByName(shared.CardHolders(c)), 50, c.Label)
	rows := ui.Map(people, func(id record.ID) entryRow { return cardRow(c, gameNumber, id) })
	v := &cardGridView{gridView: newGridView(c, rows, paging), game: gameNumber, cardsOut: len(shared.CardsOut(c, gameNumber)), handedIn: handedInCard(c) != nil}
	switch next, due := shared.CardsToType(c); {
	case v.unsaved > 0:
	case c.Finished:
		v.cardsMissing = shared.CardsMissing(c)
	case v.cardsOut > 0 && (due && next == gameNumber || !shared.GameBegun(c, gameNumber)):
		v.onward = goOnWithout(c, gameNumber)
	case !due:
		v.onward = finishForm(c)
	case shared.CallsRounds(c) && !cardsDue(c):
		v.onward = largeLink(c.Path("host"), "On with the game")
	default:
		v.onward = largeLink(cardsPath(c, next), "Next: the cards for game "+ui.Number(next))
	}
	return v.html()
}

func (v *cardGridView) howToType() string {
	what := "what is on each player’s card for this game"
	if v.game == game.WholeNight {
		what = "each player’s totals for the whole night"
	}
	return "Type " + what + ", with Enter after each number. To remove someone’s numbers, empty the boxes."
}
