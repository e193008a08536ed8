package hall

import (
	"fmt"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/seatplan"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A deskView is the Host page during play.
type deskView struct {
	*ui.Basics
	tablesOut, endWarning string
	bellAt                time.Time
	cardsDue, mayRetract  bool
	gameToType            int
	unlinked              []ui.Person
	bearHolder            string
	bearChoices           []ui.Option

	roomHeading, pausedNote, nextStepButton, mixupCards, waitingCard, hostMenu, tableGrid templ.Component
}

func desk(c *ui.Context) templ.Component {
	v := &deskView{
		Basics: c.Basics, endWarning: endWarning(c), bellAt: ui.Deadline(c.Game.BellAt()),
		cardsDue: cardsDue(c), gameToType: gameToType(c), mayRetract: c.Game.MayRetract(), unlinked: unlinked(c),
		roomHeading: shared.RoomHeading(c), pausedNote: shared.PausedNote(c), nextStepButton: shared.NextStepButton(c),
		mixupCards: mixupCards(c), waitingCard: shared.WaitingCard(c), hostMenu: hostMenu(c), tableGrid: templ.NopComponent,
	}
	if c.Dice == rules.Tallied && c.Phase == game.Playing {
		v.tablesOut = tablesOut(c)
	}
	if c.Dice != rules.Cards || c.Round == 1 {
		v.tableGrid = shared.TableGrid(c)
	}
	if c.Dice == rules.Cards && c.LastRound() && c.Rules.Bear != rules.NoMark {
		v.bearHolder = c.Name(c.Game.Bear)
		v.bearChoices = ui.Map(shared.SeatLines(c, c.Game.Tables()), func(l shared.SeatLine) ui.Option {
			return ui.Option{Value: string(l.ID), Label: c.Label(l.ID)}
		})
	}
	return v.html()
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

// cardsDue reports whether, with cards, a game's last bell has rung.
func cardsDue(c *ui.Context) bool {
	r := c.Game.Current()
	return c.Game.Dice == rules.Cards && r != nil && r.Number%c.Rules.Rounds == 0 && r.Bell != 0
}

func endWarning(c *ui.Context) string {
	if c.Game.Dice == rules.Cards {
		if c.Rules.Bear != rules.NoMark && c.Game.Bear == "" {
			return shared.CardsMissing(c) + " Nobody has the Bear, and that can’t change once you finish."
		}
		return shared.CardsMissing(c) + " No more rounds can be played, but you can still type and correct cards."
	}
	warning := "This can’t be undone. The prizes will go by the " + rules.Count(c.Game.RoundsDone(), "round") + " finished so far."
	if c.Game.Phase() == game.Playing {
		warning += " The round being played won’t count."
	}
	return warning
}

// nextRound starts the coming round, with the host's own seating if the form has one.
func nextRound(r *handle.Request, f handle.Form) (next string, err error) {
	a := game.NextRound{Round: f.Hidden("round"), Phase: game.Phase(f.Get("phase")), Target: dice.Face(f.Hidden("target"))}
	if f.Has("plan") {
		plan, err := seatplan.Parse(f.Get("plan"))
		if err != nil {
			return "", err
		}
		a.Drafted = f.Hidden("drafted")
		a.Tables, r.FormResult, next = plan, plan, ui.Path(r.Event.ID, "host")
	}
	_, err = r.Do(f, a)
	return next, err
}
