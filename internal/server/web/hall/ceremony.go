package hall

import (
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A ceremony gives out the prizes from the last listed to the first, and then the
// door prize once it is drawn. Each takes two steps: what it is for, and who won it.
type ceremony struct {
	prizes       []shared.Prize
	total        int // the prizes, and the door prize
	step         int
	cardsMissing string // set only before it begins
}

func newCeremony(c *ui.Context) ceremony {
	cy := ceremony{prizes: shared.CeremonyPrizes(c)}
	cy.total = len(cy.prizes)
	if c.Pot.Door.Drawn() {
		cy.total++
	}
	cy.step = min(c.Ceremony, 2*cy.total+1)
	if cy.step == 0 {
		cy.cardsMissing = shared.CardsMissing(c)
	}
	return cy
}

func (cy ceremony) over() bool     { return cy.step > 2*cy.total }
func (cy ceremony) revealed() bool { return cy.step%2 == 0 }

// next is the label of the button that goes on.
func (cy ceremony) next() string {
	switch {
	case cy.cardsMissing != "":
		return "Start without them"
	case cy.step == 2*cy.total:
		return "Show all the prizes"
	case cy.step == 0:
		return "Start the prize-giving"
	case cy.revealed():
		return "Next prize"
	}
	return "Show who won"
}

// A ceremonyView is one step on the big screen.
type ceremonyView struct {
	*ui.Basics
	cy         ceremony
	icon, name string          // of the prize that is coming
	cards      templ.Component // the prize that is revealed, or at the end all of them
}

func ceremonyStage(c *ui.Context) templ.Component {
	cy := newCeremony(c)
	v := &ceremonyView{Basics: c.Basics, cy: cy}
	switch i := (cy.step - 1) / 2; {
	case cy.over():
		all := slices.Clone(cy.prizes)
		slices.Reverse(all)
		v.cards = templ.Join(shared.PrizeCards(c, all, 4), shared.DoorPrize(c))
	case cy.step == 0:
	case i == len(cy.prizes):
		v.icon, v.name, v.cards = "gift", shared.DoorWon(c).Name, shared.DoorPrize(c)
	default:
		p := cy.prizes[i]
		v.icon, v.name, v.cards = p.IconName(), c.Rules.PrizeName(p.Prize), shared.PrizeCards(c, []shared.Prize{p}, 8)
	}
	return v.html()
}

type ceremonyRemoteView struct {
	*ui.Basics
	cy               ceremony
	openTie          bool
	missingCardsPath string
	drawButton       templ.Component
}

// ceremonyRemote has the host's buttons for the ceremony.
func ceremonyRemote(c *ui.Context) templ.Component {
	v := &ceremonyRemoteView{
		Basics: c.Basics, cy: newCeremony(c), drawButton: templ.NopComponent,
		openTie: slices.ContainsFunc(ties(c), func(t tie) bool { return !t.rolled }),
	}
	if v.cy.cardsMissing != "" {
		v.missingCardsPath = missingCardsPath(c)
	}
	if v.cy.over() && c.Pot.Door.Winner == "" {
		v.drawButton = drawButton(c)
	}
	return v.html()
}
