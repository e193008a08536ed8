package server_test

import (
	"cmp"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/access"
)

// A writeCase is something done to an event: by a form, by the API, or by both.
type writeCase struct {
	form        string // what follows "do="
	file        string // sent with the form
	on          string // the form's page, if its answer matters
	action      string // what follows "type":
	route, body string // for one of the API's other routes

	at           stage
	after        event.Command // which the host does first, or a visitor if it is a Join, or Ann if a HandIn
	who          roles
	outOfTurn    roles // who are refused with 409, since another time they could
	savesNothing bool
	signsUp      bool // its sender as someone new, whose link they are given
}

// A face makes a writeCase's request, from someone who claims to be a role.
type face func(p *party, as roles) request

func (d writeCase) faces() map[string]face {
	faces := map[string]face{}
	if d.form != "" {
		faces["form "+d.form] = d.asForm
		faces["script "+d.form] = func(p *party, as roles) request { return d.asForm(p, as).with(scripted) }
	}
	if d.action != "" {
		faces["action "+d.action] = d.asAction
	}
	if d.route != "" {
		faces[d.route] = func(p *party, as roles) request {
			return request{http.MethodPost, p.address(d.route, "", as), d.body, nil}
		}
	}
	return faces
}

func (d writeCase) asForm(p *party, as roles) request {
	fields := p.fill("do="+d.form, as)
	if as != nobody {
		fields += "&as=" + p.callers[as].Key()
	}
	r := formTo(p.fill("/e/{event}/"+cmp.Or(d.on, "rules"), as), fields)
	if d.file == "" {
		return r
	}
	return p.withFile(r, fields, d.file)
}

func (p *party) withFile(r request, fields, content string) request {
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	values, err := url.ParseQuery(fields)
	must(p.t, err)
	for name := range values {
		must(p.t, parts.WriteField(name, values.Get(name)))
	}
	file, err := parts.CreateFormFile("file", "upload")
	must(p.t, err)
	_, err = file.Write([]byte(content))
	must(p.t, cmp.Or(err, parts.Close()))
	r.body, r.headers = body.String(), []headers{{"Content-Type": parts.FormDataContentType()}}
	return r
}

func formTo(path, fields string) request {
	return request{http.MethodPost, path, fields, []headers{{"Content-Type": "application/x-www-form-urlencoded"}}}
}

// asAction always has the same key, so that a refused role also asks for an allowed one's answer.
func (d writeCase) asAction(p *party, as roles) request {
	path := p.fill("/api/v1/events/{id}/actions?as=", as) + string(p.callers[as].Player)
	return request{http.MethodPost, path, `{"type":` + d.action + `}`, []headers{{"Idempotency-Key": "the same"}}}
}

func TestEveryWriteAsEveryRole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, d := range writeCases {
		for name, request := range d.faces() {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				for i, role := range d.who.each() {
					p := s.party(t, d.at, d.after)
					if i == 0 {
						p.refusesTheRest(d, request)
						p.refusesOtherSites(role, request(p, role))
					}
					p.allows(d, request, role)
				}
			})
		}
	}
}

// refusesTheRest tries a writeCase as each role that may not do it: as themselves, as
// nobody in particular, and claiming to be each role that may.
func (p *party) refusesTheRest(d writeCase, request face) {
	p.changesNothing("a refusal", func() {
		for _, role := range anyone.except(d.who) {
			claims := []roles{d.who.each()[0]}
			if linked.has(role) {
				claims = append(d.who.each(), role, nobody)
			}
			for _, as := range claims {
				r := request(p, as)
				a := p.send(role, r, "")
				if a.status != refusalFor(role) && (a.status != http.StatusConflict || !d.outOfTurn.has(role)) {
					p.t.Errorf("%v as %s answered %d, want %d", r, role, a.status, refusalFor(role))
				}
			}
		}
	})
}

func (p *party) allows(d writeCase, request face, role roles) {
	before, r := p.stored(), request(p, role)
	a := p.send(role, r.with(headers{"Origin": publicURL}), "")
	if saved := p.stored() != before; !a.allowed() || saved == d.savesNothing {
		p.t.Fatalf("%v as %s answered %d, and saved something: %t\n%s", r, role, a.status, saved, a.body)
	}
	if role != host && !d.signsUp && slices.ContainsFunc(p.linksIn(a), func(who access.Identity) bool { return who != p.callers[role].Identity }) {
		p.t.Errorf("%v as %s was given links for %v", r, role, p.linksIn(a))
	}
	p.changesNothing("repeating another’s request", func() {
		for _, other := range linked.except(d.who + d.outOfTurn) {
			if r := request(p, other); p.send(other, r, "").allowed() {
				p.t.Errorf("%v was allowed to %s once %s had sent it", r, other, role)
			}
		}
	})
}

// At another stage a writeCase may be refused for another reason, but it is never allowed to more people.
func TestNoStageOpensAWriteUp(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, at := range stages {
		t.Run(at.String(), func(t *testing.T) {
			t.Parallel()
			p := s.party(t, at)
			p.changesNothing("a refusal", func() {
				for _, d := range writeCases {
					for _, role := range linked.except(d.who) {
						p.refusesSomehow(d, role)
					}
				}
			})
		})
	}
}

func (p *party) refusesSomehow(d writeCase, role roles) {
	var tries []request
	if d.form != "" {
		tries = append(tries, d.asForm(p, role).with(scripted))
	}
	if d.action != "" {
		tries = append(tries, d.asAction(p, role))
	}
	for _, r := range tries {
		if a := p.send(role, r, ""); a.allowed() || a.status >= http.StatusInternalServerError {
			p.t.Errorf("%v as %s answered %d", r, role, a.status)
		}
	}
}

func TestAFormThatCountedIsNeverAnsweredWithARefusal(t *testing.T) {
	t.Parallel()
	p := newSite(t).party(t, rolling)
	onTheHostsPage := writeCase{form: "rename&player=p1&name=Annie", on: "host", who: host + ann}
	p.allows(onTheHostsPage, onTheHostsPage.faces()["script "+onTheHostsPage.form], ann)
}

// A post is a route that takes a POST from anyone who has its address.
type post struct {
	route, with, body string
	file              string // which is sent in place of a body
	shows             secrets
}

func TestEveryOpenPostAsEveryRole(t *testing.T) {
	t.Parallel()
	for _, post := range posts {
		t.Run(post.route, func(t *testing.T) {
			t.Parallel()
			p := newSite(t).party(t, signup)
			r := formTo(p.address(post.route, post.with, stranger), p.fill(post.body, stranger))
			if post.file != "" {
				content, err := os.ReadFile(post.file)
				must(t, err)
				if r.body = string(content); !strings.HasPrefix(r.path, "/api/") {
					r = p.withFile(r, "", r.body)
				}
			}
			p.refusesOtherSites(host, r)
			for _, role := range anyone.each() {
				if a := p.send(role, r, post.shows); !a.allowed() {
					t.Errorf("%v as %s answered %d", r, role, a.status)
				}
			}
			if wrong := p.address(post.route, post.with+" code=BBBBBBBB player=p5", stranger); wrong != r.path {
				p.changesNothing("the wrong address", func() {
					if a := p.send(host, formTo(wrong, post.body), ""); a.status != http.StatusNotFound {
						t.Errorf("%s answered %d", wrong, a.status)
					}
				})
			}
		})
	}
}

func TestNoTokenOrFormReachesAnotherRolesCommands(t *testing.T) {
	t.Parallel()
	p := newSite(t).party(t, signup)
	p.changesNothing("a refusal", func() {
		for _, name := range append([]string{"join", "first-reply", "mail-links", "set-mail"}, serversOwn...) {
			for _, role := range linked.each() {
				p.refusesSomehow(writeCase{form: name + "&name=Mo", action: `"` + name + `"`}, role)
			}
		}
		for _, name := range append([]string{"delete", "end"}, serversOwn...) {
			if a := p.send(stranger, formTo(p.address(visitorActions, "", stranger), `{"type":"`+name+`"}`), joinCode); a.allowed() {
				t.Errorf("a visitor was allowed to %s", name)
			}
		}
	})
}
