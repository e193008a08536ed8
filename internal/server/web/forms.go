package web

import (
	"net/http"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
)

// A formHandler does what a form's "do" field asks for. It returns the page to
// go to next, or nothing to stay.
type formHandler func(*eventRequest, http.ResponseWriter, form) (next string, err error)

// formHandlers are for the forms that are more than a command's fields, or that
// show or keep something. Any other "do" names a command: see [eventRequest.command].
var formHandlers = map[string]formHandler{
	"roll":       (*eventRequest).roll,
	"next-round": (*eventRequest).nextRound,
	"add-player": (*eventRequest).addPlayer,

	"tap":      (*eventRequest).tap,
	"swap":     (*eventRequest).swap,
	"plan":     (*eventRequest).editPlan,
	"roll-off": (*eventRequest).rollOff,
	"sheets":   saveRows(readSheet),
	"cards":    saveRows(readCard),

	"typed-roll": (*eventRequest).typedRoll,
	"tiebreak":   (*eventRequest).typedTiebreak,
	"paste":      (*eventRequest).paste,
	"away":       (*eventRequest).away,

	"reply":        (*eventRequest).changeReply,
	"wanted":       (*eventRequest).setWanted,
	"rules":        changeRules(rulesAnswered),
	"preset":       changeRules(rulesPreset),
	"upload-rules": changeRules(rulesUploaded),
	"read-list":    (*eventRequest).readList,
	"import":       (*eventRequest).importList,
	"pot":          (*eventRequest).setPot,
	"again":        (*eventRequest).hostAgain,
	"delete":       (*eventRequest).deleteEvent,

	"new-link":      (*eventRequest).newLink,
	"new-host-link": (*eventRequest).newHostLink,
}

// command carries out a form whose fields have the names of its command's.
// A "then" field names one of the event's pages to go to afterwards, or "/" for the home page.
func (v *eventRequest) command(_ http.ResponseWriter, f form) (string, error) {
	c, err := f.command()
	if err == nil {
		_, err = v.do(f, c)
	}
	switch then := f.Get("then"); then {
	case "", "/":
		return then, err
	default:
		return page.Path(v.event.ID, then), err
	}
}

func (v *eventRequest) do(f form, c event.Command) (event.Result, error) {
	by, err := v.sender(f)
	if err != nil {
		return event.Result{}, err
	}
	return v.limits.Do(v.r, v.event, by, f.key(), c)
}

// sender returns who a form is from: the identity in its "as" field, or the host.
func (v *eventRequest) sender(f form) (event.Caller, error) {
	for _, c := range v.callers {
		if c.Key() == f.Get("as") || c.Role == access.Host && !f.Has("as") {
			return c, nil
		}
	}
	return event.Caller{}, refusal.NotYours.Say("That is not yours to do from this device.")
}

func (v *eventRequest) host() (event.Caller, error) { return v.sender(form{}) }

// roll waits out a short gap between rolls, so that a quick tap is kept rather than refused.
func (v *eventRequest) roll(_ http.ResponseWriter, f form) (string, error) {
	const longestWait = 3 * time.Second
	roll := game.Roll{Table: f.hidden("table"), WholeTurn: f.Has("whole"), Seen: f.seen()}
	_, err := v.do(f, roll)
	if refusal.TooSoon.Is(err) && refusal.From(err).RetryAfter <= longestWait {
		time.Sleep(refusal.From(err).RetryAfter)
		_, err = v.do(f, roll)
	}
	return "", err
}

func (v *eventRequest) addPlayer(w http.ResponseWriter, f form) (string, error) {
	result, err := v.do(f, event.AddPlayer{Name: f.Get("name"), Unlinked: !f.Has("me")})
	if err != nil || !f.Has("me") {
		return "", err
	}
	keep(w, v.r, v.event, result.Player.Token)
	return v.r.URL.RequestURI(), nil // the page must open again to know who it is now
}
