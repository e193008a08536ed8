package shared

import (
	"fmt"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

// NextStepButton is the host's one button that moves the event on.
func NextStepButton(c *ui.Context) templ.Component {
	if !c.IsHost {
		return templ.NopComponent
	}
	label := nextStep(c)
	if label == "" {
		return templ.NopComponent
	}
	return nextStepForm(StartButtons(c, label))
}

// NextStepForHostPage is NextStepButton as the Host page's large button, or as a small one. It is nil if there is no step to take.
func NextStepForHostPage(c *ui.Context, large bool) templ.Component {
	label := nextStep(c)
	if label == "" {
		return nil
	}
	return nextStepForm((&startView{c.Basics, label, large, asksForTarget(c)}).folded())
}

type startView struct {
	*ui.Basics
	label                  string
	primary, asksForTarget bool
}

// StartButtons are the fields and buttons of a form that starts the coming round.
func StartButtons(c *ui.Context, label string) templ.Component {
	return (&startView{c.Basics, label, WaitsForHost(c) && c.Game.Picking == nil, asksForTarget(c)}).html()
}

// nextStep is the label of the host's button that moves the event on, if there is one.
func nextStep(c *ui.Context) string {
	g := c.Game
	coming, nth := c.Rules.GameOf(len(g.Rounds) + 1)
	switch phase := g.Phase(); {
	case phase == game.Signup && len(c.Starters()) > 0 && !c.Invitation.CalledOff:
		return "Start playing"
	case phase == game.PickingPhase:
		return "Start now, without waiting for picks"
	case phase != game.Between && (g.Dice != rules.Cards || phase != game.Playing || c.LastRound()):
		return ""
	case nth == 1:
		return fmt.Sprintf("Start game %d", coming)
	default:
		return fmt.Sprintf("Start round %d", nth)
	}
}

// WaitsForHost reports whether nothing will happen until the host presses on.
func WaitsForHost(c *ui.Context) bool {
	_, opens := c.Game.NextRoundAt()
	_, assigns := c.Game.PickBy()
	ringFirst := c.Game.Dice == rules.Cards && c.Game.Started() && (c.Game.Current() == nil || c.Game.Current().Bell == 0)
	return nextStep(c) != "" && !opens && !assigns && !ringFirst
}

// asksForTarget reports whether the head table's real die may choose the coming number.
func asksForTarget(c *ui.Context) bool {
	return c.Game.Dice != rules.Rolled && c.Game.FixedTarget() == 0 && (c.Game.Picking == nil || c.Game.Picking.Target == 0)
}

// HoldButton stops the coming round from starting by itself, and opens the page for reseating.
func HoldButton(c *ui.Context, label string) templ.Component { return holdButton(c.Round+1, label) }
