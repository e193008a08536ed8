package web

import (
	"cmp"
	"net/http"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/page"
	"bunco/internal/text/names"
)

func (s *site) home(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.Home(s.yourEvents(r), "", "", s.asksPassword()))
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
	return page.TellApart(yours)
}

func (s *site) newEventForm(w http.ResponseWriter, r *http.Request) error {
	return render(w, http.StatusOK, page.NewEvent(r.Form, "", s.origin(r), s.asksPassword()))
}

func (s *site) newEvent(w http.ResponseWriter, r *http.Request) error {
	plan, err := planFrom(form{r.PostForm})
	var created live.Created
	if err == nil {
		created, err = s.create(r, plan)
	}
	if err != nil {
		refused := s.refuse(w, r, err)
		return render(w, refused.Status, page.NewEvent(r.PostForm, refused.Detail, s.origin(r), s.asksPassword()))
	}
	access.Keep(w, r, created.Event.ID, created.Host.Token)
	return goTo(w, r, page.Path(created.Event.ID, "host"))
}

func (s *site) create(r *http.Request, plan live.Plan) (created live.Created, err error) {
	err = s.limits.NewEvent(r, len(plan.Players), func() (err error) {
		created, err = s.events.Create(plan)
		return err
	})
	return created, err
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
	way := page.Ways[i]
	kind := way.Kinds[max(slices.IndexFunc(way.Kinds, func(k page.Kind) bool { return string(k.Dice) == f.Get(way.Key) }), 0)]
	house.Pace = way.Pace
	return live.Plan{Title: f.Get("title"), Dice: kind.Dice, Rules: house, Tables: way.Tables}, nil
}

// tryIt deals the visitor into a short game, at the head table so that it waits for them.
func (s *site) tryIt(w http.ResponseWriter, r *http.Request) error {
	plan := live.Plan{Title: "A practice game", Dice: rules.Rolled, Rules: rules.Classic(), Players: []string{page.You}}
	plan.Rules.Games, plan.Rules.Rounds, plan.Rules.Seating = 1, 2, rules.Signup
	plan.Rules.Prizes = append(rules.Hall().Prizes, plan.Rules.Prizes...)
	for i := range 7 {
		plan.Computers = append(plan.Computers, names.Sample(i))
	}
	created, err := s.create(r, plan)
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

func (s *site) joinForm(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	return s.showPublic(w, r, e, page.Join, &refusal.Error{})
}

func (s *site) byCode(r *http.Request) (*live.Event, error) {
	return s.byJoinCode(r, access.ReadCode(r.PathValue("code")))
}

func (s *site) byJoinCode(r *http.Request, code access.Code) (e *live.Event, err error) {
	err = s.joinGuesses.Guess(limit.Address(r), func() (err error) {
		e, err = s.events.ByJoinCode(r.Context(), code)
		return err
	})
	return e, err
}

// showPublic shows a page that needs only the join code.
func (s *site) showPublic(w http.ResponseWriter, r *http.Request, e *live.Event, build func(page.Scene, page.Asked) page.Page, refused *refusal.Error) error {
	v := &visit{site: s, r: r, event: e}
	v.callers, _ = e.Identify(access.Held(r, e.ID)...) // most who come here hold nothing yet
	html, err := v.render(func(scene page.Scene) (page.Page, error) {
		return build(scene, page.Asked{Nonce: access.NewToken(), Namesake: refused.Reason == refusal.Namesake}), nil
	}, refused.Detail)
	if err == nil {
		sendHTML(w, cmp.Or(refused.Status, http.StatusOK), html)
	}
	return err
}

func (s *site) join(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	joined, err := e.Join(r.PostForm.Get("name"), access.Token(r.PostForm.Get("nonce")), form{r.PostForm}.namesake())
	if err != nil {
		return s.showPublic(w, r, e, page.Join, s.refuse(w, r, err))
	}
	keep(w, r, e, joined.Token)
	return goTo(w, r, page.Path(e.ID, "play", string(joined.ID)))
}
