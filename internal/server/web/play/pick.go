package play

import (
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A pickView is a player's page while partners are picked.
type pickView struct {
	*ui.Basics
	round                         int
	atTable, heading, lastOutcome string
	partner, settledBy            string // once the table has picked
	lastPartner                   string
	pickBy                        time.Time

	buttons, nextStepButton, undoButton, latest templ.Component // nil unless they are shown
}

func pick(c *ui.Context, me record.ID, t *game.PickingTable) templ.Component {
	v := &pickView{Basics: c.Basics, round: c.Game.Picking.Round, atTable: c.Game.AtTable(t.Number), pickBy: ui.Deadline(c.Game.PickBy())}
	if shared.PlayedRound(c, me) {
		v.lastOutcome = seatedAt(c, me).outcome()
		if c.Dice == rules.Typed {
			v.undoButton = undoButton(seatedAt(c, me))
		}
	}
	if t.Settled {
		v.partner = c.Name(t.Seats.PartnerOf(me))
		if c.Game.PairsStay(v.round, t.Number) {
			v.settledBy = "Partners stay together at this table."
		} else if t.PickedBy != me {
			v.settledBy = c.Name(t.PickedBy) + " picked first."
		}
	} else {
		v.heading, v.lastPartner = addressed(c, me, "Pick your partner"), c.Name(c.Game.LastPartner(me))
		v.buttons = shared.PickButtons(c, t, me, access.AsPlayer(me))
	}
	if shared.WaitsForHost(c) {
		v.nextStepButton = shared.NextStepButton(c)
	}
	if c.ByPost && c.Threads.Kept() {
		v.latest = latestAt(c, t.Number, me)
	}
	return v.html()
}
