// Package cookie keeps a browser's tokens, one cookie for each event and each club.
package cookie

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"bunco/internal/event/access"
)

// A browser has one cookie for each event, holding its tokens, the newest first.
const (
	cookiePrefix = "bunco_"
	cookieDays   = 400 // the longest that browsers allow
	maxHeld      = 24
)

// Held returns the tokens that a browser holds for an event.
func Held(r *http.Request, event access.EventID) []access.Token {
	var tokens []access.Token
	for _, cookie := range slices.Concat(r.CookiesNamed(cookiePrefix+string(event)), r.CookiesNamed(archivePrefix+string(event))) {
		for token := range strings.SplitSeq(cookie.Value, ".") {
			if len(tokens) < maxHeld && !slices.Contains(tokens, access.Token(token)) {
				tokens = append(tokens, access.Token(token))
			}
		}
	}
	return tokens
}

// Events returns the events that a browser holds tokens for, the newest first. It leaves out archived ones.
func Events(r *http.Request) []access.EventID {
	var events []access.EventID
	for _, cookie := range slices.Backward(r.Cookies()) {
		if id, ours := strings.CutPrefix(cookie.Name, cookiePrefix); ours {
			events = append(events, access.EventID(id))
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
func Keep(w http.ResponseWriter, r *http.Request, event access.EventID, tokens ...access.Token) {
	keep(w, r, cookiePrefix+string(event), tokens[:min(len(tokens), maxHeld)])
}

func keep(w http.ResponseWriter, r *http.Request, name string, tokens []access.Token) {
	var values []string
	for _, token := range tokens {
		values = append(values, string(token))
	}
	http.SetCookie(w, newCookie(r, name, "/", strings.Join(values, ".")))
}

// newCookie returns a cookie that holds a value, or with none, one that deletes it.
func newCookie(r *http.Request, name, path, value string) *http.Cookie {
	age := cookieDays * 24 * 60 * 60
	if value == "" {
		age = -1
	}
	return &http.Cookie{ //nolint:gosec // A hall's laptop has no HTTPS, where a Secure cookie would be dropped.
		Name: name, Value: value, Path: path, MaxAge: age,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: IsHTTPS(r),
	}
}
