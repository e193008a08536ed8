package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/potluck"
	"bunco/internal/format/roster"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/page"
	"bunco/internal/text/tagged"
)

func (v *visit) setInvitation(_ http.ResponseWriter, f form) (string, error) {
	var now time.Time
	if err := v.event.Read(func(view live.View) { now = view.Now() }); err != nil {
		return "", err
	}
	details, err := invitation.Read(invitation.Typed{Day: f.Get("day"), Time: f.Get("time"), Zone: f.Get("zone"), Where: f.Get("where"), Note: f.Get("note")}, now)
	if err != nil {
		return "", err
	}
	capacity, err := strconv.Atoi(cmp.Or(strings.TrimSpace(f.Get("capacity")), "0"))
	if err != nil {
		return "", refusal.Malformed.Say("“%.20s” is not a number of people.", f.Get("capacity"))
	}
	_, err = v.do(f, "", live.SetInvitation{Title: f.Get("title"), Details: details, Capacity: capacity})
	return page.Path(v.event.ID, "invitation"), err
}

func (v *visit) setWanted(_ http.ResponseWriter, f form) (string, error) {
	wanted, err := potluck.ReadWanted(f.Get("wanted"))
	if err == nil {
		_, err = v.do(f, "", live.SetWanted{Wanted: wanted})
	}
	return "", err
}

func (v *visit) bring(_ http.ResponseWriter, f form) (string, error) {
	a := live.Bring{Player: f.id("player"), Dish: potluck.Dish{Name: f.Get("dish"), Course: f.Get("course"), Note: f.Get("note")}}
	for _, diet := range f.Values["diet"] {
		a.Dish.Diets = append(a.Dish.Diets, potluck.Diet(diet))
	}
	_, err := v.do(f, "", a)
	return "", err
}

// changeRules makes a doing of a way to come by new rules.
func changeRules(change func(*visit, form, rules.Rules) (rules.Rules, error)) doing {
	return func(v *visit, _ http.ResponseWriter, f form) (string, error) {
		house, err := v.rules()
		if err == nil {
			house, err = change(v, f, house)
		}
		if err == nil {
			_, err = v.do(f, "", live.SetRules{Rules: house})
		}
		return "", err
	}
}

func (v *visit) rules() (house rules.Rules, err error) {
	err = v.event.Read(func(view live.View) { house = view.Game.Rules })
	return house, err
}

func rulesAnswered(_ *visit, f form, now rules.Rules) (rules.Rules, error) {
	return now.Answered(func(key string) (string, bool) { return f.Get(key), f.Has(key) })
}

// rulesPreset keeps the pace, which the host chose with how to play.
func rulesPreset(_ *visit, f form, now rules.Rules) (rules.Rules, error) {
	house, err := rules.Preset(f.Get("preset")).Rules()
	house.Pace = now.Pace
	return house, err
}

func rulesUploaded(v *visit, _ form, now rules.Rules) (rules.Rules, error) {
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
func (v *visit) readList(_ http.ResponseWriter, f form) (string, error) {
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
	var list roster.List
	err = v.limits.Spreadsheets.Take(v.r.Context(), func() (err error) {
		list, err = roster.Read(file)
		return err
	})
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

func (v *visit) importList(_ http.ResponseWriter, f form) (string, error) {
	a, people := live.Import{Reply: f.listedAs()}, []byte(f.Get("people"))
	if err := limit.Values(people); err != nil {
		return "", err
	}
	if err := json.Unmarshal(people, &a.People); err != nil {
		return "", tagged.Explain(err, "people")
	}
	_, err := v.do(f, "", a)
	return page.Path(v.event.ID, "people"), err
}

// listedAs is how people whom the host lists are put down.
func (f form) listedAs() guests.Reply {
	if f.Get("reply") == string(guests.Invited) {
		return guests.Invited
	}
	return guests.Yes
}

func (v *visit) hostAgain(w http.ResponseWriter, f form) (string, error) {
	by, err := v.host()
	if err != nil {
		return "", err
	}
	var people int
	if err := v.event.Read(func(view live.View) { people = len(view.Guests.All) }); err != nil {
		return "", err
	}
	var created live.Created
	err = v.limits.NewEvent(v.r, people, func() (err error) {
		v.hostingAgain.Lock()
		defer v.hostingAgain.Unlock()
		created, err = v.event.Again(by, f.Get("title"), f.listedAs(), access.Token(f.Get("nonce")))
		return err
	})
	if err != nil {
		return "", err
	}
	access.Keep(w, v.r, created.Event.ID, created.Host.Token)
	if f.Has("hand-over") {
		return page.Path(created.Event.ID, "hand-over"), nil
	}
	return page.Path(created.Event.ID, "host"), nil
}

func (v *visit) deleteEvent(w http.ResponseWriter, f form) (string, error) {
	if _, err := v.do(f, "", live.Delete{}); err != nil {
		return "", err
	}
	access.Keep(w, v.r, v.event.ID)
	return "/", nil
}
