// Package web is the site: its routes, who is visiting, and what their forms
// ask for. What the pages say is in package page.
package web

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"bunco/internal/lan"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
	"bunco/internal/server/status"
	"bunco/internal/server/web/page"
	"bunco/internal/server/web/static"
)

type site struct {
	events    *live.Service
	listening netip.AddrPort
	public    *url.URL
	log       *slog.Logger
	limits    *limit.Set
}

type handler func(http.ResponseWriter, *http.Request) error

// New returns the site's handler. The public address, for links and QR codes, may be nil.
func New(events *live.Service, limits *limit.Set, listening netip.AddrPort, public *url.URL, log *slog.Logger) http.Handler {
	s := &site{events: events, listening: listening, public: public, log: log, limits: limits}
	mux := new(router)
	mux.HandleFunc(static.Pattern, static.Serve)
	for pattern, h := range map[string]handler{
		"GET /{$}":             s.home,
		"GET /new":             s.newEventForm,
		"POST /new":            s.newEvent,
		"POST /try":            s.tryIt,
		"GET /join":            s.findByCode,
		"GET /j/{code}":        s.joinForm,
		"POST /j/{code}/again": s.mailLinks,
		"GET /mail/{event}/{player}/{proof}/{what}":  s.mailChoice,
		"POST /mail/{event}/{player}/{proof}/{what}": s.mailChoice,
		"GET /open":                      s.openForm,
		openRoute:                        s.openFile,
		"GET /e/{event}/download/event":  s.visiting(nil, (*eventRequest).downloadEvent),
		"GET /i/{code}":                  s.invitation,
		"POST /i/{code}":                 s.invitation,
		"GET /i/{code}/bunco.ics":        s.calendar,
		"POST /j/{code}":                 s.join,
		"GET /go/{event}/{token}":        s.openLink,
		"GET /e/{event}/download/{file}": s.visiting(nil, (*eventRequest).download),
		"GET /e/{event}":                 s.enter,
		"/": func(http.ResponseWriter, *http.Request) error {
			return refusal.NotFound.Say("There is no page at this address.")
		},
	} {
		mux.HandleFunc(pattern, s.serve(h))
	}
	// An event's page is also its own stream, and takes its own forms.
	for path, build := range map[string]page.Builder{
		"play/{player}":   page.Play,
		"tables":          page.Tables,
		"tables/{table}":  page.WatchTable,
		"standings":       page.Standings,
		"cards/{player}":  page.Scorecard,
		"results":         page.Results,
		"rules":           page.HowWePlay,
		"host":            page.Host,
		"people":          page.People,
		"people/{player}": page.Person,
		"links":           page.Links,
		"invitation":      page.EditInvitation,
		"reply":           page.ChangeReply,
		"reply/{player}":  page.ChangeReply,
		"potluck":         page.Potluck,
		"house-rules":     page.HouseRules,
		"money":           page.Money,
		"import":          page.Import,
		"again":           page.Again,
		"move":            page.Move,
		"moved":           page.Moved,
		"hand-over":       page.HandOver,
		"threads/{table}": page.Thread,
		"paste":           page.Paste,
		"last-roll":       page.LastRoll,
		"copy":            page.Copy,
		"dice":            page.Dice,
		"pad/{table}":     page.Pad,
		"entry":           page.Entry,
		"seats":           page.Seats,
		"reseat":          page.Reseat,
		"screen":          page.Screen,
		"print":           page.Printing,
		"print/{sheet}":   page.Paper,
	} {
		mux.HandleFunc("GET /e/{event}/"+path, s.serve(s.visiting(build, (*eventRequest).show)))
		mux.HandleFunc("POST /e/{event}/"+path, s.serve(s.visiting(build, (*eventRequest).submit)))
	}
	return mux
}

func (s *site) serve(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		err := s.withForm(w, r, h)
		if err == nil {
			return
		}
		refused := s.refuse(w, r, err)
		if page.Scripted(r) {
			refuseScript(w, refused)
			return
		}
		if status.Of(refused) == http.StatusServiceUnavailable && r.Method == http.MethodGet {
			w.Header().Set("Refresh", "5") // so that the page comes back by itself with the database
		}
		_ = render(w, status.Of(refused), page.Trouble(refused)) // there is no plainer page to fall back on
	}
}

// refuse prepares an answer that says why something failed, and logs it if the fault is the server's.
func (s *site) refuse(w http.ResponseWriter, r *http.Request, err error) *refusal.Error {
	refused := refusal.From(err)
	if refused.Reason == refusal.Internal && r.Context().Err() == nil {
		s.log.Error("page failed", "route", r.Pattern, "error", err)
	}
	status.SetRetryAfter(w.Header(), refused)
	return refused
}

func render(w http.ResponseWriter, code int, c templ.Component) error {
	var html bytes.Buffer
	if err := c.Render(context.Background(), &html); err != nil {
		return err
	}
	sendHTML(w, code, html.Bytes())
	return nil
}

func sendHTML(w http.ResponseWriter, code int, html []byte) {
	send(w, code, "text/html; charset=utf-8", html)
}

func send(w http.ResponseWriter, code int, contentType string, content []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content))) // or, through some proxies, part would pass for the whole
	w.WriteHeader(code)
	_, _ = limit.Paced(w).Write(content) // there is nobody left to tell
}

func goTo(w http.ResponseWriter, r *http.Request, path string) error {
	if page.Scripted(r) {
		w.Header().Set("Bunco-Go", path)
		w.WriteHeader(http.StatusNoContent)
	} else {
		http.Redirect(w, r, path, http.StatusSeeOther) //nolint:gosec // Always a path that one of our routes has matched or made.
	}
	return nil
}

// origin returns the site's address as other people should be given it. The
// host's own browser says localhost, which means nothing on a guest's phone.
func (s *site) origin(r *http.Request) page.Origin {
	if s.public != nil {
		return page.Origin{Secure: s.public.Scheme == "https", Host: s.public.Host, Given: true}
	}
	host := r.Host
	if lan.ReachOf(host) == lan.ThisComputer {
		if others := lan.Addresses(s.listening); len(others) > 0 {
			host = others[0].String()
		}
	}
	return page.Origin{Secure: cookie.IsHTTPS(r), Host: host}
}

// asksPassword reports whether making an event takes a password.
func (s *site) asksPassword() bool { return s.limits.Password != nil }
