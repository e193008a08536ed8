package web

import (
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/potluck"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/page"
	"bunco/internal/text/tagged"
)

func (v *eventRequest) setWanted(_ http.ResponseWriter, f form) (string, error) {
	wanted, err := potluck.ReadWanted(f.Get("wanted"))
	if err == nil {
		_, err = v.do(f, event.SetWanted{Wanted: wanted})
	}
	return "", err
}

// changeRules makes a handler of a way to come by new rules.
func changeRules(change func(*eventRequest, form, rules.Rules) (rules.Rules, error)) formHandler {
	return func(v *eventRequest, _ http.ResponseWriter, f form) (string, error) {
		house, err := v.rules()
		if err == nil {
			house, err = change(v, f, house)
		}
		if err != nil {
			return "", err
		}
		settings, err := house.AsChanges()
		if err == nil {
			_, err = v.do(f, event.SetRules{Rules: settings})
		}
		return "", err
	}
}

func (v *eventRequest) rules() (house rules.Rules, err error) {
	err = v.event.Read(func(view live.View) { house = view.Game.Rules })
	return house, err
}

func rulesAnswered(_ *eventRequest, f form, now rules.Rules) (rules.Rules, error) {
	return now.Answered(func(key string) (string, bool) { return f.Get(key), f.Has(key) })
}

// rulesPreset keeps the pace, which the host chose with how to play.
func rulesPreset(_ *eventRequest, f form, now rules.Rules) (rules.Rules, error) {
	house, err := rules.Preset(f.Get("preset")).Rules()
	house.Pace = now.Pace
	return house, err
}

func rulesUploaded(v *eventRequest, _ form, now rules.Rules) (rules.Rules, error) {
	file, err := upload(v.r)
	if err == nil && len(file) == 0 {
		err = refusal.Malformed.Say("Please choose a rules file first. That one is empty, or there was none.")
	}
	if err != nil {
		return now, err
	}
	return rules.ReadFileAt(file, &now.Pace)
}

// readList shows how a guest list is read, and saves nothing.
func (v *eventRequest) readList(_ http.ResponseWriter, f form) (string, error) {
	if _, err := v.host(); err != nil {
		return "", err
	}
	file, err := upload(v.r)
	switch text := strings.TrimSpace(f.Get("text")); {
	case err != nil:
		return "", err
	case len(file) > 0 && text != "":
		return "", refusal.Malformed.Say("There are both pasted names and a file. Please add one, and then the other.")
	case len(file) == 0:
		file = []byte(text)
	}
	list, err := v.limits.ReadList(v.r, file)
	if err != nil {
		return "", err
	}
	shown := page.Shown{List: list}
	err = v.look(func(s page.Scene) (err error) {
		shown.Missing, err = s.Missing(list.People)
		return err
	})
	if err == nil {
		v.shown = &shown
	}
	return "", err
}

func (v *eventRequest) importList(_ http.ResponseWriter, f form) (string, error) {
	a, people := event.Import{Reply: f.listedAs()}, []byte(f.Get("people"))
	if err := limit.Values(people); err != nil {
		return "", err
	}
	if err := json.Unmarshal(people, &a.People); err != nil {
		return "", tagged.Explain(err, "people")
	}
	_, err := v.do(f, a)
	return page.Path(v.event.ID, "people"), err
}

// listedAs is how people whom the host lists are put down.
func (f form) listedAs() guests.Reply {
	if f.Get("reply") == string(guests.Invited) {
		return guests.Invited
	}
	return guests.Yes
}

func (v *eventRequest) hostAgain(w http.ResponseWriter, f form) (string, error) {
	by, err := v.host()
	if err != nil {
		return "", err
	}
	created, err := v.limits.Again(v.r, v.event, by, f.Get("once"), f.Get("title"), f.listedAs())
	if err != nil {
		return "", err
	}
	cookie.Keep(w, v.r, created.Event.ID, created.Host.Token)
	if f.Has("hand-over") {
		return page.Path(created.Event.ID, "hand-over"), nil
	}
	return page.Path(created.Event.ID, "host"), nil
}

func (v *eventRequest) deleteEvent(w http.ResponseWriter, f form) (string, error) {
	if _, err := v.do(f, event.Delete{}); err != nil {
		return "", err
	}
	cookie.Keep(w, v.r, v.event.ID)
	return "/", nil
}
