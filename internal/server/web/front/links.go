package front

import (
	"strings"
	"unicode"

	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/status"
	"bunco/internal/server/web/clubs"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// findByCode takes any code that is typed on the home page: to join, to keep a
// table's score, or to host or organise again.
func findByCode(r *handle.Request) error {
	typed := r.HTTP.Form.Get("code")
	code, rest := access.ReadCode(typed).Split()
	e, err := r.Limits.ByJoinCode(r.HTTP, r.Events, code)
	switch {
	case refusal.NotFound.Is(err) && rest != "":
		if inClub := clubs.AdmitByCode(r, code, rest); !refusal.NotFound.Is(inClub) {
			err = inClub
		}
	case err != nil:
	case rest == "":
		return r.Redirect("/j/" + string(code))
	case strings.ContainsFunc(string(rest), unicode.IsDigit):
		err = r.Limits.PadGuesses.Guess(string(e.ID), func() error { return admit(r, e, padToken(e, rest)) })
	default:
		err = admit(r, e, access.Token(rest)) // a recovery code, too long to guess
	}
	if err == nil {
		return nil
	}
	refused := r.Refuse(err)
	if refused.Reason == refusal.NoToken {
		refused = refusal.NotFound.Say("The first eight letters are right, but the rest of that code is not. Please check it.")
	}
	return r.Render(status.Of(refused), homePage(clubs.Yours(r), yourEvents(r), typed, refused.Detail, r.AsksPassword()))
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
func openLink(r *handle.Request) error {
	token := access.Token(r.HTTP.PathValue("token"))
	e, err := r.Events.Event(r.EventID())
	switch {
	case err == nil:
		err = admit(r, e, token)
	case live.Damaged(err) && e.HostedBy(r.HTTP.Context(), token): // the Host page offers to delete it
		r.Event = e
		r.Keep(token)
		return r.Redirect(ui.Path(e.ID, "host"))
	}
	if refusal.NoToken.Is(err) {
		return refusal.NoToken.Say("This link no longer works, or part of it is missing. Ask your host for a new one.")
	}
	return err
}

// admit keeps a token in the browser's cookie, and redirects to its first page.
func admit(r *handle.Request, e *live.Event, token access.Token) error {
	callers, err := e.Identify(token)
	if err != nil {
		return err
	}
	r.Event = e
	r.Keep(token)
	return r.Redirect(ui.Landing(e.ID, callers[0].Identity))
}

// enter redirects to the first page of whoever this browser is.
func enter(r *handle.Request) error { return r.Redirect(ui.Landing(r.Event.ID, r.Callers[0].Identity)) }
