package hall

import (
	"fmt"
	"slices"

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
	if cy.Now == len(cy.Prizes)-1 && !prize.Door {
		v.count = "The top prize"
	}
	most := 8
	if len(prize.Places) > 1 {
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
	case undrawn(cy):
		v.call, v.hidden, v.cheering = "And it goes to…", 1, false
	case cy.Hidden == 0:
	case len(v.places) == 1:
		v.call = "And it goes to…"
	case cy.Hidden > shared.Podium:
		v.call = "First, the runners-up…"
	default:
		v.call = "And in " + v.places[cy.Hidden-1].ordinal + " place…"
	}
	return v
}

// undrawn reports whether the prize on the screen is a door prize with no winner yet.
func undrawn(cy shared.Ceremony) bool {
	return cy.Now >= 0 && !cy.Over() && len(cy.Prizes[cy.Now].Places[0].Winners) == 0
}

// A remoteView is the host's buttons for the prize-giving.
type remoteView struct {
	*ui.Basics
	step, nextStep   int
	next, do         string // the label of the button that goes on, if there is one, and its form
	openTie          bool
	missingCardsPath string
	drawButton       templ.Component
}

func ceremonyRemote(c *ui.Context) templ.Component {
	cy := shared.NewCeremony(c)
	v := &remoteView{
		Basics: c.Basics, step: cy.Step, nextStep: cy.Step + 1, do: "ceremony", drawButton: templ.NopComponent,
		openTie: shared.OpenTie(c),
	}
	if cy.Step == 0 && shared.CardsMissing(c) != "" {
		v.missingCardsPath = missingCardsPath(c)
	}
	switch {
	case cy.Over():
		if slices.ContainsFunc(cy.Prizes, func(a shared.Announcement) bool { return len(a.Places[0].Winners) == 0 }) {
			v.drawButton = drawButton(c)
		}
	case v.missingCardsPath != "":
		v.next = "Start without them"
	case cy.Now < 0:
		v.next = "Start the prize-giving"
	case undrawn(cy):
		v.next, v.do, v.nextStep = "Draw the winner", "draw-and-show", cy.Step+cy.Hidden
	case cy.Hidden > shared.Podium:
		v.next = "Show the runners-up"
	case cy.Hidden > 1:
		v.next = "Show " + rules.Ordinal(cy.Prizes[cy.Now].Places[cy.Hidden-1].Number) + " place"
	case cy.Hidden == 1:
		v.next = "Show who won"
	case cy.Now < len(cy.Prizes)-1:
		v.next = "Next prize"
	default:
		v.next = "Show all the prizes"
	}
	// Its winner may have gone home.
	if cy.Now >= 0 && !cy.Over() && cy.Prizes[cy.Now].Door && cy.Hidden == 0 && !undrawn(cy) {
		v.drawButton = drawButton(c)
	}
	return v.html()
}
