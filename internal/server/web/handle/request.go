// Package handle is what the site's handlers work with: a request, the event and
// callers that it is for, its form, and the ways to answer it.
package handle

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/lan"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/ui"
	"bunco/internal/worker/panics"
)

// A Site is what all requests share.
type Site struct {
	Events    *live.Service
	Limits    *limit.Set
	Listening netip.AddrPort
	Public    *url.URL // nil unless whoever runs the site gave its address
	Log       *slog.Logger
}

// AsksPassword reports whether making an event takes a password.
func (s *Site) AsksPassword() bool { return s.Limits.Password != nil }

// A Request is one request to the site.
type Request struct {
	*Site
	W    http.ResponseWriter
	HTTP *http.Request

	// These are set once an event is opened.
	Event   *live.Event
	Callers []event.Caller // everyone whom this browser holds a token for

	// FormResult is set by a form's handler, for the page that answers the form.
	FormResult any
}

// Open finds an event, and refuses a browser that holds no working token for it.
func (r *Request) Open(id access.EventID) (err error) {
	if r.Event, err = r.Events.Event(id); err != nil {
		return err
	}
	held := cookie.Held(r.HTTP, id)
	r.Callers, err = r.Event.Identify(held...)
	if len(held) > 0 && refusal.NoToken.Is(err) {
		return refusal.NoToken.Say("Your link to this event no longer works. Ask your host for a new one.")
	}
	if err == nil && !slices.ContainsFunc(r.Callers, func(c event.Caller) bool { return r.checkRoute(c) == nil }) {
		return r.checkRoute(r.Callers[0])
	}
	return err
}

// doorRoutes are all that a door helper's link opens. The first two only lead to the door's page.
var doorRoutes = []string{"GET /{$}", "GET /e/{event}", "GET /e/{event}/door", "POST /e/{event}/door"}

func (r *Request) checkRoute(c event.Caller) error {
	if slices.Contains(doorRoutes, r.HTTP.Pattern) {
		return nil
	}
	return c.CheckPastDoor()
}

// CheckForm refuses a browser that has only the door's link any form but the door's own commands.
func (r *Request) CheckForm(f Form) error {
	spec := event.Lookup(record.Type(f.Get("do")))
	if spec != nil && spec.Who.Has(access.Door) || slices.ContainsFunc(r.Callers, func(c event.Caller) bool { return c.Role != access.Door }) {
		return nil
	}
	return r.Callers[0].CheckPastDoor()
}

// OpenByCode finds the event whose join code is in the address. It needs no token.
func (r *Request) OpenByCode() (err error) {
	r.Event, err = r.Limits.ByJoinCode(r.HTTP, r.Events, access.ReadCode(r.HTTP.PathValue("code")))
	return err
}

// EventID returns the id in the address.
func (r *Request) EventID() access.EventID { return access.EventID(r.HTTP.PathValue("event")) }

// Allowed refuses a browser whose links have all been cancelled. One with no link
// at all passes, since it can only be at a public page.
func (r *Request) Allowed(view live.View) (refused error) {
	for _, c := range r.Callers {
		if refused = cmp.Or(view.Check(c), r.checkRoute(c)); refused == nil {
			break
		}
	}
	return refused
}

// Look calls see under the event's lock, with the event as this visitor sees it.
func (r *Request) Look(see func(*ui.Context) error) error {
	var failed error
	err := r.Event.Read(func(view live.View) {
		defer panics.Contain(&failed)
		if failed = r.Allowed(view); failed == nil {
			failed = see(r.Context(view))
		}
	})
	return cmp.Or(err, failed)
}

// Context is for a caller that holds the event's lock already.
func (r *Request) Context(view live.View) *ui.Context {
	c := ui.NewContext(view, r.HTTP, r.Callers, sync.OnceValue(r.Origin))
	c.FormResult, c.AsksPassword = r.FormResult, r.AsksPassword()
	return c
}

// Rules returns a copy of the event's rules.
func (r *Request) Rules() (house rules.Rules, err error) {
	err = r.Event.Read(func(view live.View) { house = view.Game.Rules })
	return house, err
}

// Origin returns the site's address as other people should be given it. The
// host's own browser says localhost, which means nothing on a guest's phone.
func (r *Request) Origin() ui.Origin {
	if r.Public != nil {
		return ui.Origin{Secure: r.Public.Scheme == "https", Host: r.Public.Host, Given: true}
	}
	host := r.HTTP.Host
	if lan.ReachOf(host) == lan.ThisComputer {
		if others := lan.Addresses(r.Listening); len(others) > 0 {
			host = others[0].String()
		}
	}
	return ui.Origin{Secure: cookie.IsHTTPS(r.HTTP), Host: host}
}
