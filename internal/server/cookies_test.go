package server_test

import (
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"bunco/internal/event/access"
	"bunco/internal/server"
)

// browser keeps cookies and follows redirects.
func (v visitor) browser() visitor {
	v.client.Jar, _ = cookiejar.New(nil) // it fails only on options
	v.client.CheckRedirect = nil
	return v
}

func (v visitor) home() *url.URL {
	home, err := url.Parse(v.url + "/")
	must(v.t, err)
	return home
}

func TestABrowserWithHundredsOfEventsFitsNginxsDefaultsAndLosesNone(t *testing.T) {
	s := goOnline(t, server.Config{TrustedProxies: nginxItself})
	v := startNginx(t, s, "large_client_header_buffers").visitor(t, 2).browser()
	var events []hosted
	for range 220 {
		e := v.host()
		v.get(e.link).want(http.StatusOK)
		events = append(events, e)
	}
	listed := func(e hosted) string { return `href="/e/` + string(e.ID) + `"` }
	first, second, third := events[0], events[1], events[2]
	home := v.get("/").want(http.StatusOK)
	has(t, home, listed(events[219]), listed(events[208]))
	lacks(t, home, listed(first))
	for _, e := range events {
		v.get(e.api).want(http.StatusOK)
	}

	v.get(first.pages + "host").want(http.StatusOK)
	has(t, v.get("/").want(http.StatusOK), listed(first))

	// A link's address does not get the archived cookie, and must not replace it.
	v.get(access.LinkPath(second.ID, second.Players[0].Token)).want(http.StatusOK)
	v.get(second.pages + "host").want(http.StatusOK)
	v.get(second.api + "?as=" + string(second.Players[0].ID)).want(http.StatusOK)

	v.post(third.pages+"again", "do=delete").want(http.StatusOK)
	for _, path := range []string{third.pages, third.api} {
		if held := fmt.Sprint(v.client.Jar.Cookies(v.home().JoinPath(path))); strings.Contains(held, string(third.ID)) {
			t.Errorf("a deleted event still has a cookie at %s", path)
		}
	}
}

func TestCookiesThatAreTooManyAlreadyAreTrimmedAndStillWork(t *testing.T) {
	s := goOnline(t, server.Config{TrustedProxies: nginxItself})
	v := startNginx(t, s, "").visitor(t, 2).browser()
	var events []hosted
	for i := range 200 {
		e := v.host()
		value := string(e.HostToken)
		if i < 4 { // the longest cookies make the longest responses
			for range 23 {
				value += "." + string(access.NewToken())
			}
		}
		v.client.Jar.SetCookies(v.home(), []*http.Cookie{{Name: "bunco_" + string(e.ID), Value: value, Path: "/"}})
		events = append(events, e)
	}
	if set := v.get("/static/any/main.js").header.Get("Set-Cookie"); set != "" {
		t.Errorf("a static file sets %s", set)
	}
	for range 60 {
		v.get("/").want(http.StatusOK)
	}
	if held := fmt.Sprint(v.client.Jar.Cookies(v.home())); len(held) > 4096 {
		t.Errorf("the browser still sends %d bytes of cookies", len(held))
	}
	for _, e := range events {
		v.get(e.pages + "people").want(http.StatusOK)
	}
}
