package hall

import (
	"cmp"
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// onPaper is the Host page while people keep their own cards. She need press nothing until they hand them in.
func (m *moment) onPaper(c *ui.Context) {
	gameNumber, due := shared.CardsToType(c)
	typeCards := func(link func(path, label string) templ.Component) templ.Component {
		if gameNumber == game.WholeNight || c.Rules.Games == 1 {
			return link(c.Path("entry"), "Type the scores")
		}
		return link(cardsPath(c, gameNumber), "Type the cards for game "+ui.Number(gameNumber))
	}
	screen := smallLink(c.Path("screen"), "Big screen")
	switch calling := shared.CallsRounds(c); {
	case !due:
		m.line, m.large = cmp.Or(shared.CardsMissing(c), "Every card is in."), largeLink(c.Path("finish"), "Next: finish the night")
		m.beside = []templ.Component{screen}
		return
	case !calling:
		m.line, m.large = paperLine(c, gameNumber), typeCards(largeLink)
		m.beside = []templ.Component{sideBySide(screen, goOnWithout(c, gameNumber)), callRounds(bellButton(c.Basics, false), shared.NextStepForHostPage(c, false))}
	case c.Bell == 0:
		m.line, m.large = whenToRing(c.Rules), bellButton(c.Basics, true)
		m.beside = []templ.Component{sideBySide(typeCards(smallLink), screen), shared.NextStepForHostPage(c, false)}
	case cardsDue(c):
		m.line, m.large = "That’s the end of the game. People add up their cards.", typeCards(largeLink)
		m.beside = []templ.Component{sideBySide(bellButton(c.Basics, false), screen), shared.NextStepForHostPage(c, false)}
	default:
		m.line, m.large = "People write down their score, and move.", shared.NextStepForHostPage(c, true)
		m.beside = []templ.Component{sideBySide(bellButton(c.Basics, false), screen)}
	}
	if !shared.MovedThemselves(c) && len(shared.CardsOut(c, 1)) == len(shared.CardHolders(c)) {
		m.below = append(m.below, firstTables(shared.TableGlance(c, mostGlanced)))
	}
	m.below = append(m.below, ownCards(c.Basics))
}

// whenToRing tells the host of a paper night what to listen for.
func whenToRing(r *rules.Rules) string {
	var when []string
	switch {
	case r.RingsBell(2):
		when = append(when, "a table calls out")
	case r.RingsBell(1):
		when = append(when, "the head table calls out")
	case r.RoundTime > 0:
		when = append(when, "time is up")
	case r.Races(1):
		when = append(when, "every table has finished")
	}
	if r.BuncoRingsBell {
		when = append(when, "anyone rolls a "+r.Called)
	}
	return "Ring the bell when " + rules.List(when, "or") + "."
}

// goOnWithout is the way on when some cards will never come. It is nil until one is in.
func goOnWithout(c *ui.Context, gameNumber int) templ.Component {
	switch {
	case !shared.GameBegun(c, gameNumber):
		return nil
	case gameNumber == game.WholeNight || gameNumber == c.Rules.Games:
		return smallLink(c.Path("finish"), "Finish without the rest")
	}
	return smallLink(cardsPath(c, gameNumber+1), "Go on to game "+ui.Number(gameNumber+1)+" without the rest")
}

func paperLine(c *ui.Context, gameNumber int) string {
	out, people := len(shared.CardsOut(c, gameNumber)), len(shared.CardHolders(c))
	switch {
	case out < people:
		return rules.Count(out, "card") + " still to type."
	case gameNumber > 1:
		return fmt.Sprintf("Game %d’s cards are in.", gameNumber-1)
	}
	return fmt.Sprintf("Start with %ds, and enjoy it! There is nothing to press until people hand in their cards.", c.Game.Current().Target)
}

// cardsDue reports whether the last bell of a game, or of the night, has rung and its cards are still to be typed.
func cardsDue(c *ui.Context) bool {
	if c.Dice != rules.Cards || c.Bell == 0 || c.Round%c.Rules.Rounds != 0 {
		return false
	}
	gameNumber, due := shared.CardsToType(c)
	return due && (c.LastRound() || gameNumber != game.WholeNight && gameNumber <= c.Round/c.Rules.Rounds)
}

func cardsPath(c *ui.Context, gameNumber int) string {
	return c.Path("entry") + "?game=" + gameKey(gameNumber)
}

func gameKey(gameNumber int) string {
	if gameNumber == game.WholeNight {
		return "all"
	}
	return ui.Number(gameNumber)
}

// A finishView asks for what the cards do not say, and ends a paper night.
type finishView struct {
	*ui.Basics
	warning  string
	asksBear bool
	holder   record.ID
	people   []ui.Person
}

// mostBearChoices is how many names are shown to tap. More go in a list.
const mostBearChoices = 24

func finishForm(c *ui.Context) templ.Component {
	seated := ui.Map(shared.SeatLines(c, c.Game.Tables()), func(l shared.SeatLine) ui.Person { return c.Person(l.ID) })
	return (&finishView{c.Basics, shared.CardsMissing(c), c.Rules.Bear != rules.NoMark, c.Game.Bear, seated}).html()
}

func finishPage(c *ui.Context) (ui.Page, error) {
	if c.Dice != rules.Cards || !c.Started {
		return ui.Page{}, refusal.NotFound.Say("This page finishes a night that is being played on paper scorecards.")
	}
	body := finishedAlready(c.Basics)
	if !c.Finished {
		body = finishFrame(c.Basics, finishForm(c))
	}
	return ui.Page{Title: "Finish", Tab: ui.HostTab, Body: body, Changed: c.Live.RoomChanged()}, c.MustHost()
}
