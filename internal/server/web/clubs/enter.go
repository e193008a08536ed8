package clubs

import (
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// mayEnter reports whether the night has pages that will let the visitor in.
func (v *visit) mayEnter(n *club.Night) bool {
	_, listed := v.GuestAt(n, v.me)
	return listed || v.Events[n.ID] != nil && v.runs(n)
}

func openNight(v *visit, f handle.Form) (string, error) {
	result, err := v.send(f)
	return v.path("night", string(result.Night), "go"), err
}

// goToNight gives the browser its tokens for a night's event, and sends it there.
func goToNight(v *visit) (err error) {
	if v.State, err = v.r.Events.CatchUp(v.r.HTTP.Context(), v.State); err != nil {
		return err
	}
	n, err := v.night()
	if err != nil {
		return err
	}
	if !v.mayEnter(n) {
		return v.r.Redirect(v.path("night", string(n.ID)))
	}
	var tokens []access.Token
	for _, by := range v.callers {
		tokens = append(tokens, v.NightTokens(by, n)...)
	}
	r := v.r
	if r.Event, err = r.Events.Event(v.EventID(n)); err != nil {
		return err
	}
	callers, err := r.Event.Identify(tokens...)
	if err != nil {
		return err
	}
	r.Keep(tokens...)
	if r.HTTP.URL.Query().Has("scores") && callers[0].Role == access.Host {
		return r.Redirect(scoresPath(r))
	}
	return r.Redirect(ui.Landing(r.Event.ID, callers[0].Identity))
}

// scoresPath is where a night's scores are corrected.
func scoresPath(r *handle.Request) string {
	page := "entry"
	_ = r.Event.Read(func(v live.View) { // if this fails, so will that page
		if v.Game.Dice.ByRoll() {
			page = "host"
		}
	})
	return ui.Path(r.Event.ID, page)
}
