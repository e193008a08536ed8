package play

import (
	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/ui"
)

// A fairnessView is what is known so far about the server's dice.
type fairnessView struct {
	*ui.Basics
	seedHash, seed string
	check          *live.DiceCheck // nil until it is done, and never changed after
}

func newFairnessView(c *ui.Context) *fairnessView {
	v := &fairnessView{Basics: c.Basics, seedHash: c.Game.SeedHash, check: c.Live.DiceCheck()}
	if c.Game.Seed != nil {
		v.seed = c.Game.Seed.String()
	}
	return v
}

// dicePage says how the server's dice can be checked, and checks them once it can.
func dicePage(c *ui.Context) (ui.Page, error) {
	if c.Game.Dice != rules.Rolled {
		return ui.Page{}, refusal.NotFound.Say("This event uses real dice, so there is nothing for us to check.")
	}
	return ui.Page{Title: "Are the dice fair?", Tab: ui.RulesTab, Body: newFairnessView(c).html(), Changed: c.Live.RoomChanged()}, nil
}

// diceNote gives the verdict on the server's dice, and links to how it is reached.
func diceNote(c *ui.Context) templ.Component {
	if c.Dice != rules.Rolled {
		return templ.NopComponent
	}
	return newFairnessView(c).note()
}
