package server_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// These tables say who may do what in a club. Ann (m1) hosts the night n7, which has its event, and
// Cy (m3) hosts n8. Sue (m4) is a sub, Lou (m5) has left, and m6 has been merged into Cy.
const (
	organiser  roles = "organiser "
	hostess    roles = "hostess " // Ann
	member     roles = "member "  // Bea (m2)
	sub        roles = "sub "
	leaver     roles = "leaver "
	nightsHost roles = "nights-host " // Ann's token for her night's event
	feed       roles = "feed "
	otherClubs roles = "other-organiser other-member "

	inTheClub    = organiser + hostess + member + sub
	notInTheClub = stranger + leaver + nightsHost + feed + otherClubs
)

const clubAPI = "/api/v1/clubs/{id}"

// A clubCase is one of a club's routes, or else what follows "type": in one of its actions.
type clubCase struct {
	route, action string
	who           roles
}

var clubCases = []clubCase{
	{route: "GET " + clubAPI, who: inTheClub},
	{route: "GET " + clubAPI + "/nights", who: inTheClub},
	{route: "GET " + clubAPI + "/nights/{night}", who: inTheClub},
	{route: "GET " + clubAPI + "/standings", who: inTheClub},
	{route: "GET " + clubAPI + "/records", who: inTheClub},
	{route: "GET " + clubAPI + "/members/{member}", who: inTheClub},
	{route: "GET " + clubAPI + "/kitty", who: organiser},
	{route: "GET " + clubAPI + "/links", who: organiser},
	{route: "GET " + clubAPI + "/file", who: organiser},
	{route: "POST " + clubAPI + "/events", who: organiser},

	{action: `"set-club","name":"Theirs"`, who: organiser},
	{action: `"set-rules","rules":{"games":3}`, who: organiser},
	{action: `"set-pot","buy_in":7`, who: organiser},
	{action: `"set-look","theme":"winter"`, who: organiser},
	{action: `"set-wanted","wanted":[{"name":"mains","count":3}]`, who: organiser},
	{action: `"delete"`, who: organiser},
	{action: `"new-link"`, who: organiser},
	{action: `"new-link","person":"m2"`, who: organiser + member},

	{action: `"add-person","name":"Mo"`, who: organiser},
	{action: `"import","text":"Mo"`, who: organiser},
	{action: `"set-person","person":"m2","name":"Beatrice"`, who: organiser + member},
	{action: `"set-person","person":"m4","status":"member"`, who: organiser},
	{action: `"merge","person":"m2","with":"m4"`, who: organiser},
	{action: `"unmerge","person":"m6"`, who: organiser},

	{action: `"set-usual","week":2,"weekday":"thursday"`, who: organiser},
	{action: `"set-night","night":"n7","day":"2099-01-09","host":"m1"`, who: organiser},
	{action: `"swap-hosts","night":"n7","with":"n8"`, who: organiser},
	{action: `"skip","night":"n7","on":true`, who: organiser},
	{action: `"open-night"`, who: organiser},
	{action: `"open-night","night":"n7"`, who: organiser + hostess},
	{action: `"open-night","night":"n8"`, who: organiser},
	{action: `"reply","night":"n7","person":"m2","reply":"no"`, who: organiser + hostess + member},
	{action: `"reply","night":"n8","person":"m2","reply":"no"`, who: organiser + member},
	{action: `"name-sub","night":"n7","person":"m2","sub":"m4"`, who: organiser + hostess + member},
	{action: `"name-sub","night":"n8","person":"m2","sub":"m4"`, who: organiser + member},
	{action: `"send","night":"n7","topic":"invitation"`, who: organiser + hostess},
	{action: `"send","night":"n8","topic":"invitation"`, who: organiser},
	{action: `"subscribe","email":""`, who: hostess + member + sub},

	{action: `"add-entry","kind":"dues","amount":5`, who: organiser},
	{action: `"take-back","entry":9`, who: organiser},
	{action: `"type-night","day":"2020-02-13","scores":[{"person":"m2","wins":3}]`, who: organiser},
	{action: `"new-season"`, who: organiser},
	{action: `"undo-season","season":1`, who: organiser},
}

// listedForClubs are the routes, forms and actions that the tests of clubs' roles cover. A file is tried in package api.
var listedForClubs = []string{"POST " + clubAPI + "/actions", "POST /api/v1/club-files"}

func init() {
	for _, c := range clubCases {
		action, _, _ := strings.Cut(c.action, ",")
		listedForClubs = append(listedForClubs, c.route, "club type="+strings.Trim(action, `"`))
	}
}

// A circle is a club, with a token for each role.
type circle struct {
	*site
	t      *testing.T
	id     club.ID
	tokens map[roles]access.Token
}

func (s *site) circle(t *testing.T) circle {
	t.Helper()
	plan := club.Plan{Name: "Ours", Pattern: event.Pattern{Dice: rules.Tallied, Rules: rules.Classic()}, Members: strings.Fields("Ann Bea Cy Sue Lou Cyd")}
	made, err := s.events.CreateClub(t.Context(), plan)
	must(t, err)
	other, err := s.events.CreateClub(t.Context(), plan)
	must(t, err)
	onPaper := []club.Score{{Person: "m1"}}
	for _, c := range []club.Command{
		club.SetPerson{Person: "m4", Status: new(club.Sub)}, club.SetPerson{Person: "m5", Status: new(club.Left)}, club.Merge{Person: "m3", With: "m6"},
		club.SetNight{Day: "2099-01-08", Host: "m1"}, club.SetNight{Day: "2099-02-12", Host: "m3"}, club.AddEntry{Kind: club.Dues, Amount: rules.One},
		club.TypeNight{Day: "2019-01-10", Scores: onPaper}, club.NewSeason{}, club.TypeNight{Day: made.Today, Scores: onPaper}, club.OpenNight{Night: "n7"},
	} {
		_, err := s.events.DoInClub(t.Context(), made.ID, made.Identify(made.Organiser)[0], "", c)
		must(t, err)
	}
	return circle{s, t, made.ID, map[roles]access.Token{
		organiser: made.Organiser, hostess: made.TokenOf("m1"), member: made.TokenOf("m2"), sub: made.TokenOf("m4"), leaver: made.TokenOf("m5"),
		feed: made.FeedToken(club.Caller{Role: club.Organiser}), "other-organiser ": other.Organiser, "other-member ": other.TokenOf("m2"),
	}}.withNightsHost()
}

func (c circle) withNightsHost() circle {
	state := c.state()
	c.tokens[nightsHost] = state.NightTokens(state.Identify(c.tokens[hostess])[0], state.Night("n7"))[0]
	return c
}

func (c circle) state() *club.State {
	state, err := c.events.Club(c.t.Context(), c.id)
	must(c.t, err)
	return state
}

func (c circle) send(token access.Token, r request) answer {
	c.t.Helper()
	return c.exchange(c.t, r.with(headers{"Authorization": "Bearer " + string(token), "Idempotency-Key": "the same"}))
}

func (d clubCase) request(id club.ID) request {
	method, path, _ := strings.Cut(cmp.Or(d.route, "POST "+clubAPI+"/actions"), " ")
	r := request{method: method, path: strings.NewReplacer("{id}", string(id), "{night}", "n7", "{member}", "m3").Replace(path)}
	if d.action != "" {
		r.body = `{"type":` + d.action + `}`
	}
	return r
}

func (c circle) allows(d clubCase, role roles) {
	r := d.request(c.id)
	a := c.send(c.tokens[role], r)
	if !a.allowed() {
		c.t.Errorf("%v as %s answered %d: %s", r, role, a.status, a.body)
	}
	for other, token := range c.tokens {
		hers := role == organiser || other == role || other == feed || role == hostess && other == nightsHost
		if !hers && strings.Contains(a.body, string(token)) {
			c.t.Errorf("%v as %s gives away the token of %s", r, role, other)
		}
	}
}

func TestEverythingInAClubAsEveryRole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	refusing := s.circle(t)
	before, err := s.store.ClubStamp(t.Context(), refusing.id)
	must(t, err)
	for _, d := range clubCases {
		for _, role := range (inTheClub + notInTheClub).except(d.who) {
			want := http.StatusForbidden
			if notInTheClub.has(role) {
				want = http.StatusUnauthorized
			}
			if r := d.request(refusing.id); refusing.send(refusing.tokens[role], r).status != want {
				t.Errorf("%v as %s is not refused with %d", r, role, want)
			}
		}
		for _, role := range d.who.each() {
			c := refusing
			if !strings.HasPrefix(d.route, "GET") {
				c = s.circle(t)
			}
			c.allows(d, role)
		}
	}
	for _, name := range []string{"grant-organiser", "set-mail", "move-letter"} {
		if refusing.send(refusing.tokens[organiser], clubCase{action: `"` + name + `"`}.request(refusing.id)).allowed() {
			t.Errorf("an organiser may send %s", name)
		}
	}
	if after, err := s.store.ClubStamp(t.Context(), refusing.id); err != nil || after != before {
		t.Errorf("a refusal or a read has changed the club (%v)", err)
	}
}

func TestANightsHostRunsThatNightAndNoOther(t *testing.T) {
	t.Parallel()
	c := newSite(t).circle(t)
	do := func(action string) {
		t.Helper()
		r := clubCase{action: action}.request(c.id).with(headers{"Authorization": "Bearer " + string(c.tokens[organiser])})
		if a := c.exchange(t, r); !a.allowed() {
			t.Fatalf("%v answered %s", r, a.body)
		}
	}
	runs := func(token access.Token, night club.NightID, want int) {
		t.Helper()
		if a := c.send(token, request{method: http.MethodGet, path: "/api/v1/events/" + string(c.state().Events[night].Event) + "/guests"}); a.status != want {
			t.Errorf("the guests of %s answered %d, want %d", night, a.status, want)
		}
	}
	do(`"open-night","night":"n8"`)
	runs(c.tokens[nightsHost], "n7", http.StatusOK)
	runs(c.tokens[nightsHost], "n8", http.StatusUnauthorized)
	runs(c.state().PlayersToken(c.state().Night("n7"), "m2"), "n7", http.StatusForbidden)
	for _, role := range otherClubs.each() {
		runs(c.tokens[role], "n7", http.StatusUnauthorized)
	}
	do(`"swap-hosts","night":"n7","with":"n8"`)
	runs(c.tokens[nightsHost], "n7", http.StatusUnauthorized)
	runs(c.withNightsHost().tokens[nightsHost], "n7", http.StatusForbidden) // she is only a player there now
}
