package handle

import (
	"net/url"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/live"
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

// IdentifyVisitor finds whom the browser holds tokens for, on a page that needs none.
func (r *Request) IdentifyVisitor() {
	r.Callers, _ = r.Event.Identify(cookie.Held(r.HTTP, r.Event.ID)...) // most hold nothing yet
	r.Callers = slices.DeleteFunc(r.Callers, func(c event.Caller) bool { return r.checkRoute(c) != nil })
}

// Holds returns the browser's caller for a player, if it has one.
func (r *Request) Holds(id record.ID) (event.Caller, bool) {
	if i := slices.IndexFunc(r.Callers, func(c event.Caller) bool { return c.Identity == access.AsPlayer(id) }); i >= 0 {
		return r.Callers[i], true
	}
	return event.Caller{}, false
}

// KeepParty keeps the tokens of those whom someone has brought. Theirs stays first, so that the Play tab is still theirs.
func (r *Request) KeepParty(own access.Token, party []event.Joined) {
	r.Keep(append([]access.Token{own}, ui.Map(party, func(member event.Joined) access.Token { return member.Token })...)...)
}

// Keep adds tokens to those in the browser's cookie, and drops any that no longer work and never will.
func (r *Request) Keep(tokens ...access.Token) {
	tokens = append(tokens, cookie.Held(r.HTTP, r.Event.ID)...)
	_ = r.Event.Read(func(v live.View) { // if this fails, all are kept
		callers := v.Identify(tokens...)
		// The host's goes first, so that a phone with too many people never drops it.
		slices.SortStableFunc(callers, func(a, b event.Caller) int { return importance(a.Role) - importance(b.Role) })
		waiting := slices.DeleteFunc(tokens, func(token access.Token) bool {
			_, claim := v.WaitingClaim(token)
			return claim == nil
		})
		tokens = append(ui.Map(callers, func(c event.Caller) access.Token { return c.Token }), waiting...)
	})
	cookie.Keep(r.W, r.HTTP, r.Event.ID, tokens...)
}

func importance(role access.Role) int {
	return slices.Index([]access.Role{access.Host, access.Pad, access.Player, access.Door, access.Screen, access.Watcher}, role)
}

// SignUp sends a visitor's command to join or reply, keeps the tokens that it
// gives, and redirects to the first person's page, or to where a claim waits.
func (r *Request) SignUp(who event.Replier, c event.Command) error {
	key := ""
	if nonce := access.Token(r.Form().Get("once")); len(nonce) >= access.TokenLength {
		// Someone may go back to the same form for a second name, or to answer its question differently.
		key = string(nonce.Derive(who.Name).Derive(string(who.Namesake) + " " + string(who.ID)))
	}
	result, err := r.Limits.Do(r.HTTP, r.Event, event.Visitor, key, c)
	if refusal.KeyReused.Is(err) { // they have gone back and sent it again, and are on the list already
		return r.Redirect(ui.Path(r.Event.ID))
	}
	if err != nil {
		return err
	}
	if waiting := result.Waiting; waiting != nil {
		r.Keep(waiting.Token)
		return r.Redirect("/j/" + url.PathEscape(r.HTTP.PathValue("code")) + "/waiting/" + string(waiting.ID))
	}
	r.KeepParty(result.Player.Token, result.Party)
	return r.Redirect(ui.Path(r.Event.ID, "play", string(result.Player.ID)))
}
