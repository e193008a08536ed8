package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// unprotected lists what is wrong with the headers of any answer.
func unprotected(r request, a answer) (faults []string) {
	want := func(name string, parts ...string) {
		for _, part := range parts {
			if !strings.Contains(a.header.Get(name), part) {
				faults = append(faults, fmt.Sprintf("%s is %q, without %q", name, a.header.Get(name), part))
			}
		}
	}
	want("Content-Security-Policy", "default-src 'self';", "object-src 'none'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'")
	want("Cross-Origin-Resource-Policy", "same-origin")
	want("Referrer-Policy", "same-origin")
	want("X-Content-Type-Options", "nosniff")
	if !strings.HasPrefix(r.path, "/static/") {
		want("Cache-Control", "no-store")
	}
	if a.header.Get("Set-Cookie") != "" {
		want("Set-Cookie", "; HttpOnly", "; Secure", "; SameSite=Lax")
	}
	if a.status == http.StatusUnauthorized && strings.HasPrefix(r.path, "/api/") {
		want("WWW-Authenticate", "Bearer")
	}
	if strings.Contains(a.header.Get("Content-Security-Policy"), "unsafe") || a.header.Get("Access-Control-Allow-Origin") != "" {
		faults = append(faults, fmt.Sprint("the headers let too much in: ", a.header))
	}
	return faults
}

// refusesOtherSites sends a request as a browser would from another site's page.
func (p *party) refusesOtherSites(role roles, r request) {
	p.t.Helper()
	p.changesNothing("a request from another site", func() {
		// On plain HTTP, browsers send only Origin.
		for _, from := range []headers{{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://other.test"}, {"Origin": "null"}} {
			if a := p.send(role, r.with(from), ""); a.status != http.StatusForbidden || !strings.Contains(a.body, "another site") {
				p.t.Errorf("%v from %v answered %d", r, from, a.status)
			}
		}
	})
}

func TestACookieIsSecureOnlyAtThePublicAddress(t *testing.T) {
	t.Parallel()
	p := newSite(t).party(t, signup)
	direct, err := http.NewRequestWithContext(t.Context(), http.MethodGet, p.url+p.fill("/go/{event}/{token}", host), nil)
	must(t, err)
	res, err := p.client.Do(direct)
	must(t, err)
	defer res.Body.Close()
	if cookies := res.Cookies(); len(cookies) != 1 || cookies[0].Secure {
		t.Errorf("over plain HTTP the cookies are %v", cookies)
	}
}
