package plan

import (
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// againPage is where an event is hosted again, or deleted.
func againPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Host it again", Tab: ui.HostTab, Body: again(c.Basics, c.Club.ID != "", access.NewToken(), c.AsksPassword)}
}

func monthlyPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "A monthly club", Tab: ui.HostTab, Body: monthly(c.Basics, c.Club.Name, c.AsksPassword)}
}

// handOverPage gives a new event to next month's host.
func handOverPage(c *ui.Context) ui.Page {
	return ui.Page{Title: "Hand it over", Tab: ui.HostTab, Body: handOver(c.Basics, c.Token(ui.AsHost))}
}

func hostAgain(r *handle.Request, f handle.Form) (string, error) {
	by, err := r.Host()
	if err != nil {
		return "", err
	}
	created, err := r.Limits.Again(r.HTTP, r.Event, by, f.Get("once"), f.Get("title"), readListedAs(f))
	if err != nil {
		return "", err
	}
	cookie.Keep(r.W, r.HTTP, created.Event.ID, created.Host.Token)
	if f.Has("hand-over") {
		return ui.Path(created.Event.ID, "hand-over"), nil
	}
	return ui.Path(created.Event.ID, "host"), nil
}

func deleteEvent(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Do(f, event.Delete{}); err != nil {
		return "", err
	}
	cookie.Keep(r.W, r.HTTP, r.Event.ID)
	return "/", nil
}
