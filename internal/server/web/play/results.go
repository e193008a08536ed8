package play

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A resultsView is who won what.
type resultsView struct {
	*ui.Basics
	withheld         bool
	prizes, diceNote templ.Component
	keepsake         templ.Component // nil until the prizes have been given out
}

func resultsPage(c *ui.Context) (ui.Page, error) {
	v := &resultsView{Basics: c.Basics}
	if c.Finished {
		v.withheld = !c.IsHost && shared.InSuspense(c)
		v.prizes, v.diceNote = shared.PrizeList(c), diceNote(c)
	}
	// A game on phones may never have a prize-giving.
	if shared.CeremonyOver(c) || c.Finished && c.Dice.ByRoll() && c.Ceremony == 0 {
		v.keepsake = shared.Keepsake(c)
	}
	return ui.Page{Title: "Results", Tab: ui.ScoresTab, Script: "keepsake.js", Body: v.html(), Changed: c.Live.RoomChanged()}, nil
}

// A finaleView is a player's page once the event is over.
type finaleView struct {
	*ui.Basics
	won                         []string
	totals, lastOutcome         string
	practice                    bool
	tiebreaks, prizes, diceNote templ.Component
}

func finale(c *ui.Context, me record.ID) templ.Component {
	v := &finaleView{Basics: c.Basics, totals: totalsSoFar(c, me), practice: shared.Practice(c), prizes: shared.AllPrizes(c), diceNote: diceNote(c)}
	for _, a := range c.Results().Awards {
		if a.Player == me {
			v.won = append(v.won, awardInWords(c, a))
		}
	}
	if c.Game.Current() != nil && shared.PlayedRound(c, me) && c.Dice != rules.Cards {
		t := seatedAt(c, me)
		v.lastOutcome, v.tiebreaks = t.outcome(), tiebreaks(t)
	}
	if shared.InSuspense(c) {
		return shared.Withheld(c, me, v.html())
	}
	return v.html()
}

func awardInWords(c *ui.Context, a game.Award) string {
	words := c.Game.AwardName(a)
	if len(a.Tied) > 1 {
		words += " (tied)"
	}
	return game.Won{Name: words, Amount: a.Amount}.Words(shared.MoneyAmongPrizes(c))
}
