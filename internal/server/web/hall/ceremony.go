package hall

import (
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// ceremonyStage is the step of the prize-giving that the host has come to.
func ceremonyStage(c *ui.Context) templ.Component {
	switch cy := shared.NewCeremony(c); {
	case cy.Over():
		return closing(shared.Keepsake(c))
	case cy.Now < 0:
		return opening(c.Basics, shared.CardsMissing(c), shared.ForEveryone(c))
	default:
		return newPodium(c, cy).html()
	}
}

// mostLucky is how many winners of a named or draw prize the screen has room for. It names all that it can,
// since they cannot tell from their cards that they have won.
const mostLucky = 100

// A podiumView is one prize, with some of its places revealed.
type podiumView struct {
	*ui.Basics
	now, step         int
	count, name, icon string
	call              string // what the room is waiting for
	numbered          bool
	hidden            int
	cheering          bool // a winner has just been revealed
	places            []podiumPlace
}

// A podiumPlace has no more than its number until it is revealed, so that the page holds no winner early.
type podiumPlace struct{ ordinal, names, feat, payout string }

func newPodium(c *ui.Context, cy shared.Ceremony) *podiumView {
	prize := cy.Prizes[cy.Now]
	v := &podiumView{
		Basics: c.Basics, now: cy.Now, step: cy.Step, count: fmt.Sprintf("Prize %d of %d", cy.Now+1, len(cy.Prizes)),
		name: prize.Name, icon: prize.Icon, numbered: prize.HasPlaces, hidden: cy.Hidden, cheering: cy.Hidden < len(prize.Places),
	}
	if cy.Now == len(cy.Prizes)-1 && !prize.Prize.For.Given() {
		v.count = "The top prize"
	}
	most := 8
	switch {
	case prize.Prize.For.Given():
		most = mostLucky
	case len(prize.Places) > 1:
		most = 4
	}
	for i, p := range prize.Places {
		place := podiumPlace{ordinal: rules.Ordinal(p.Number)}
		if i >= cy.Hidden {
			place.names, place.feat, place.payout = shared.Winners(c, p, most), p.Feat, p.Payout
		}
		v.places = append(v.places, place)
	}
	switch {
	case !prize.Awarded():
		v.call, v.hidden, v.cheering = "And it goes to…", 1, false
	case cy.Hidden == 0:
	case len(v.places) == 1 || !prize.HasPlaces:
		v.call = "And it goes to…"
	case cy.Hidden > shared.Podium:
		v.call = "First, the runners-up…"
	default:
		v.call = "And in " + v.places[cy.Hidden-1].ordinal + " place…"
	}
	return v
}

// A remoteView is the host's buttons for the prize-giving.
type remoteView struct {
	*ui.Basics
	step, nextStep   int
	next             string // the label of the button that goes on, if there is one
	openTie          bool
	missingCardsPath string
	awarding         *awardView // the prize that the button awards, if it has no winner yet
	draws            bool       // or else the host chooses its winner
	others           []templ.Component
}

func ceremonyRemote(c *ui.Context) templ.Component {
	cy := shared.NewCeremony(c)
	v := &remoteView{Basics: c.Basics, step: cy.Step, nextStep: cy.Step + 1}
	if cy.Now < 0 {
		v.openTie = shared.OpenTie(c)
	} else if !cy.Over() {
		v.openTie = shared.OpenTieIn(c, cy.Prizes[cy.Now].Prize)
	}
	if cy.Step == 0 && shared.CardsMissing(c) != "" {
		v.missingCardsPath = missingCardsPath(c)
	}
	switch {
	case cy.Over():
	case v.missingCardsPath != "":
		v.next = "Start without them"
	case cy.Now < 0:
		v.next = "Start the prize-giving"
	case cy.Hidden == 1 || cy.Hidden > 0 && !cy.Prizes[cy.Now].HasPlaces:
		v.next = "Show who won"
	case cy.Hidden > shared.Podium:
		v.next = "Show the runners-up"
	case cy.Hidden > 1:
		v.next = "Show " + rules.Ordinal(cy.Prizes[cy.Now].Places[cy.Hidden-1].Number) + " place"
	case cy.Now < len(cy.Prizes)-1:
		v.next = "Next prize"
	default:
		v.next = "Show all the prizes"
	}
	v.offerAwards(c, cy)
	return v.html()
}

// offerAwards lets the host award the prize on the screen, or change its winner. At the end it offers any draw that was skipped.
func (v *remoteView) offerAwards(c *ui.Context, cy shared.Ceremony) {
	for _, award := range awardViews(c) {
		award.onScreen = true
		switch {
		case cy.Over() && canDraw(c, award.name):
			v.others = append(v.others, award.drawButton())
		case cy.Now < 0 || cy.Over() || !cy.Prizes[cy.Now].Prize.Same(rules.Prize{For: rules.Named, Name: award.name}):
		case len(award.winners) == 0:
			v.awarding, v.draws, v.next, v.nextStep = award, canDraw(c, award.name), "Show who won", cy.Step+cy.Hidden
			if v.draws {
				v.next = "Draw the winner"
			}
			if v.draws && len(cy.Prizes[cy.Now].Prize.Amounts) > 1 {
				v.next = "Draw the winners"
			}
		case cy.Hidden == 0:
			v.others = append(v.others, award.fold())
		}
	}
}
