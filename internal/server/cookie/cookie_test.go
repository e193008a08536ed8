package cookie_test

import (
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"bunco/internal/event/access"
	"bunco/internal/server/cookie"
)

func request(t *testing.T) *http.Request {
	return httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
}

func kept(r *http.Request, id access.EventID, tokens ...access.Token) *http.Cookie {
	w := httptest.NewRecorder()
	cookie.Keep(w, r, id, tokens...)
	c, _ := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
	return c
}

func TestABrowserHoldsEachEventsNewestTokens(t *testing.T) {
	var tokens []access.Token
	for range 30 {
		tokens = append(tokens, access.NewToken())
	}
	r := request(t)
	r.AddCookie(kept(r, "old", tokens[:2]...))
	r.AddCookie(&http.Cookie{Name: "someone_elses", Value: "1"})
	r.AddCookie(kept(r, "new", tokens...))
	for id, want := range map[access.EventID][]access.Token{"old": tokens[:2], "new": tokens[:24], "other": nil} {
		if got := cookie.Held(r, id); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
	if got := cookie.Events(r); !slices.Equal(got, []access.EventID{"new", "old"}) {
		t.Errorf("events: %v", got)
	}
}

func TestTheCookieIsSecureOnlyOverHTTPS(t *testing.T) {
	r := request(t)
	if c := kept(r, "e", "t"); c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.MaxAge <= 0 {
		t.Errorf("over HTTP: %v", c)
	}
	if c := kept(r, "e"); c.MaxAge >= 0 {
		t.Errorf("with no token the cookie stays: %v", c)
	}
	r.TLS = &tls.ConnectionState{}
	if c := kept(r, "e", "t"); !c.Secure {
		t.Errorf("over HTTPS: %v", c)
	}
}

// FuzzCookies checks that rotating sets only cookies that a browser can read.
func FuzzCookies(f *testing.F) {
	id, token := string(access.NewEventID()), string(access.NewToken())
	f.Add("bunco_" + id + "=" + token + "." + token + "; theirs=1")
	f.Add(strings.Repeat("bunco_"+id+"="+token+"; ", 120) + `bunco_="; bunco_/=..`)
	f.Fuzz(func(t *testing.T, header string) {
		r, w := request(t), httptest.NewRecorder()
		r.Header.Set("Cookie", header)
		for _, event := range append(cookie.Events(r), cookie.Clubs(r)...) {
			if held := max(len(cookie.Held(r, event)), len(cookie.HeldOfClub(r, event))); held > 24 {
				t.Errorf("it holds %d tokens for %s", held, event)
			}
		}
		cookie.Rotate(w, r)
		for _, line := range w.Header().Values("Set-Cookie") {
			if _, err := http.ParseSetCookie(line); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	})
}
