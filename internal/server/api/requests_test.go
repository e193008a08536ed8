package api_test

import (
	"net/http"
	"net/http/cookiejar"
	"testing"
)

func TestWhatIsNotThere(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	for _, path := range []string{"/api/v1/events/nope", "/api/v1/events/nope/record", "/api/v2/events", p.path("/scores"), p.path("?table=2"), p.path("/stream?table=2")} {
		p.call("GET", path, p.Host, "").refused(404, "not-found")
	}
	p.call("POST", "/api/v1/events/nope/actions", p.Host, `{"type":"bell"}`).refused(404, "not-found")
	for _, table := range []string{"0", "-1", "one", "", "99999999999999999999"} {
		p.call("GET", p.path("?table="+table), p.Host, "").refused(422, "malformed")
	}
	a := p.call("GET", p.path("/actions"), p.Host, "")
	a.refused(405, "wrong-method")
	equal(t, "Allow", a.header.Get("Allow"), "POST")
}

func TestThePagesCookieServesAsAToken(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	jar, err := cookiejar.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	p.client.Jar = jar
	link, err := p.client.Do(p.request("GET", "/go/"+p.ID+"/"+p.Host, "", ""))
	if err != nil {
		t.Fatal(err)
	}
	link.Body.Close()
	equal(t, "opening the host's link", link.StatusCode, http.StatusOK)

	p.call("GET", p.path(""), "", "").is(200)
	p.call("GET", p.path(""), "", "", "Authorization", "Basic "+p.Host).refused(401, "no-token")
	p.post("made-up", `{"type":"pause"}`).refused(401, "no-token")
	p.post("", `{"type":"pause"}`, "Origin", "http://other.test").refused(403, "not-yours")
	equal(t, "entries", p.post("", `{"type":"pause"}`, "Origin", p.url).added(), "pause")
}
