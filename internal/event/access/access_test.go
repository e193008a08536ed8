package access_test

import (
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"testing"

	"bunco/internal/event/access"
)

func TestTokensDifferAndFitInALink(t *testing.T) {
	a, b := access.NewToken(), access.NewToken()
	seen := map[access.Hash]bool{}
	for _, token := range []access.Token{a, b, a.Derive("x"), a.Derive("y"), b.Derive("x")} {
		if seen[token.Hash()] || !regexp.MustCompile(`^[\w-]{22}$`).MatchString(string(token)) {
			t.Errorf("%q is a repeat, or is not 128 bits in URL-safe letters", token)
		}
		seen[token.Hash()] = true
	}
}

// Stored hashes of derived tokens would stop matching if this changed.
func TestDeriveIsHMACSHA256(t *testing.T) {
	// RFC 4231, test case 2, cut to 128 bits.
	if got := access.Token("Jefe").Derive("what do ya want for nothing?"); got != "W9zBRr9gdU5qBCQmCJV1xw" {
		t.Errorf("got %s", got)
	}
}

func TestAPlayerCalledHostIsNotTheHost(t *testing.T) {
	host, player := access.Identity{Role: access.Host}, access.AsPlayer("host")
	if host.Key() == player.Key() || player.Actor().Host || !host.Actor().Host {
		t.Errorf("%+v and %+v are confused", host, player)
	}
}

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	code := access.NewJoinCode()
	if !regexp.MustCompile(`^[^AEIOUY\W\d]{4} \w{4}$`).MatchString(code.Spaced()) || access.ReadCode(code.Spaced()) != code {
		t.Errorf("%q is written as %q", code, code.Spaced())
	}
	if got := access.ReadCode(" bcdf–ghjk\n"); got != "BCDFGHJK" {
		t.Errorf("got %q", got)
	}
}

func request(t *testing.T) *http.Request {
	return httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
}

func kept(r *http.Request, event access.EventID, tokens ...access.Token) *http.Cookie {
	w := httptest.NewRecorder()
	access.Keep(w, r, event, tokens...)
	cookie, _ := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
	return cookie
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
	for event, want := range map[access.EventID][]access.Token{"old": tokens[:2], "new": tokens[:24], "other": nil} {
		if got := access.Held(r, event); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", event, got, want)
		}
	}
	if got := access.Events(r); !slices.Equal(got, []access.EventID{"new", "old"}) {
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
