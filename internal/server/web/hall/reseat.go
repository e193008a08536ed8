package hall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A reseatView is the host's draft of the coming round's seats.
type reseatView struct {
	*ui.Basics
	plan, draftedAt, unseated string
	staying, uprooted         string // those who stay put, and those of them whom the draft moves
	spots                     []ui.Option
	tables                    []tablePlan
	startButtons              templ.Component
}

// reseatPage seats the coming round by hand. Its forms' result is the draft, as a [seatplan.Plan].
func reseatPage(c *ui.Context) (ui.Page, error) {
	p := ui.Page{Title: "Seat by hand", Tab: ui.HostTab, Frame: ui.Wide}
	switch {
	case c.Phase == game.Finished || c.LastRound() || c.Dice == rules.Cards && c.Phase != game.Signup:
		return p, refusal.NotFound.Say("There are no more rounds to seat.")
	case !c.IsHost:
		return p, c.MustHost()
	case c.Phase == game.Playing || c.Game.OpensByItself() || c.Phase == game.Signup && len(c.Starters()) == 0:
		p.Body, p.Changed = reseatLater(c.Basics, c.Game.OpensByItself(), shared.HoldButton(c, "Hold the next round")), c.Live.RoomChanged()
		return p, nil
	}
	plan, _ := c.FormResult.(seatplan.Plan)
	if plan == nil {
		plan = c.Proposed()
	}
	v := &reseatView{
		Basics: c.Basics, plan: plan.String(), draftedAt: draftedAt(c), unseated: c.Names(plan.Unseated(c.ForSeating())...),
		spots: spotsIn(c, plan), tables: tablePlans(c, plan), startButtons: shared.StartButtons(c, "Start with these seats"),
	}
	v.staying, v.uprooted = stayingIn(c, plan)
	p.Body = v.html()
	return p, nil
}

// stayingIn names the seated people who stay put, and those whom a draft has at another table.
func stayingIn(c *ui.Context, plan seatplan.Plan) (staying, uprooted string) {
	var all, moved []record.ID
	for i, seats := range plan {
		for _, id := range seats {
			if c.Game.Seated(id) && c.Game.Player(id).Stays {
				all = append(all, id)
				if c.Game.Seating().TableOf(id).Number != i+1 {
					moved = append(moved, id)
				}
			}
		}
	}
	return c.Names(all...), c.Names(moved...)
}

func spotsIn(c *ui.Context, plan seatplan.Plan) []ui.Option {
	var options []ui.Option
	for i, seats := range plan {
		for seat, id := range seats {
			options = append(options, ui.Option{Value: string(seatplan.At(i+1, seat)), Label: fmt.Sprintf("%s (table %d)", occupant(c, id), i+1)})
		}
	}
	for _, id := range plan.Unseated(c.ForSeating()) {
		options = append(options, ui.Option{Value: string(id), Label: c.Name(id) + " (no seat)"})
	}
	return sortOptions(options)
}

// draftedAt is the length of the record when the host began this draft.
func draftedAt(c *ui.Context) string {
	return cmp.Or(c.Request.PostForm.Get("drafted"), ui.Number(c.Game.Version()))
}

// editPlan changes the host's draft of the coming round's seats.
func editPlan(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	plan, err := seatplan.Parse(f.Get("plan"))
	if err != nil {
		return "", err
	}
	err = r.Look(func(c *ui.Context) (err error) {
		switch f.Get("edit") {
		case "add":
			plan = plan.AddTable(slices.DeleteFunc(plan.Unseated(c.ForSeating()), func(id record.ID) bool { return c.Game.Player(id) != nil && !c.Game.Seated(id) }))
		case "fold":
			plan, err = plan.Fold(f.Hidden("table"), c.IsGhost)
		default:
			err = plan.Swap(seatplan.Spot(f.Get("a")), seatplan.Spot(f.Get("b")))
		}
		return err
	})
	r.FormResult = plan
	return "", err
}
