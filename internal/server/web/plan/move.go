package plan

import (
	"slices"

	"bunco/internal/event/guests"
	"bunco/internal/format/eventfile"
	"bunco/internal/server/api"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// movePage offers the host the whole event as a file.
func movePage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Move this event", Tab: ui.HostTab, Body: move(c.Basics, eventfile.CanMove(c.Game))}
}

func downloadEvent(r *handle.Request) error {
	by, err := r.Host()
	if err != nil {
		return err
	}
	return api.SendEventFile(r.W, r.HTTP, r.Limits, r.Event, by)
}

// A movedView tells whoever has opened an event's file what to do next.
type movedView struct {
	*ui.Basics
	guests             int
	progress, namesake string
	mails              bool
}

func movedPage(c *ui.Context) ui.Page {
	v := &movedView{c.Basics, len(c.Guests.All), shared.Progress(c), namesake(c), c.Live.Mails()}
	return ui.Page{Title: "Your event is here", Tab: ui.HostTab, Body: v.html()}
}

// namesake returns the label of someone who shares a name, if anyone does.
func namesake(c *ui.Context) string {
	if i := slices.IndexFunc(c.Guests.All, func(g *guests.Guest) bool { return g.Label != g.Name }); i >= 0 {
		return c.Name(c.Guests.All[i].ID)
	}
	return ""
}
