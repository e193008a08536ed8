package web_test

import (
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"bunco/internal/live"
	"bunco/internal/server/limit"
	"bunco/internal/server/web"
	"bunco/internal/store"
)

// A site is the real handler, service and database, on loopback.
type site struct {
	t      *testing.T
	url    string
	events *live.Service
}

func newSite(t *testing.T) *site {
	t.Helper()
	return newSiteAt(t, "127.0.0.1:2121")
}

// newSiteAt makes a site that believes it listens at an address. Nothing goes there.
func newSiteAt(t *testing.T, listening string) *site {
	t.Helper()
	return newSiteWith(t, listening, limit.Standard())
}

func newSiteWith(t *testing.T, listening string, limits *limit.Set) *site {
	t.Helper()
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	db, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	events, err := live.Start(t.Context(), db, log)
	must(t, err)
	server := httptest.NewServer(web.New(events, limits, netip.MustParseAddrPort(listening), nil, log))
	t.Cleanup(func() {
		server.Close()
		events.Close()
		must(t, db.Close())
	})
	return &site{t, server.URL, events}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A visitor is a browser with cookies and no scripts.
type visitor struct {
	*site
	client *http.Client
	host   string // what they typed in the address bar, if not the loopback address
}

func (s *site) visitor() *visitor {
	jar, _ := cookiejar.New(nil) // it fails only on options
	return &visitor{site: s, client: &http.Client{Jar: jar}}
}

// A screen is the page where a request ended up.
type screen struct {
	*visitor
	status  int
	address string // after the host
	root    *html.Node
	header  http.Header
}

// open follows a link on this site, whichever host it names.
func (v *visitor) open(link string) screen {
	v.t.Helper()
	return v.request(http.MethodGet, link, nil)
}

func (v *visitor) request(method, link string, fields url.Values) screen {
	v.t.Helper()
	to, err := url.Parse(link)
	must(v.t, err)
	r, err := http.NewRequestWithContext(v.t.Context(), method, v.url+to.RequestURI(), strings.NewReader(fields.Encode()))
	must(v.t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if v.host != "" {
		r.Host = v.host
	}
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	root, err := html.Parse(answer.Body)
	must(v.t, err)
	return screen{v, answer.StatusCode, answer.Request.URL.RequestURI(), root, answer.Header}
}

func attr(n *html.Node, name string) (value string, has bool) {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return n.Attr[i].Val, true
	}
	return "", false
}

func attrOf(n *html.Node, name string) string {
	value, _ := attr(n, name)
	return value
}

func textOf(n *html.Node) string {
	var b strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode && !hiddenIn(d, n) {
			b.WriteString(d.Data)
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

func hiddenIn(n, top *html.Node) bool {
	_, hidden := attr(n, "hidden")
	return n != top && (hidden || hiddenIn(n.Parent, top))
}

func elements(under *html.Node, tag string) (found []*html.Node) {
	for n := range under.Descendants() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, n)
		}
	}
	return found
}

func (s screen) text() string { return textOf(elements(s.root, "main")[0]) }

func (s screen) want(status int, texts ...string) screen {
	s.t.Helper()
	if s.status != status {
		s.t.Fatalf("%s answered %d, want %d: %s", s.address, s.status, status, s.text())
	}
	for _, text := range texts {
		if !strings.Contains(s.text(), text) {
			s.t.Fatalf("%s does not say %q: %s", s.address, text, s.text())
		}
	}
	return s
}

// wantRefusal checks that the page says why, where a screen reader will read it out.
func (s screen) wantRefusal(status int) screen {
	s.t.Helper()
	s.want(status)
	if !slices.ContainsFunc(elements(s.root, "p"), func(p *html.Node) bool { return attrOf(p, "role") == "alert" && textOf(p) != "" }) {
		s.t.Fatalf("%s gives no reason for its refusal: %s", s.address, s.text())
	}
	return s
}

// value returns what the field with an id holds.
func (s screen) value(id string) string {
	s.t.Helper()
	for _, input := range elements(s.root, "input") {
		if attrOf(input, "id") == id {
			return attrOf(input, "value")
		}
	}
	s.t.Fatalf("%s has no field %s: %s", s.address, id, s.text())
	return ""
}

// textAt returns the text of the element with an id.
func (s screen) textAt(id string) string {
	s.t.Helper()
	for n := range s.root.Descendants() {
		if attrOf(n, "id") == id {
			return textOf(n)
		}
	}
	s.t.Fatalf("%s has nothing called %s: %s", s.address, id, s.text())
	return ""
}

// option returns the value of the line of a list that starts with the text.
func (s screen) option(label string) string {
	s.t.Helper()
	for _, o := range elements(s.root, "option") {
		if strings.HasPrefix(textOf(o), label) {
			return attrOf(o, "value")
		}
	}
	s.t.Fatalf("%s does not offer %q: %s", s.address, label, s.text())
	return ""
}

func (s screen) wantNo(text string) screen {
	s.t.Helper()
	if strings.Contains(s.text(), text) {
		s.t.Fatalf("%s says %q: %s", s.address, text, s.text())
	}
	return s
}

// A filledForm is what a browser would send for one button.
type filledForm struct {
	*visitor
	method, action string
	fields         url.Values
}

// form returns the form of the button whose label starts with the text.
func (s screen) form(label string) filledForm {
	s.t.Helper()
	return s.formOf(label, func(button *html.Node) bool { return strings.HasPrefix(textOf(button), label) && !unusable(button) })
}

// button is form for the button with an id.
func (s screen) button(id string) filledForm {
	s.t.Helper()
	return s.formOf(id, func(button *html.Node) bool { return attrOf(button, "id") == id && !unusable(button) })
}

// formSending is form for the button with a name and a value.
func (s screen) formSending(name, value string) filledForm {
	s.t.Helper()
	return s.formOf(value, func(button *html.Node) bool {
		return attrOf(button, "name") == name && attrOf(button, "value") == value
	})
}

func unusable(n *html.Node) bool {
	_, disabled := attr(n, "disabled")
	_, hidden := attr(n, "hidden")
	return disabled || hidden || n.Parent != nil && unusable(n.Parent)
}

func (s screen) formOf(label string, match func(button *html.Node) bool) filledForm {
	s.t.Helper()
	for _, form := range elements(s.root, "form") {
		for _, button := range elements(s.root, "button") {
			if !match(button) {
				continue
			}
			owned := slices.Contains(elements(form, "button"), button)
			if id, elsewhere := attr(button, "form"); elsewhere {
				owned = id == attrOf(form, "id")
			}
			if !owned || attrOf(button, "type") == "button" {
				continue
			}
			f := filledForm{s.visitor, strings.ToUpper(attrOf(form, "method")), s.address, url.Values{}}
			if action, has := attr(form, "action"); has {
				f.action = action
			}
			for _, input := range append(elements(form, "input"), button) {
				_, checked := attr(input, "checked")
				kind := attrOf(input, "type")
				if name := attrOf(input, "name"); name != "" && (checked || kind != "radio" && kind != "checkbox") {
					f.fields.Add(name, attrOf(input, "value"))
				}
			}
			for _, list := range elements(form, "select") {
				options := elements(list, "option")
				chosen := slices.IndexFunc(options, func(o *html.Node) bool {
					_, selected := attr(o, "selected")
					return selected
				})
				f.fields.Add(attrOf(list, "name"), attrOf(options[max(chosen, 0)], "value"))
			}
			return f
		}
	}
	s.t.Fatalf("%s has no button %q: %s", s.address, label, s.text())
	return filledForm{}
}

// with fills in a field, or several of one name.
func (f filledForm) with(name string, values ...string) filledForm {
	f.fields[name] = values
	return f
}

func (f filledForm) send() screen {
	f.t.Helper()
	if f.method == http.MethodGet {
		return f.open(f.action + "?" + f.fields.Encode())
	}
	return f.request(f.method, f.action, f.fields)
}
