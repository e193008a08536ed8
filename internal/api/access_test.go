package api_test

import (
	"net/http"
	"net/http/cookiejar"
	"testing"
)

func TestAnEventNeedsOneOfItsOwnTokens(t *testing.T) {
	s := start(t)
	p, other := s.party("typed", 4, "").next(), s.party("typed", 4, "")
	for _, token := range []string{"", "made-up", other.Host, other.token("p1")} {
		for _, route := range []string{"", "/stream", "/record", "/results"} {
			a := s.call("GET", p.path(route), token, "")
			a.refused(401, "no-token")
			equal(t, "WWW-Authenticate", a.header.Get("WWW-Authenticate"), "Bearer")
		}
		p.refuse(401, "no-token", token, `{"type":"bell"}`)
	}
	s.call("GET", p.path(""), "", "", "Authorization", "Basic "+p.Host).refused(401, "no-token")
	for _, token := range []string{p.token("p1"), p.Watcher, p.add("Mo").Token} {
		for _, route := range []string{"", "/record", "/results"} {
			equal(t, route, s.call("GET", p.path(route), token, "").is(200).body, p.get(route))
		}
		equal(t, "the stream's phase", p.follow(token, "").next().Phase, "playing")
	}
}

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
	p.post("made-up", `{"type":"pause"}`).refused(401, "no-token")
	p.post("", `{"type":"pause"}`, "Origin", "http://other.test").refused(403, "not-yours")
	equal(t, "entries", p.post("", `{"type":"pause"}`, "Origin", p.url).added(), "pause")
}

func TestOnlyTheHostRunsTheEvent(t *testing.T) {
	s := start(t)
	for _, dice := range []string{"rolled", "typed", "tallied", "cards"} {
		p := s.party(dice, 4, "").next()
		for _, action := range []string{
			`{"type":"next-round"}`, `{"type":"add-player","name":"Mo"}`, `{"type":"bell"}`, `{"type":"end"}`,
			`{"type":"card","player":"p1","game":1}`, `{"type":"replace","player":"p2"}`, `{"type":"bear","player":"p1"}`,
			`{"type":"prizes","prizes":[]}`, `{"type":"rolloff","for":"wins","order":["p1","p2"]}`,
			`{"type":"pause"}`, `{"type":"resume"}`, `{"type":"away","player":"p2"}`, `{"type":"back","player":"p2"}`,
			`{"type":"remove-player","player":"p2"}`, `{"type":"rename","player":"p2","name":"Bo"}`,
		} {
			before := p.get("/record")
			p.post(p.token("p1"), action).refused(403, "not-yours")
			p.post(p.Watcher, action).refused(403, "not-yours")
			equal(t, "the record after "+action, p.get("/record"), before)
		}
	}
}

func TestATableBelongsToItsPlayers(t *testing.T) {
	s := start(t)
	for dice, actions := range map[string][]string{
		"rolled":  {`{"type":"roll","table":1}`},
		"typed":   {`{"type":"roll","table":1,"dice":[1,2,3]}`, `{"type":"undo","table":1}`, `{"type":"tiebreak","table":1,"dice":[1,2]}`},
		"tallied": {`{"type":"sheet","round":1,"table":1,"points":[1,0]}`, `{"type":"swap","round":1,"players":["p1","p2"]}`},
	} {
		p := s.party(dice, 8, "").next()
		for _, token := range []string{p.token("p5"), p.add("Mo").Token, p.Watcher} {
			for _, action := range actions {
				p.refuse(403, "not-yours", token, "%s", action)
			}
		}
	}
}
