package web

import (
	"net/http"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
)

// A doing is what a form's "do" field asks for. It returns the page to go to
// next, or nothing to stay.
type doing func(*visit, http.ResponseWriter, form) (next string, err error)

var doings = map[string]doing{
	"pick": act(func(f form) live.Action {
		return game.Pick{Player: f.id("player"), Partner: f.id("partner"), Seen: f.seen()}
	}),
	"bell":   act(func(f form) live.Action { return game.Bell{Round: f.hidden("round")} }),
	"ring":   act(func(f form) live.Action { return game.Ring{Round: f.hidden("round"), Table: f.hidden("table")} }),
	"pause":  act(func(form) live.Action { return game.Pause{} }),
	"resume": act(func(form) live.Action { return game.Resume{} }),
	"end":    act(func(form) live.Action { return game.End{} }),
	"rename": act(func(f form) live.Action { return game.Rename{Player: f.id("player"), Name: f.Get("name")} }),
	"replace": act(func(f form) live.Action {
		return game.Replace{Player: f.id("player"), With: f.id("with"), From: game.From(f.Get("from")), Round: f.hidden("round"), Seen: f.seen()}
	}),
	"credit": act(func(f form) live.Action {
		return game.Credit{Credit: record.Credit{Round: f.hidden("round"), Table: f.hidden("table"), Seat: f.hidden("seat"), Player: f.id("player")}}
	}),
	"confirm-seats": act(func(f form) live.Action {
		return game.ConfirmSeats{ConfirmSeats: record.ConfirmSeats{Round: f.hidden("round"), Table: f.hidden("table")}, Moved: f.Has("moved")}
	}),
	"repick": act(func(f form) live.Action {
		return game.Repick{Repick: record.Repick{Player: f.id("player"), Partner: f.id("partner")}, Seen: f.seen()}
	}),
	"retract": act(func(f form) live.Action { return game.Retract{Retract: record.Retract{Round: f.hidden("round")}} }),
	"bear":    act(func(f form) live.Action { return game.Bear{Bear: record.Bear{Player: f.id("player")}} }),
	"back":    act(func(f form) live.Action { return game.Back{Player: f.id("player")} }),
	"undo": act(func(f form) live.Action {
		return game.Undo{Undo: record.Undo{Table: f.hidden("table")}, Seen: f.seen()}
	}),
	"subscribe": act(func(f form) live.Action {
		return live.Subscribe{Email: f.Get("email"), Zone: guests.Zone(f.Get("zone"))}
	}),
	"set-tables":     act(func(f form) live.Action { return live.SetTables{Tables: f.hidden("tables")} }),
	"remove-message": act(func(f form) live.Action { return live.RemoveMessage{Message: f.hidden("message")} }),
	"unbring": act(func(f form) live.Action {
		return live.Unbring{Player: f.id("player"), Index: f.hidden("index"), Name: f.Get("dish")}
	}),
	"check-in":     act(func(f form) live.Action { return live.CheckIn{Player: f.id("player"), Present: f.Has("on")} }),
	"use-check-in": act(func(f form) live.Action { return live.UseCheckIn{On: f.Has("on")} }),
	"paid":         act(func(f form) live.Action { return live.MarkPaid{Player: f.id("player"), Paid: f.Has("on")} }),
	"draw":         act(func(f form) live.Action { return live.DrawDoorPrize{Was: f.id("was")} }),
	"forget":       act(func(f form) live.Action { return live.Forget{Player: f.id("player")} }),
	"ceremony":     act(func(f form) live.Action { return live.Ceremony{Step: f.hidden("step")} }),

	"roll":       (*visit).roll,
	"next-round": (*visit).nextRound,
	"add-player": (*visit).addPlayer,
	"remove":     (*visit).removePlayer,

	"tap":      (*visit).tap,
	"swap":     (*visit).swap,
	"hold":     (*visit).hold,
	"release":  (*visit).release,
	"plan":     (*visit).editPlan,
	"roll-off": (*visit).rollOff,
	"sheets":   saveRows(readSheet),
	"cards":    saveRows(readCard),

	"typed-roll": (*visit).typedRoll,
	"tiebreak":   (*visit).typedTiebreak,
	"paste":      (*visit).paste,
	"away":       (*visit).away,
	"say":        (*visit).say,

	"invitation":   (*visit).setInvitation,
	"reply":        (*visit).changeReply,
	"wanted":       (*visit).setWanted,
	"bring":        (*visit).bring,
	"rules":        changeRules(rulesAnswered),
	"preset":       changeRules(rulesPreset),
	"upload-rules": changeRules(rulesUploaded),
	"read-list":    (*visit).readList,
	"import":       (*visit).importList,
	"pot":          (*visit).setPot,
	"again":        (*visit).hostAgain,
	"delete":       (*visit).deleteEvent,

	"new-link":      (*visit).newLink,
	"new-host-link": (*visit).newHostLink,
	"cancel-shared": (*visit).cancelSharedLinks,
}

// act makes a doing of a form that is just one action.
func act(read func(form) live.Action) doing {
	return func(v *visit, _ http.ResponseWriter, f form) (string, error) {
		_, err := v.do(f, "", read(f))
		return "", err
	}
}

func (v *visit) do(f form, key string, a live.Action) (live.Answer, error) {
	by, err := v.sender(f)
	if err != nil {
		return live.Answer{}, err
	}
	return v.limits.Do(v.r, v.event, by, key, a)
}

// sender returns who a form is from: the identity in its "as" field, or the host.
func (v *visit) sender(f form) (live.Caller, error) {
	for _, c := range v.callers {
		if c.Key() == f.Get("as") || c.Role == access.Host && !f.Has("as") {
			return c, nil
		}
	}
	return live.Caller{}, refusal.NotYours.Say("That is not yours to do from this device.")
}

func (v *visit) host() (live.Caller, error) { return v.sender(form{}) }

// roll waits out a short gap between rolls, so that a quick tap is kept rather than refused.
func (v *visit) roll(_ http.ResponseWriter, f form) (string, error) {
	const patience = 3 * time.Second
	roll := game.Roll{Table: f.hidden("table"), WholeTurn: f.Has("whole"), Seen: f.seen()}
	_, err := v.do(f, "", roll)
	if refusal.TooSoon.Is(err) && refusal.From(err).RetryAfter <= patience {
		time.Sleep(refusal.From(err).RetryAfter)
		_, err = v.do(f, "", roll)
	}
	return "", err
}

func (v *visit) addPlayer(w http.ResponseWriter, f form) (string, error) {
	// The count of sign-ups tells a second Ann from the first one's form sent twice.
	key := f.key("add", "signups", "name")
	answer, err := v.do(f, key, live.AddPlayer{Name: f.Get("name"), Unlinked: !f.Has("me")})
	if err != nil || !f.Has("me") {
		return "", err
	}
	keep(w, v.r, v.event, answer.Player.Token)
	return v.r.URL.RequestURI(), nil // the page must open again to know who it is now
}

func (v *visit) removePlayer(_ http.ResponseWriter, f form) (string, error) {
	_, err := v.do(f, "", live.RemovePlayer{Player: f.id("player")})
	if f.Has("as") {
		return "/", err
	}
	return page.Path(v.event.ID, "people"), err
}
