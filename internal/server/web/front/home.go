package front

import (
	"net/http"
	"slices"
	"time"

	"bunco/internal/server/cookie"
	"bunco/internal/server/web/clubs"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

func home(r *handle.Request) error {
	return r.Render(http.StatusOK, homePage(clubs.Yours(r), yourEvents(r), "", "", r.AsksPassword()))
}

// A yourEvent is one line of the home page's list.
type yourEvent struct {
	Title, Path, Note string
	Made              time.Time
}

func yourEvents(r *handle.Request) []yourEvent {
	const most = 12
	var yours []yourEvent
	for _, id := range cookie.Events(r.HTTP) {
		if len(yours) == most {
			break
		}
		// A cookie may be for an event that is gone, or on another port.
		if other := *r; other.Open(id) == nil {
			_ = other.Look(func(c *ui.Context) error {
				yours = append(yours, summary(c))
				return nil
			})
		}
	}
	return tellApart(yours)
}

// tellApart says which is the newest of events that share a title, as copies from a file do.
func tellApart(events []yourEvent) []yourEvent {
	for i, e := range events {
		switch twin := func(other yourEvent) bool { return other.Title == e.Title && other.Path != e.Path }; {
		case slices.ContainsFunc(events, func(other yourEvent) bool { return twin(other) && other.Made.After(e.Made) }):
			events[i].Note += " · An earlier one"
		case slices.ContainsFunc(events, twin):
			events[i].Note += " · The newest"
		}
	}
	return events
}

// summary describes an event for the home page.
func summary(c *ui.Context) yourEvent {
	role := "Watching"
	if mine := c.Mine; c.IsHost {
		role = "Hosting"
	} else if c.AtDoor {
		role = "At the door"
	} else if table := c.Pad; table != 0 {
		role = "Keeping score at " + c.Game.AtTable(table)
	} else if len(mine) > 0 && !shared.Practice(c) {
		role = "Playing as " + c.Names(mine...)
	} else if len(mine) > 0 {
		role = "Playing"
	}
	return yourEvent{c.Game.Title, c.Path(), role + " · " + shared.Progress(c), c.Created}
}
