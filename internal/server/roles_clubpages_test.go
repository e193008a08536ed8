package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"bunco/internal/club"
	"bunco/internal/event/guests"
)

const clubPage = "/c/{club}"

// clubPages say who may open each of a club's pages and files. Each page also takes every form.
var clubPages = []struct {
	route, sample string // the sample fills in what the route leaves open
	who           roles
	isFile        bool
}{
	{route: "", who: inTheClub},
	{route: "/night/{night}", who: inTheClub},
	{route: "/season", who: inTheClub},
	{route: "/season/show", who: inTheClub},
	{route: "/kitty", who: inTheClub},
	{route: "/more", who: inTheClub},
	{route: "/people", who: inTheClub},
	{route: "/people/{person}", who: inTheClub},
	{route: "/year", who: inTheClub},
	{route: "/print/{sheet}", sample: "year", who: inTheClub},
	{route: "/print/{sheet}", sample: "roster", who: inTheClub},
	{route: "/print/{sheet}", sample: "season", who: inTheClub},
	{route: "/print/{sheet}", sample: "way-back", who: organiser},
	{route: "/past", who: organiser},
	{route: "/past/{night}", who: organiser},
	{route: "/year/{night}", who: organiser},
	{route: "/house-rules", who: organiser},
	{route: "/money", who: organiser},
	{route: "/look", who: organiser},
	{route: "/settings", who: organiser},
	{route: "/links", who: organiser},
	{route: "/file", who: organiser},
	{route: "/night/{night}/go", who: inTheClub, isFile: true},
	{route: "/download/{file}", sample: "club", who: organiser, isFile: true},
	{route: "/download/{file}", sample: "kitty.csv", who: organiser, isFile: true},
	{route: "/download/{file}", sample: "standings.xlsx", who: organiser, isFile: true},
	{route: "/download/{file}", sample: "rules.toml", who: organiser, isFile: true},
}

// clubForms are those with a handler of their own, and one that is only a command.
var clubForms = map[string]roles{
	"open-night&night=n7":                    organiser + hostess,
	"import&text=Mo":                         organiser,
	"type-night&day=2020-02-13&m2.wins=3":    organiser,
	"new-link":                               organiser,
	"new-link&person=m2":                     organiser + member,
	"delete":                                 organiser,
	"rules&games=3":                          organiser,
	"preset&preset=hall":                     organiser,
	"pot&split":                              organiser,
	"reply&night=n8&person=m2&reply=no":      organiser + member,
	"set-mail&person=m2&proof=none&on=false": nobody,
	"grant-organiser&token=mine":             nobody,
}

func init() {
	for _, p := range clubPages {
		if listedForClubs = append(listedForClubs, "GET "+clubPage+p.route); !p.isFile {
			listedForClubs = append(listedForClubs, "POST "+clubPage+p.route)
		}
	}
	const mail = clubPage + "/mail/{person}/{proof}/{what}"
	listedForClubs = append(listedForClubs, "GET "+clubPage+"/go/{token}", "GET "+clubPage+"/calendar/{token}/bunco.ics", "GET "+mail, "POST "+mail)
}

func (c circle) browse(role roles, r request) answer {
	c.t.Helper()
	return c.exchange(c.t, r.with(headers{"Cookie": "bunco-club_" + string(c.id) + "=" + string(c.tokens[role])}))
}

func (c circle) organise(command club.Command) {
	c.t.Helper()
	_, err := c.events.DoInClub(c.t.Context(), c.id, c.state().Identify(c.tokens[organiser])[0], "", command)
	must(c.t, err)
}

// othersTokensIn returns whose tokens a page holds, apart from its reader's own and the calendar's.
func (c circle) othersTokensIn(page string, reader roles) (others roles) {
	for other, token := range c.tokens {
		if other != reader && other != feed && strings.Contains(page, string(token)) {
			others += other
		}
	}
	return others
}

func TestEveryPageOfAClubAsEveryRole(t *testing.T) {
	t.Parallel()
	c := newSite(t).circle(t)
	const phone, address = "555 0199", "cy@example.org"
	c.organise(club.SetPerson{Person: "m3", Phone: new(phone), Email: new(address)})
	// lookAtAll returns the roles, other than the organiser, that are shown Cy's address.
	lookAtAll := func() (shown roles) {
		for _, p := range clubPages {
			path := club.Path(c.id) + strings.NewReplacer("{night}", "n7", "{person}", "m3", "{sheet}", p.sample, "{file}", p.sample).Replace(p.route)
			for _, role := range (inTheClub + notInTheClub).each() {
				a := c.browse(role, request{method: http.MethodGet, path: path})
				if a.allowed() != p.who.has(role) || a.status >= http.StatusInternalServerError {
					t.Errorf("%s as %s answered %d", path, role, a.status)
				}
				if role == organiser {
					continue
				}
				if strings.Contains(a.body, phone) || strings.Contains(a.body, address) {
					shown += role
				}
				if others := c.othersTokensIn(a.body, role); others != "" {
					t.Errorf("%s as %s gives away the tokens of %s", path, role, others)
				}
			}
		}
		return shown
	}
	if shown := lookAtAll(); shown != "" {
		t.Errorf("Cy's address is shown to %s", shown)
	}
	c.organise(club.SetClub{ShareAddresses: new(true)})
	if shown := lookAtAll(); shown == "" || slices.ContainsFunc(notInTheClub.each(), shown.has) {
		t.Errorf("the club shares addresses, and Cy's is shown to %q", shown)
	}
}

func TestEveryFormOfAClubAsEveryRole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	refusing := s.circle(t)
	before, err := s.store.ClubStamp(t.Context(), refusing.id)
	must(t, err)
	for form, who := range clubForms {
		for _, role := range (inTheClub + notInTheClub).each() {
			c := refusing
			if who.has(role) {
				c = s.circle(t)
			}
			if a := c.browse(role, formTo(club.Path(c.id), "do="+form)); a.allowed() != who.has(role) || a.status >= http.StatusInternalServerError {
				t.Errorf("%s as %s answered %d", form, role, a.status)
			}
		}
	}
	if after, err := s.store.ClubStamp(t.Context(), refusing.id); err != nil || after != before {
		t.Errorf("a refusal has changed the club (%v)", err)
	}
}

func TestWhatAClubsLinksOpen(t *testing.T) {
	t.Parallel()
	c := newSite(t).circle(t)
	opens := func(method, path string) bool { return c.exchange(t, request{method: method, path: path}).allowed() }
	for role, token := range c.tokens {
		if opens(http.MethodGet, club.LinkPath(c.id, token)) != inTheClub.has(role) {
			t.Errorf("the link of %s opens the club, or fails to", role)
		}
		if opens(http.MethodGet, club.Path(c.id, "calendar", string(token), "bunco.ics")) != (role == feed) {
			t.Errorf("the token of %s opens the calendar, or fails to", role)
		}
		if opens(http.MethodPost, club.Path(c.id, "mail", "m2", string(token), "confirm")) {
			t.Errorf("the token of %s confirms an address", role)
		}
	}

	c.organise(club.SetPerson{Person: "m2", Email: new("bea@example.org")})
	for _, step := range []struct {
		method, what string
		subscribed   bool
	}{{http.MethodGet, "confirm", false}, {http.MethodPost, "confirm", true}, {http.MethodGet, "stop", true}, {http.MethodPost, "stop", false}} {
		if !opens(step.method, c.state().MailPath(c.state().Person("m2"), step.what)) || (c.state().Person("m2").Mail == guests.Subscribed) != step.subscribed {
			t.Errorf("after %+v, her mail is %q", step, c.state().Person("m2").Mail)
		}
	}
}
