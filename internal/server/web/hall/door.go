package hall

import (
	"cmp"

	"github.com/a-h/templ"

	"bunco/internal/event"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A doorView is the Host page before play starts.
type doorView struct {
	*ui.Basics
	guests, signups, tables int
	invited                 bool
	headCount, seatingPlan  string
	unlinked                []ui.Person

	arrivals, nextStepButton, hostMenu templ.Component
}

func newDoorView(c *ui.Context) *doorView {
	return &doorView{
		Basics: c.Basics, guests: len(c.Guests.All), signups: c.Signups, tables: cmp.Or((c.Capacity+3)/4, (len(c.Guests.All)+3)/4, 1),
		invited: c.Invitation.Made(), headCount: shared.HeadCount(c), seatingPlan: shared.SeatingPlan(c), unlinked: unlinked(c),
		arrivals: shared.Arrivals(c, 48), nextStepButton: shared.NextStepButton(c), hostMenu: hostMenu(c),
	}
}

func addPlayer(r *handle.Request, f handle.Form) (string, error) {
	result, err := r.Do(f, event.AddPlayer{Name: f.Get("name"), Unlinked: !f.Has("me")})
	if err != nil || !f.Has("me") {
		return "", err
	}
	r.Keep(result.Player.Token)
	return r.HTTP.URL.RequestURI(), nil // the page must open again to know who it is now
}
