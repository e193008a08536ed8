package server_test

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	page     = "GET /e/{event}/"
	download = page + "download/{file}"
)

// A readCase is a route that only shows things.
type readCase struct {
	route, with string
	who         roles
	shows       secrets // to whoever has the address
	ofNoEvent   bool
}

// isPage reports whether the route is also a fragment and a stream, and takes forms.
func (s readCase) isPage() bool {
	return strings.HasPrefix(s.route, page) && !strings.Contains(s.route, "/download/")
}

var wildcard = regexp.MustCompile(`\{[a-z$]+\}`)

// fill gives wildcards their usual values. {token} is the role's own.
func (p *party) fill(text string, role roles) string {
	return wildcard.ReplaceAllStringFunc(text, func(w string) string {
		if w == "{token}" {
			return cmp.Or(string(p.callers[role].Token), "none")
		}
		value, known := p.values[strings.Trim(w, "{}")]
		if !known {
			p.t.Fatalf("%s needs a value for %s", text, w)
		}
		return value
	})
}

func (p *party) address(route, with string, role roles) string {
	_, path, _ := strings.Cut(route, " ")
	if route == "/" {
		path = "/nowhere"
	}
	for part := range strings.FieldsSeq(with) {
		if name, value, _ := strings.Cut(part, "="); strings.HasPrefix(part, "?") {
			path += part
		} else {
			path = strings.ReplaceAll(path, "{"+name+"}", value)
		}
	}
	return p.fill(path, role)
}

var (
	scripted = headers{"Bunco-Script": "1"}
	streamed = headers{"Accept": "text/event-stream"}
)

func TestEveryReadAsEveryRole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	opened := make([]atomic.Bool, len(readCases))
	var tried atomic.Int32
	t.Run("at", func(t *testing.T) {
		for _, at := range stages {
			t.Run(at.String(), func(t *testing.T) {
				t.Parallel()
				tried.Add(1)
				p := s.party(t, at)
				for i, c := range readCases {
					// One stage will do for what names no event, and for wrong codes, which are slowed down.
					if (c.who == nobody || c.ofNoEvent) && at != tallying {
						continue
					}
					p.changesNothing(c.route, func() {
						if p.look(c) {
							opened[i].Store(true)
						}
					})
				}
			})
		}
	})
	if int(tried.Load()) < len(stages) {
		return // -run chose some stages, and what follows needs them all
	}
	for i, c := range readCases {
		if !opened[i].Load() && c.who != nobody {
			t.Errorf("%s %s opened at no stage, so its refusals prove nothing", c.route, c.with)
		}
	}
	s.wantAllFound(t)
}

// look opens a readCase in every way, as every role. It reports whether it is there at this stage.
func (p *party) look(s readCase) (there bool) {
	for i, role := range append(s.who.each(), anyone.except(s.who)...) {
		r := request{method: http.MethodGet, path: p.address(s.route, s.with, role)}
		ways := []request{r}
		// Every outsider is refused before a page is drawn, so one will do for the other ways.
		everyWay := s.isPage() && (linked + cancelled).has(role)
		if everyWay && (there || i == 0) {
			ways = append(ways, r.with(scripted), r.with(streamed))
		}
		for way, r := range ways {
			a := p.send(role, r, s.shows)
			if i+way == 0 {
				there = s.who.has(role) && a.allowed()
			}
			switch want := refusalFor(role); {
			case a.status >= http.StatusInternalServerError, a.allowed() != (there && s.who.has(role)):
				p.t.Errorf("%v as %s answered %d, and is for %s", r, role, a.status, s.who)
			case there && !a.allowed() && a.status != want:
				p.t.Errorf("%v as %s answered %d, want %d", r, role, a.status, want)
			}
		}
		if everyWay && there {
			// A refused form draws its page again, which must be no way in.
			a := p.send(role, formTo(r.path, "do=ceremony&step=-1"), s.shows)
			if drawn := strings.Contains(a.body, `id="view"`); a.allowed() || drawn != s.who.has(role) {
				p.t.Errorf("a bad form to %s as %s answered %d, and the page was drawn: %t", r.path, role, a.status, drawn)
			}
		}
	}
	return there
}

func refusalFor(role roles) int {
	if outsiders.has(role) {
		return http.StatusUnauthorized
	}
	return http.StatusForbidden
}
