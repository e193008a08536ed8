package web

import (
	"net/http"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/page"
	"bunco/internal/text/names"
)

func (s *site) home(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.Home(s.yourEvents(r), "", "", s.asksPassword()))
}

func (s *site) yourEvents(r *http.Request) []page.YourEvent {
	const most = 12
	var yours []page.YourEvent
	for _, id := range cookie.Events(r) {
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
	return page.TellApart(yours)
}

func (s *site) newEventForm(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.NewEvent(r.Form, "", s.origin(r), s.asksPassword()))
}

func (s *site) newEvent(w http.ResponseWriter, r *http.Request) error {
	plan, err := planFrom(form{r.PostForm})
	var created live.Created
	if err == nil {
		created, err = s.limits.Create(r, s.events, plan)
	}
	if err != nil {
		refused := s.refuse(w, r, err)
		return render(w, status.Of(refused), page.NewEvent(r.PostForm, refused.Detail, s.origin(r), s.asksPassword()))
	}
	cookie.Keep(w, r, created.Event.ID, created.Host.Token)
	return goTo(w, r, page.Path(created.Event.ID, "host"))
}

func planFrom(f form) (event.Plan, error) {
	house, err := rules.Preset(f.Get("rules")).Rules()
	if err != nil {
		return event.Plan{}, refusal.Malformed.Say("Please choose which rules to play by.")
	}
	i := slices.IndexFunc(page.Ways, func(w page.Way) bool { return w.Key == f.Get("way") })
	if i < 0 {
		return event.Plan{}, refusal.Malformed.Say("Please choose how you will play.")
	}
	way := page.Ways[i]
	kind := way.Kinds[max(slices.IndexFunc(way.Kinds, func(k page.Kind) bool { return string(k.Dice) == f.Get(way.Key) }), 0)]
	house.Pace = way.Pace
	return event.Plan{Title: f.Get("title"), Dice: kind.Dice, Rules: house, Tables: way.Tables}, nil
}

// tryIt deals the visitor into a short game, at the head table so that it waits for them.
func (s *site) tryIt(w http.ResponseWriter, r *http.Request) error {
	plan := event.Plan{Title: "A practice game", Dice: rules.Rolled, Rules: rules.Classic(), Players: []string{page.You}}
	plan.Rules.Games, plan.Rules.Rounds, plan.Rules.Seating = 1, 2, rules.Signup
	plan.Rules.Prizes = append(rules.Hall().Prizes, plan.Rules.Prizes...)
	for i := range 7 {
		plan.Computers = append(plan.Computers, names.Sample(i))
	}
	created, err := s.limits.Create(r, s.events, plan)
	if err != nil {
		return err
	}
	if _, err := created.Event.Do(created.Host, "", game.NextRound{}); err != nil {
		return err
	}
	you := created.Players[0]
	cookie.Keep(w, r, created.Event.ID, you.Token)
	return goTo(w, r, page.Path(created.Event.ID, "play", string(you.ID)))
}

func (s *site) joinForm(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	return s.showPublic(w, r, e, page.Join, &refusal.Error{})
}

func (s *site) byCode(r *http.Request) (*live.Event, error) {
	return s.limits.ByJoinCode(r, s.events, access.ReadCode(r.PathValue("code")))
}

// showPublic shows a page that needs only the join code.
func (s *site) showPublic(w http.ResponseWriter, r *http.Request, e *live.Event, build func(page.Scene, page.Asked) page.Page, refused *refusal.Error) error {
	v := &eventRequest{site: s, r: r, event: e}
	v.callers, _ = e.Identify(cookie.Held(r, e.ID)...) // most who come here hold nothing yet
	html, err := v.render(func(scene page.Scene) (page.Page, error) {
		return build(scene, page.Asked{Nonce: access.NewToken(), Namesake: refused.Reason == refusal.Namesake}), nil
	}, refused.Detail)
	if err != nil {
		return err
	}
	code := http.StatusOK
	if refused.Reason != "" {
		code = status.Of(refused)
	}
	sendHTML(w, code, html)
	return nil
}

func (s *site) join(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	f := form{r.PostForm}
	if err := s.signUp(w, r, e, f.Get("name"), event.Join{Name: f.Get("name"), Namesake: f.namesake()}); err != nil {
		return s.showPublic(w, r, e, page.Join, s.refuse(w, r, err))
	}
	return nil
}

// signUp gives a browser the tokens of those who join or reply, and opens the first one's page.
func (s *site) signUp(w http.ResponseWriter, r *http.Request, e *live.Event, name string, c event.Command) error {
	key := ""
	if nonce := access.Token(r.PostForm.Get("once")); len(nonce) >= access.TokenLength {
		key = string(nonce.Derive(name)) // a couple may go back to the same form for the second name
	}
	result, err := s.limits.Do(r, e, event.Visitor, key, c)
	if refusal.KeyReused.Is(err) { // they have gone back and sent it again, and are on the list already
		return goTo(w, r, page.Path(e.ID))
	}
	if err != nil {
		return err
	}
	tokens := []access.Token{result.Player.Token}
	for _, member := range result.Party {
		tokens = append(tokens, member.Token)
	}
	keep(w, r, e, tokens...)
	return goTo(w, r, page.Path(e.ID, "play", string(result.Player.ID)))
}
