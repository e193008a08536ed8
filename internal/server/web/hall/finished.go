package hall

import (
	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A finishedView is the Host page once the event is over.
type finishedView struct {
	*ui.Basics
	cardsMissing, missingCardsPath string
	rollOffs                       []*rollOffView

	roomHeading, mixupCards, hostMenu, drawButton, prizes templ.Component
	payout                                                templ.Component // nil if there is no money
}

func finished(c *ui.Context) templ.Component {
	v := &finishedView{
		Basics: c.Basics, cardsMissing: shared.CardsMissing(c),
		rollOffs:    ui.Map(ties(c), func(t tie) *rollOffView { return &rollOffView{t, c.Rules.PrizeName(t.prize), c.People(t.tied...)} }),
		roomHeading: shared.RoomHeading(c), mixupCards: mixupCards(c), hostMenu: hostMenu(c), drawButton: drawButton(c), prizes: shared.PrizeList(c),
	}
	if v.cardsMissing != "" {
		v.missingCardsPath = missingCardsPath(c)
	}
	if out := shared.Payout(c); out.Fund > 0 || c.Pot.BuyIn > 0 {
		v.payout = shared.PayoutTable(c, out)
	}
	return v.html()
}

// missingCardsPath is the grid of the first game that lacks a card.
func missingCardsPath(c *ui.Context) string {
	first := 1
	for first < c.Rules.Games && len(shared.CardsOut(c, first)) == 0 {
		first++
	}
	return c.Path("entry") + "?game=" + ui.Number(first)
}

// drawButton draws the door prize, or draws it again.
func drawButton(c *ui.Context) templ.Component {
	if !c.Pot.Door.Offered() || c.Results().Rounds == 0 {
		return templ.NopComponent
	}
	return drawForm(c.Person(c.Pot.Door.Winner))
}
