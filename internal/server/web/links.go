package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/page"
)

// findByCode takes any code that is typed on the home page: to join, to keep a
// table's score, or to host again.
func (s *site) findByCode(w http.ResponseWriter, r *http.Request) error {
	typed := r.Form.Get("code")
	code, rest := access.ReadCode(typed).Split()
	e, err := s.limits.ByJoinCode(r, s.events, code)
	switch {
	case err != nil:
	case rest == "":
		return goTo(w, r, "/j/"+string(code))
	case strings.ContainsFunc(string(rest), unicode.IsDigit):
		err = s.limits.PadGuesses.Guess(string(e.ID), func() error { return admit(w, r, e, padToken(e, rest)) })
	default:
		err = admit(w, r, e, access.Token(rest)) // a recovery code, too long to guess
	}
	if err == nil {
		return nil
	}
	refused := s.refuse(w, r, err)
	if refused.Reason == refusal.NoToken {
		refused = refusal.NotFound.Say("The first eight letters are right, but the rest of that code is not. Please check it.")
	}
	return render(w, status.Of(refused), page.Home(s.yourEvents(r), typed, refused.Detail, s.asksPassword()))
}

// padToken returns the token that a table card's code stands for, or nothing.
func padToken(e *live.Event, code access.Code) (token access.Token) {
	_ = e.Read(func(v live.View) { // if this fails, so will what follows
		if table, ok := v.SharedKey.PadFor(code); ok {
			token = v.SharedKey.Token(access.AsPad(table))
		}
	})
	return token
}

// openLink moves a token from the address bar to this browser's cookie. It
// changes nothing else, since mail and chat apps open links to preview them.
func (s *site) openLink(w http.ResponseWriter, r *http.Request) error {
	e, err := s.events.Event(access.EventID(r.PathValue("event")))
	if err == nil {
		err = admit(w, r, e, access.Token(r.PathValue("token")))
	}
	if refusal.NoToken.Is(err) {
		return refusal.NoToken.Say("This link no longer works, or part of it is missing. Ask your host for a new one.")
	}
	return err
}

func admit(w http.ResponseWriter, r *http.Request, e *live.Event, token access.Token) error {
	callers, err := e.Identify(token)
	if err != nil {
		return err
	}
	keep(w, r, e, token)
	return goTo(w, r, page.Landing(e.ID, callers[0].Identity))
}

// keep adds tokens to those that the browser holds, and drops the dead ones.
func keep(w http.ResponseWriter, r *http.Request, e *live.Event, tokens ...access.Token) {
	tokens = append(tokens, cookie.Held(r, e.ID)...)
	if callers, err := e.Identify(tokens...); err == nil {
		// The host's goes first, so that a phone with too many people never drops it.
		slices.SortStableFunc(callers, func(a, b event.Caller) int { return importance(a.Role) - importance(b.Role) })
		tokens = nil
		for _, c := range callers {
			tokens = append(tokens, c.Token)
		}
	}
	cookie.Keep(w, r, e.ID, tokens...)
}

func importance(role access.Role) int {
	return slices.Index([]access.Role{access.Host, access.Pad, access.Player, access.Screen, access.Watcher}, role)
}

func (s *site) enter(w http.ResponseWriter, r *http.Request) error {
	v, err := s.visit(r, access.EventID(r.PathValue("event")))
	if err != nil {
		return err
	}
	return goTo(w, r, page.Landing(v.event.ID, v.callers[0].Identity))
}

// newLink shows a guest's link, or lets them play on this device.
func (v *eventRequest) newLink(w http.ResponseWriter, f form) (string, error) {
	token, err := v.mint(f, cmp.Or(f.id("player"), "nobody")) // with no player, it would be a host's
	if err != nil {
		return "", err
	}
	if f.Has("here") {
		keep(w, v.r, v.event, token)
		return page.Path(v.event.ID, "play", f.Get("player")), nil
	}
	v.shown = &page.Shown{Link: token}
	return "", nil
}

// newHostLink shows a link for a co-host, or makes this device the only host.
func (v *eventRequest) newHostLink(w http.ResponseWriter, f form) (string, error) {
	token, err := v.mint(f, "")
	if err != nil {
		return "", err
	}
	if f.Has("cancel") {
		keep(w, v.r, v.event, token)
		return page.Path(v.event.ID, "links") + "?cancelled", nil
	}
	v.shown = &page.Shown{Link: token}
	return "", nil
}

func (v *eventRequest) mint(f form, player record.ID) (access.Token, error) {
	result, err := v.do(f, event.NewLink{Player: player, Cancel: f.Has("cancel")})
	if err != nil {
		return "", err
	}
	return result.Link.Token, nil
}
