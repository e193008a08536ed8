package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"bunco/internal/server/limit"
)

// A circle is one club, with all of its tokens. Its members' ids are m1, m2 and so on.
type circle struct {
	*site
	ID        string  `json:"id"`
	Organiser string  `json:"organiser_token"`
	Members   []guest `json:"members"`
}

type (
	night struct {
		*party
		Night   string
		members map[string]guest
	}
	clubStanding struct {
		ID, Name                             string
		Events, Points, Wins, Losses, Buncos int
		Winnings                             float64
	}
)

const fiveFriends = `{"name":"Dice Divas","preset":"classic","dice":"tallied","members":["Ann","Bea","Cy","Di","Ed"],
	"rules":{"seating":"signup","prizes":[{"for":"points","amounts":[10.5]}]}}`

func (s *site) club(body string) *circle {
	s.Helper()
	return s.createdClub(s.call("POST", "/api/v1/clubs", "", body))
}

func (s *site) createdClub(a answer) *circle {
	s.Helper()
	c := decode[*circle](s.T, a.is(http.StatusCreated).body)
	c.site = s
	equal(s.T, "Location", a.header.Get("Location"), c.path(""))
	return c
}

func (c *circle) path(rest string) string { return "/api/v1/clubs/" + c.ID + rest }

func (c *circle) get(token, rest string) string {
	c.Helper()
	return c.call("GET", c.path(rest), token, "").is(http.StatusOK).body
}

func (c *circle) do(format string, args ...any) {
	c.Helper()
	c.call("POST", c.path("/actions"), c.Organiser, fmt.Sprintf(format, args...)).is(http.StatusOK)
}

func (c *circle) open(body string, headers ...string) night {
	c.Helper()
	text := c.call("POST", c.path("/events"), c.Organiser, body, headers...).is(http.StatusCreated).body
	more := decode[struct {
		Night   string
		Players []struct{ ID, Name, Token, Member string }
	}](c.T, text)
	n := night{decode[*party](c.T, text), more.Night, map[string]guest{}}
	n.site = c.site
	for _, p := range more.Players {
		n.members[p.Member] = guest{p.ID, p.Name, p.Token}
	}
	return n
}

// play has four members play one round. The first and the third win it, and the first has a Bunco.
func (c *circle) play(losersPoints int, coming ...string) night {
	c.Helper()
	list, _ := json.Marshal(coming)
	n := c.open(`{"coming":` + string(list) + `}`)
	n.do(n.Host, `{"type":"next-round"}`)
	n.do(n.Host, `{"type":"sheet","round":1,"table":1,"points":[21,%d],"buncos":[%q],"final":true}`, losersPoints, n.members[coming[0]].ID)
	n.do(n.Host, `{"type":"end"}`)
	return n
}

func (c *circle) standings(query string) map[string]clubStanding {
	c.Helper()
	all := map[string]clubStanding{}
	for _, s := range decode[struct{ Members []clubStanding }](c.T, c.get(c.Members[0].Token, "/standings"+query)).Members {
		all[s.ID] = s
	}
	return all
}

func TestAClubsStandingsFollowItsNights(t *testing.T) {
	c := start(t).club(fiveFriends)
	equal(t, "before any night", c.standings("")["m5"], clubStanding{ID: "m5", Name: "Ed"})

	first := c.play(5, "m1", "m2", "m3", "m4")
	second := c.play(7, "m5", "m1", "m2", "m3")
	c.open(`{"title":"Not finished","coming":["m1"]}`)
	equal(t, "Ann", c.standings("")["m1"], clubStanding{"m1", "Ann", 2, 28, 1, 1, 1, 5.25})
	equal(t, "Ed", c.standings("")["m5"], clubStanding{"m5", "Ed", 1, 21, 1, 0, 1, 5.25})

	first.do(first.Host, `{"type":"sheet","round":1,"table":1,"points":[9,21],"final":true}`)
	c.restart()
	equal(t, "Ann, corrected", c.standings("")["m1"], clubStanding{"m1", "Ann", 2, 16, 0, 2, 0, 0})
	second.do(second.Host, `{"type":"delete"}`)
	equal(t, "Ann, with a night deleted", c.standings("")["m1"], clubStanding{"m1", "Ann", 1, 9, 0, 1, 0, 0})

	c.do(`{"type":"new-season","name":"Our first"}`)
	equal(t, "this season", c.standings("")["m2"].Events, 0)
	equal(t, "last season", c.standings("?season=1")["m2"], clubStanding{"m2", "Bea", 1, 21, 1, 0, 0, 5.25})
	c.call("GET", c.path("/standings?season=2"), c.Organiser, "").refused(404, "not-found")
	c.call("GET", c.path("/standings?season=-1"), c.Organiser, "").refused(422, "malformed")
	c.call("GET", c.path("/nights/1999-01"), c.Organiser, "").refused(404, "not-found")
	c.call("GET", c.path("/members/m99"), c.Organiser, "").refused(404, "not-found")

	c.do(`{"type":"delete"}`)
	c.call("GET", c.path("/standings"), c.Organiser, "").refused(404, "not-found")
	c.call("GET", first.path(""), first.Host, "").refused(404, "not-found")
}

func TestANightsPlayersAreThoseWhoAreComing(t *testing.T) {
	c := start(t).club(fiveFriends)
	names := func(n night) (all string) {
		for _, p := range n.Players {
			all += p.Name + " "
		}
		return all
	}
	equal(t, "with no body", names(c.open("")), "Ann Bea Cy Di Ed ")
	equal(t, "with nobody", names(c.open(`{"coming":[]}`)), "")
	n := c.open(`{"title":"March","coming":["m4","m2","m2","m3","m1"]}`, "Idempotency-Key", "march")
	equal(t, "in their order", names(n), "Di Bea Cy Ann ")
	again := c.open(`{"title":"March","coming":["m4","m2","m2","m3","m1"]}`, "Idempotency-Key", "march")
	equal(t, "a repeat", fmt.Sprint(again.ID, again.Host, again.Players), fmt.Sprint(n.ID, n.Host, n.Players))

	n.do(n.members["m2"].Token, `{"type":"rename","player":%q,"name":"Beatrice"}`, n.members["m2"].ID)
	n.do(n.Host, `{"type":"next-round"}`)
	seats := decode[state](t, c.call("GET", n.path(""), n.Watcher, "").is(200).body).Tables[0].Seats
	equal(t, "seats", seats, [4]string{n.Players[0].ID, n.Players[1].ID, n.Players[2].ID, n.Players[3].ID})

	before := c.get(c.Organiser, "/nights")
	c.call("POST", c.path("/events"), c.Organiser, `{"coming":["m1","Zed"]}`).refused(409, "no-such-player")
	c.call("POST", c.path("/events"), c.Organiser, `{"title":"`+strings.Repeat("x", 999)+`"}`).refused(422, "malformed")
	c.call("POST", c.path("/events"), c.Organiser, `{"title":"April"}`, "Idempotency-Key", "march").refused(422, "key-reused")
	equal(t, "nights, after refusals", c.get(c.Organiser, "/nights"), before)
}

func TestABadClubIsRefused(t *testing.T) {
	s := start(t)
	for body, code := range map[string]string{
		`{"name":" ","dice":"typed"}`:                       "malformed",
		`{"name":"Us"}`:                                     "malformed",
		`{"name":"Us","dice":"typed","members":["Ann",""]}`: "malformed",
		`{"name":"Us","dice":"typed","players":["Ann"]}`:    "malformed",
		`{"name":"Us","dice":"typed","usual":{"week":9}}`:   "malformed",
		`{"name":"Us","dice":"typed","rules":{"goal":0}}`:   "bad-rules",
	} {
		s.call("POST", "/api/v1/clubs", "", body).refused(422, code)
	}
	s.call("POST", "/api/v1/clubs", "", `{"name":"Us","dice":"typed","members":[`+strings.Repeat(`"Ann",`, 500)+`"Ann"]}`).refused(413, "too-large")
}

func TestTheComingNightShowsItsGapsAndMessages(t *testing.T) {
	c := start(t).club(`{"name":"Us","dice":"tallied","members":["Ann","Bea"],"usual":{"week":2,"weekday":"thursday","time":"19:00","zone":"America/Toronto"}}`)
	coming := decode[struct{ Coming string }](t, c.get(c.Members[1].Token, "")).Coming
	equal(t, "nights planned", len(decode[struct{ Nights []any }](t, c.get(c.Organiser, "/nights")).Nights), 12)
	c.do(`{"type":"import","text":"Sue, sue@example.org","sub":true}`)
	c.call("POST", c.path("/actions"), c.Members[1].Token, `{"type":"reply","night":"`+coming+`","person":"m2","reply":"no"}`).is(200)

	type list struct {
		Host, Where string
		Gaps        int
		Subs        []struct{ Name, With string }
		Messages    []struct{ Topic, Text string }
	}
	l := decode[list](t, c.get(c.Members[0].Token, "/nights/"+coming))
	equal(t, "the night", fmt.Sprintln(l.Host, l.Where, l.Gaps, l.Subs), "m1 Ann’s 1 [{Sue }]\n")
	equal(t, "asks for a sub", strings.Contains(fmt.Sprint(l.Messages), "We need 1 sub"), true)
	c.do(`{"type":"name-sub","night":%q,"person":"m2","name":"Sue"}`, coming)
	l = decode[list](t, c.get(c.Members[0].Token, "/nights/"+coming))
	equal(t, "with a sub", fmt.Sprint(l.Gaps, l.Subs), "0 [{Sue m2}]")
	equal(t, "the night opened", c.open("").Night, coming)
}

func TestMembersSeeAddressesOnlyIfTheClubChooses(t *testing.T) {
	c := start(t).club(fiveFriends)
	c.do(`{"type":"set-person","person":"m2","email":"private@example.org","phone":"private 555","place":"private lane"}`)
	c.do(`{"type":"add-entry","kind":"dues","amount":3,"person":"m2"}`)
	sees := func(token string, addresses, owes int) {
		t.Helper()
		for _, rest := range []string{"", "/members/m2"} {
			equal(t, "addresses in "+rest, strings.Count(c.get(token, rest), "private"), addresses)
		}
		equal(t, "what she owes", strings.Count(c.get(token, "/members/m2"), `"owes":3`), owes)
	}
	sees(c.Organiser, 3, 1)
	sees(c.Members[1].Token, 3, 1)
	sees(c.Members[0].Token, 0, 0)
	c.do(`{"type":"set-club","share_addresses":true}`)
	sees(c.Members[0].Token, 3, 0)
	c.do(`{"type":"set-person","person":"m2","status":"left"}`)
	sees(c.Members[0].Token, 0, 0)
}

func TestTheClubsCookieServesAsItsToken(t *testing.T) {
	c := start(t).club(fiveFriends)
	held := []string{"Cookie", "bunco-club_" + c.ID + "=" + c.Members[1].Token + "." + c.Organiser}
	c.call("GET", c.path("/kitty"), "", "", held...).is(200)
	c.call("GET", c.path("/kitty?as=m2"), "", "", held...).refused(403, "not-yours")
	equal(t, "as Bea", decode[struct{ You string }](t, c.call("GET", c.path("?as=m2"), "", "", held...).is(200).body).You, "m2")
	c.call("GET", c.path("?as=m1"), "", "", held...).refused(403, "not-yours")
}

func TestAnEventBecomesAClubsFirstNight(t *testing.T) {
	p := start(t).party("tallied", 4, "").next()
	p.do(p.Host, `{"type":"sheet","round":1,"table":1,"points":[21,3],"final":true}`)
	p.do(p.Host, `{"type":"end"}`)
	p.call("POST", p.path("/club"), p.Host, `{"zone":"Mars/Olympus"}`).refused(422, "malformed")
	c := p.createdClub(p.call("POST", p.path("/club"), p.Host, `{"zone":"America/Toronto"}`))
	equal(t, "Bea", c.standings("")["m2"], clubStanding{ID: "m2", Name: "Bea", Events: 1, Points: 3, Losses: 1})
	equal(t, "a second press", p.createdClub(p.call("POST", p.path("/club"), p.Host, "")).Organiser, c.Organiser)

	// Its own file makes an event that the club knows nothing of.
	before := c.get(c.Organiser, "/standings")
	file := p.call("GET", p.path("/file"), p.Host, "").is(200).body
	copied := decode[*party](t, p.call("POST", "/api/v1/event-files", "", file).is(201).body)
	equal(t, "standings", c.get(c.Organiser, "/standings"), before)
	equal(t, "a club of its own", p.createdClub(p.call("POST", copied.path("/club"), copied.Host, "")).ID != c.ID, true)
}

func TestClubsAndTheirNightsAreLimitedAsEventsAre(t *testing.T) {
	limits := limit.Standard()
	limits.Events, limits.Password = limit.NewRate(3, time.Hour, "Too many."), limit.NewPassword("sesame")
	limits.Confirms = limit.NewRate(0, time.Hour, "Too many.")
	s := startWith(t, limits)
	knows := []string{limit.PasswordHeader, "sesame"}

	p := decode[*party](t, s.call("POST", "/api/v1/events", "", smallEvent, knows...).is(201).body)
	s.call("POST", "/api/v1/clubs", "", fiveFriends).refused(403, "host-password")
	s.call("POST", "/api/v1/club-files", "", "PK").refused(403, "host-password")
	s.call("POST", p.path("/club"), p.Host, "").refused(403, "host-password")
	c := s.createdClub(s.call("POST", "/api/v1/clubs", "", fiveFriends, knows...))
	c.open("")

	s.call("POST", c.path("/events"), c.Organiser, "").toldToWait()
	s.call("POST", c.path("/actions"), c.Organiser, `{"type":"open-night"}`).toldToWait()
	s.call("POST", "/api/v1/clubs", "", fiveFriends, knows...).toldToWait()
	s.call("POST", c.path("/actions"), c.Members[0].Token, `{"type":"subscribe","email":"ann@example.org"}`).toldToWait()
}
