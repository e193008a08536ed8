package clubs

import (
	"net/http"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// openLink moves a token from the address bar to this browser's cookie. It changes
// nothing else, since mail and chat apps open links to preview them.
func openLink(r *handle.Request) error {
	state, err := r.Events.Club(r.HTTP.Context(), clubID(r))
	if err != nil {
		return err
	}
	return admit(r, state, access.Token(r.HTTP.PathValue("token")))
}

// admit sends a member straight to her table if the coming night is being played.
func admit(r *handle.Request, state *club.State, token access.Token) error {
	callers := state.Identify(token)
	if len(callers) == 0 {
		return refusal.NoToken.Say("This link no longer works, or part of it is missing. Ask the club’s organiser for a new one.")
	}
	r.KeepClub(state, token)
	if n := state.Coming(); n != nil && state.Started(n) && callers[0].Role == club.Member {
		return r.Redirect(club.Path(state.ID, "night", string(n.ID), "go"))
	}
	return r.Redirect(club.Path(state.ID))
}

// AdmitByCode takes an organiser's way back in, as it is typed on the home page.
func AdmitByCode(r *handle.Request, code, rest access.Code) error {
	state, err := r.Events.ClubByCode(r.HTTP.Context(), code)
	if err != nil {
		return err
	}
	return admit(r, state, access.Token(rest))
}

func (v *visit) wayBackIn() string { return (v.Code + v.callers[0].Token.RecoveryCode()).Spaced() }

func linksPage(v *visit) (ui.Page, error) {
	coOrganiser, _ := v.r.FormResult.(access.Token) // only its hash is stored
	return ui.Page{Title: "Links", Tab: moreTab, Body: v.links(coOrganiser)}, nil
}

// newLink keeps this browser in, if the link that it replaces was its own.
func newLink(v *visit, f handle.Form) (next string, err error) {
	result, err := v.send(f)
	if err != nil {
		return "", err
	}
	switch id := club.PersonID(f.Get("person")); {
	case id == "" && !f.Has("cancel"):
		v.r.FormResult = result.Token
	case id == "":
		cookie.KeepClub(v.r.W, v.r.HTTP, v.ID, result.Token)
		next = v.path("links") + "?cancelled"
	case id == v.me:
		cookie.KeepClub(v.r.W, v.r.HTTP, v.ID, append([]access.Token{result.People[0].Token}, cookie.HeldOfClub(v.r.HTTP, v.ID)...)...)
		next = v.path("people", string(id))
	}
	return next, nil
}

// chooseMail is where a mail's links lead. Opening one only asks, since mail apps
// open links to preview them. A mail app's own unsubscribe button posts here.
func chooseMail(r *handle.Request) error {
	state, err := r.Events.Club(r.HTTP.Context(), clubID(r))
	if err != nil {
		return err
	}
	what := r.HTTP.PathValue("what")
	c := club.SetMail{Person: club.PersonID(r.HTTP.PathValue("person")), Proof: access.Token(r.HTTP.PathValue("proof")), On: what == "confirm"}
	p, err := state.Proven(c.Person, c.Proof)
	done := r.HTTP.Method == http.MethodPost
	switch {
	case !c.On && what != "stop":
		err = refusal.NotFound.Say("There is no page at this address.")
	case err == nil && done:
		_, err = r.DoInClub(state.ID, club.Server, handle.Form{}, c)
	}
	if err != nil {
		return err
	}
	return r.Render(http.StatusOK, mailChoice(state.Name, p.Email, c.On, done))
}
