package access

import (
	"context"
	"net/http"
	"slices"
	"strings"
)

// A browser has one cookie for each event, holding its tokens, the newest first.
const (
	cookiePrefix = "bunco_"
	cookieDays   = 400 // the longest that browsers allow
	maxHeld      = 24
)

// Held returns the tokens that a browser holds for an event.
func Held(r *http.Request, event EventID) []Token {
	cookie, err := r.Cookie(cookiePrefix + string(event))
	if err != nil {
		return nil
	}
	var tokens []Token
	for token := range strings.SplitSeq(cookie.Value, ".") {
		tokens = append(tokens, Token(token))
	}
	return tokens[:min(len(tokens), maxHeld)]
}

// Events returns the events that a browser holds tokens for, the newest first.
func Events(r *http.Request) []EventID {
	var events []EventID
	for _, cookie := range slices.Backward(r.Cookies()) {
		if id, ours := strings.CutPrefix(cookie.Name, cookiePrefix); ours {
			events = append(events, EventID(id))
		}
	}
	return events
}

type overHTTPS struct{}

// OverHTTPS marks a request that a proxy took over HTTPS, so that the browser
// is told never to send its tokens any other way.
func OverHTTPS(r *http.Request) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), overHTTPS{}, true))
}

// IsHTTPS reports whether the browser used HTTPS, to this server or to its proxy.
func IsHTTPS(r *http.Request) bool { return r.TLS != nil || r.Context().Value(overHTTPS{}) != nil }

// Keep tells a browser which tokens to hold for an event, the newest first.
// With none, it forgets the event.
func Keep(w http.ResponseWriter, r *http.Request, event EventID, tokens ...Token) {
	var values []string
	for _, token := range tokens[:min(len(tokens), maxHeld)] {
		values = append(values, string(token))
	}
	age := cookieDays * 24 * 60 * 60
	if len(values) == 0 {
		age = -1
	}
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // A hall's laptop has no HTTPS, where a Secure cookie would be dropped.
		Name: cookiePrefix + string(event), Value: strings.Join(values, "."), Path: "/", MaxAge: age,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: IsHTTPS(r),
	})
}
