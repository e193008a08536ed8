package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"bunco/internal/server/limit"
	"bunco/test/testwait"
)

const smallEvent = `{"title":"Friday","dice":"rolled"}`

func (a answer) toldToWait() {
	a.t.Helper()
	a.refused(http.StatusTooManyRequests, "too-soon")
	if a.header.Get("Retry-After") == "" {
		a.t.Errorf("%s: no Retry-After", a.asked)
	}
}

func TestAStreamPastTheLimitIsToldToWait(t *testing.T) {
	limits := limit.Standard()
	limits.Streams.OwnLink = 1
	p := startWith(t, limits).party("tallied", 4, "")
	p.follow(p.token("p1"), "").next()
	p.call("GET", p.path("/stream"), p.token("p1"), "").toldToWait()
	p.call("GET", p.path(""), p.token("p1"), "").is(http.StatusOK)
	p.follow(p.token("p2"), "").next()
}

func TestTheSiteAndTheAPIShareOneAllowanceOfEvents(t *testing.T) {
	limits := limit.Standard()
	limits.Events = limit.NewRate(2, time.Hour, "Too many.")
	s := startWith(t, limits)
	s.call("POST", "/api/v1/events", "", smallEvent).is(http.StatusCreated)
	s.call("POST", "/api/v1/events", "", smallEvent).is(http.StatusCreated)
	s.call("POST", "/api/v1/events", "", smallEvent).toldToWait()
	res, err := s.client.Do(s.request("POST", "/try", "", ""))
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	equal(t, "trying it now", res.StatusCode, http.StatusTooManyRequests)
	equal(t, "told when to try again", res.Header.Get("Retry-After") != "", true)
}

func TestRequestsForMailAreLimitedByAddress(t *testing.T) {
	limits := limit.Standard()
	limits.Confirms = limit.NewRate(0, time.Hour, "Too many.")
	p := startWith(t, limits).party("rolled", 4, "")
	p.post(p.token("p1"), `{"type":"subscribe","email":"ann@example.org"}`).toldToWait()
	p.post(p.token("p1"), `{"type":"subscribe","email":""}`).is(http.StatusOK)
}

func TestBodiesAtAndPastTheirLimits(t *testing.T) {
	p := start(t).party("tallied", 4, "")
	padded := func(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }
	// A client that waits to be asked for the body is refused before it sends any.
	waiting := []string{"Expect", "100-continue"}
	p.client.Transport = &http.Transport{ExpectContinueTimeout: testwait.Limit(), DisableKeepAlives: true}
	p.call("POST", "/api/v1/events", "", padded(smallEvent, 8<<20)).is(http.StatusCreated)
	p.call("POST", "/api/v1/events", "", padded(smallEvent, 8<<20+1), waiting...).refused(413, "too-large")
	p.post(p.Host, padded(`{"type":"next-round"}`, 2<<20)).is(http.StatusOK)
	p.post(p.Host, padded(`{"type":"end"}`, 2<<20+1), waiting...).refused(413, "too-large")

	withRules := func(size int) string {
		return `{"title":"Friday","dice":"rolled","rules":` + padded("{", size-1) + "}}"
	}
	p.call("POST", "/api/v1/events", "", withRules(64<<10)).is(http.StatusCreated)
	p.call("POST", "/api/v1/events", "", withRules(64<<10+1)).refused(413, "too-large")
	p.post(p.Host, `{"type":"next-round","tables":[[]`+strings.Repeat(",[]", 100_000)+`]}`).refused(413, "too-large")
}

func TestAFullListOfTheLongestNamesCanBeSentAsEscapes(t *testing.T) {
	players := make([]string, 10_000)
	for i := range players {
		players[i] = fmt.Sprintf(`"%s%04d"`, strings.Repeat(`\u6797`, 96), i)
	}
	created := start(t).call("POST", "/api/v1/events", "", `{"title":"Friday","dice":"rolled","players":[`+strings.Join(players, ",")+`]}`)
	equal(t, "players", len(decode[party](t, created.is(http.StatusCreated).body).Players), len(players))
}

func TestPrizesTooLargeToAddUpAreRefused(t *testing.T) {
	const prizes = `[{"for":"everyone","amounts":[1e12]}]`
	p := start(t).party("tallied", 4, "")
	p.refuse(422, "bad-rules", p.Host, `{"type":"prizes","prizes":%s}`, prizes)
	p.call("POST", "/api/v1/events", "", `{"title":"Friday","dice":"rolled","rules":{"prizes":`+prizes+`}}`).refused(422, "bad-rules")
}
