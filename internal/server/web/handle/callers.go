package handle

import (
	"slices"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/web/ui"
)

// Do sends a command as whoever the form is from.
func (r *Request) Do(f Form, c event.Command) (event.Result, error) {
	by, err := r.Sender(f)
	if err != nil {
		return event.Result{}, err
	}
	return r.Limits.Do(r.HTTP, r.Event, by, f.key(), c)
}

// Sender returns who a form is from: the identity in its "as" field, or the host.
func (r *Request) Sender(f Form) (event.Caller, error) {
	for _, c := range r.Callers {
		if c.Key() == f.Get("as") || c.Role == access.Host && !f.Has("as") {
			return c, nil
		}
	}
	return event.Caller{}, refusal.NotYours.Say("That is not yours to do from this device.")
}

// Host returns the host, or refuses a browser that is not the host's.
func (r *Request) Host() (event.Caller, error) { return r.Sender(Form{}) }

// Keep adds tokens to those in the browser's cookie, and drops any that no longer work.
func (r *Request) Keep(tokens ...access.Token) {
	tokens = append(tokens, cookie.Held(r.HTTP, r.Event.ID)...)
	if callers, err := r.Event.Identify(tokens...); err == nil {
		// The host's goes first, so that a phone with too many people never drops it.
		slices.SortStableFunc(callers, func(a, b event.Caller) int { return importance(a.Role) - importance(b.Role) })
		tokens = nil
		for _, c := range callers {
			tokens = append(tokens, c.Token)
		}
	}
	cookie.Keep(r.W, r.HTTP, r.Event.ID, tokens...)
}

func importance(role access.Role) int {
	return slices.Index([]access.Role{access.Host, access.Pad, access.Player, access.Screen, access.Watcher}, role)
}

// SignUp sends a visitor's command to join or reply, keeps the tokens that it
// gives, and redirects to the first person's page.
func (r *Request) SignUp(name string, c event.Command) error {
	key := ""
	if nonce := access.Token(r.Form().Get("once")); len(nonce) >= access.TokenLength {
		key = string(nonce.Derive(name)) // a couple may go back to the same form for the second name
	}
	result, err := r.Limits.Do(r.HTTP, r.Event, event.Visitor, key, c)
	if refusal.KeyReused.Is(err) { // they have gone back and sent it again, and are on the list already
		return r.Redirect(ui.Path(r.Event.ID))
	}
	if err != nil {
		return err
	}
	tokens := []access.Token{result.Player.Token}
	for _, member := range result.Party {
		tokens = append(tokens, member.Token)
	}
	r.Keep(tokens...)
	return r.Redirect(ui.Path(r.Event.ID, "play", string(result.Player.ID)))
}
