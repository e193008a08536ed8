package handle

import (
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/ui"
)

// OpenClub finds a club, with whom this browser holds tokens for. It refuses a browser that holds none.
func (r *Request) OpenClub(id club.ID) (*club.State, []club.Caller, error) {
	state, err := r.Events.Club(r.HTTP.Context(), id)
	if err != nil {
		return nil, nil, err
	}
	held := cookie.HeldOfClub(r.HTTP, id)
	callers := state.Identify(held...)
	switch {
	case len(callers) > 0:
		return state, callers, nil
	case len(held) > 0:
		return nil, nil, refusal.NoToken.Say("Your link to this club no longer works. Ask its organiser for a new one.")
	}
	return nil, nil, club.NoToken()
}

// KeepClub adds tokens to those in the browser's cookie, drops any that no longer work, and starts its life again.
func (r *Request) KeepClub(state *club.State, tokens ...access.Token) {
	callers := state.Identify(append(tokens, cookie.HeldOfClub(r.HTTP, state.ID)...)...)
	cookie.KeepClub(r.W, r.HTTP, state.ID, ui.Map(callers, func(by club.Caller) access.Token { return by.Token })...)
}

// DoInClub sends a form's command to a club.
func (r *Request) DoInClub(id club.ID, by club.Caller, f Form, c club.Command) (club.Result, error) {
	return r.Limits.DoInClub(r.HTTP, r.Events, id, by, f.key(), c)
}
