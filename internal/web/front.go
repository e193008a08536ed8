package web

import (
	"cmp"
	"net/http"
	"slices"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/live"
	"bunco/internal/names"
	"bunco/internal/refusal"
	"bunco/internal/rules"
	"bunco/internal/web/page"
)

func (s *site) home(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.Home(s.yourEvents(r), "", ""))
}

func (s *site) yourEvents(r *http.Request) []page.YourEvent {
	const most = 12
	var yours []page.YourEvent
	for _, id := range access.Events(r) {
		if len(yours) == most {
			break
		}
		// A cookie may be for an event that is gone, or on another port.
		if v, err := s.visit(r, id); err == nil {
			_ = v.look(func(scene page.Scene) error {
				yours = append(yours, scene.Summary())
				return nil
			})
		}
	}
	return yours
}

func (s *site) newEventForm(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.NewEvent(r.Form, "", s.origin(r)))
}

func (s *site) newEvent(w http.ResponseWriter, r *http.Request) error {
	plan, err := planFrom(form{r.PostForm})
	var created live.Created
	if err == nil {
		created, err = s.events.Create(plan)
	}
	if err != nil {
		refused := refusal.From(err)
		return render(w, refused.Status, page.NewEvent(r.PostForm, refused.Detail, s.origin(r)))
	}
	access.Keep(w, r, created.Event.ID, created.Host.Token)
	return goTo(w, r, page.Path(created.Event.ID, "host"))
}

func planFrom(f form) (live.Plan, error) {
	house, err := rules.Preset(f.Get("rules")).Rules()
	if err != nil {
		return live.Plan{}, refusal.Malformed.Say("Please choose which rules to play by.")
	}
	i := slices.IndexFunc(page.Ways, func(w page.Way) bool { return w.Key == f.Get("way") })
	if i < 0 {
		return live.Plan{}, refusal.Malformed.Say("Please choose how you will play.")
	}
	house.Pace = page.Ways[i].Pace
	return live.Plan{Title: f.Get("title"), Dice: page.Ways[i].Dice, Rules: house}, nil
}

// tryIt deals the visitor into a short game, at the head table so that it waits for them.
func (s *site) tryIt(w http.ResponseWriter, r *http.Request) error {
	plan := live.Plan{Title: "A practice game", Dice: rules.Rolled, Rules: rules.Classic(), Players: []string{page.You}}
	plan.Rules.Games, plan.Rules.Rounds, plan.Rules.Seating = 1, 2, rules.Signup
	plan.Rules.Prizes = append(rules.Hall().Prizes, plan.Rules.Prizes...)
	for i := range 7 {
		plan.Computers = append(plan.Computers, names.Sample(i))
	}
	created, err := s.events.Create(plan)
	if err != nil {
		return err
	}
	if _, err := created.Event.Do(created.Host, "", game.NextRound{}); err != nil {
		return err
	}
	you := created.Players[0]
	access.Keep(w, r, created.Event.ID, you.Token)
	return goTo(w, r, page.Path(created.Event.ID, "play", string(you.ID)))
}

func (s *site) findByCode(w http.ResponseWriter, r *http.Request) error {
	typed := r.Form.Get("code")
	code := access.ReadCode(typed)
	if _, err := s.events.ByJoinCode(r.Context(), code); err != nil {
		refused := refusal.From(err)
		return render(w, refused.Status, page.Home(s.yourEvents(r), typed, refused.Detail))
	}
	return goTo(w, r, "/j/"+string(code))
}

func (s *site) joinForm(w http.ResponseWriter, r *http.Request) error {
	e, err := s.events.ByJoinCode(r.Context(), access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	return s.showJoin(w, r, e, &refusal.Error{})
}

func (s *site) showJoin(w http.ResponseWriter, r *http.Request, e *live.Event, refused *refusal.Error) error {
	v := &visit{site: s, r: r, event: e}
	v.callers, _ = e.Identify(access.Held(r, e.ID)...) // most who come here hold nothing yet
	html, err := v.render(func(scene page.Scene) (page.Page, error) {
		return page.Join(scene, access.NewToken()), nil
	}, refused.Detail)
	if err == nil {
		sendHTML(w, cmp.Or(refused.Status, http.StatusOK), html)
	}
	return err
}

func (s *site) join(w http.ResponseWriter, r *http.Request) error {
	e, err := s.events.ByJoinCode(r.Context(), access.ReadCode(r.PathValue("code")))
	if err != nil {
		return err
	}
	joined, err := e.Join(r.PostForm.Get("name"), access.Token(r.PostForm.Get("nonce")))
	if err != nil {
		return s.showJoin(w, r, e, refusal.From(err))
	}
	keep(w, r, e, joined.Token)
	return goTo(w, r, page.Path(e.ID, "play", string(joined.ID)))
}

// openLink moves a token from the address bar to this browser's cookie. It
// changes nothing else, since mail and chat apps open links to preview them.
func (s *site) openLink(w http.ResponseWriter, r *http.Request) error {
	e, err := s.events.Event(access.EventID(r.PathValue("event")))
	if err != nil {
		return err
	}
	token := access.Token(r.PathValue("token"))
	callers, err := e.Identify(token)
	if refusal.NoToken.Is(err) {
		return refusal.NoToken.Say("This link no longer works, or part of it is missing. Ask your host for a new one.")
	}
	if err != nil {
		return err
	}
	keep(w, r, e, token)
	return goTo(w, r, page.Landing(e.ID, callers[0].Identity))
}

// keep adds a token to those that the browser holds, and drops the dead ones.
func keep(w http.ResponseWriter, r *http.Request, e *live.Event, token access.Token) {
	tokens := append([]access.Token{token}, access.Held(r, e.ID)...)
	if callers, err := e.Identify(tokens...); err == nil {
		// The host's goes first, so that a phone with too many people never drops it.
		slices.SortStableFunc(callers, func(a, b live.Caller) int { return importance(a.Role) - importance(b.Role) })
		tokens = nil
		for _, c := range callers {
			tokens = append(tokens, c.Token)
		}
	}
	access.Keep(w, r, e.ID, tokens...)
}

func importance(role access.Role) int {
	return slices.Index([]access.Role{access.Host, access.Player, access.Watcher}, role)
}

func (s *site) enter(w http.ResponseWriter, r *http.Request) error {
	v, err := s.visit(r, access.EventID(r.PathValue("event")))
	if err != nil {
		return err
	}
	return goTo(w, r, page.Landing(v.event.ID, v.callers[0].Identity))
}
