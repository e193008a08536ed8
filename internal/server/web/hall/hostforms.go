package hall

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/seatplan"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

func addPlayer(r *handle.Request, f handle.Form) (string, error) {
	result, err := r.Do(f, event.AddPlayer{Name: f.Get("name"), Unlinked: !f.Has("me")})
	if err != nil || !f.Has("me") {
		return "", err
	}
	r.Keep(result.Player.Token)
	return r.HTTP.URL.RequestURI(), nil // the page must open again to know who it is now
}

// nextRound starts the coming round, with the host's own seating if the form has one.
func nextRound(r *handle.Request, f handle.Form) (next string, err error) {
	a := game.NextRound{Round: f.Hidden("round"), Phase: game.Phase(f.Get("phase")), Target: dice.Face(f.Hidden("target"))}
	if f.Has("plan") {
		plan, err := seatplan.Parse(f.Get("plan"))
		if err != nil {
			return "", err
		}
		a.Drafted = f.Hidden("drafted")
		a.Tables, r.FormResult, next = plan, plan, ui.Path(r.Event.ID, "host")
	}
	_, err = r.Do(f, a)
	return next, err
}

// finishNight hands over the Bear, which cannot be done later, and then ends the event.
func finishNight(r *handle.Request, f handle.Form) (next string, err error) {
	if holder := f.ID("bear"); holder != "" && holder != nobody {
		_, err = r.Do(f, game.Bear{Bear: record.Bear{Player: holder}})
	}
	if err == nil {
		_, err = r.Do(f, game.End{})
	}
	return ui.Path(r.Event.ID, "screen"), err
}

const nobody record.ID = "nobody"

// allPaid ticks off those whom the page listed, so that it covers nobody who was added since.
func allPaid(r *handle.Request, f handle.Form) (next string, err error) {
	ids := f.IDs("players")
	for _, id := range ids[:min(len(ids), mostRows)] {
		if _, err := r.Do(f, event.MarkPaid{Player: id, On: true}); err != nil {
			return "", err
		}
	}
	return "", nil
}
