// Package web is the site: its routes, who is visiting, and what their forms
// ask for. What the pages say is in package page.
package web

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/lan"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/roster"
	"bunco/internal/web/page"
	"bunco/internal/web/static"
)

// maxForm leaves room for the largest guest list.
const maxForm = roster.MaxFile + 1<<20

type site struct {
	events    *live.Service
	listening netip.AddrPort
	public    *url.URL
	log       *slog.Logger

	joinGuesses *guesses // by address
	padGuesses  *guesses // by event, since a pad's code is short
}

// An Option changes how the site runs.
type Option func(*site)

// WithPublicURL gives the address for links and QR codes, if it is not nil.
func WithPublicURL(u *url.URL) Option { return func(s *site) { s.public = u } }

type handler func(http.ResponseWriter, *http.Request) error

// New returns the site's handler.
func New(events *live.Service, listening netip.AddrPort, log *slog.Logger, options ...Option) http.Handler {
	s := &site{
		events: events, listening: listening, log: log,
		joinGuesses: newGuesses(500, time.Second), padGuesses: newGuesses(50, time.Minute),
	}
	for _, option := range options {
		option(s)
	}
	mux := http.NewServeMux()
	mux.HandleFunc(static.Pattern, static.Serve)
	for pattern, h := range map[string]handler{
		"GET /{$}":                      s.home,
		"GET /new":                      s.newEventForm,
		"POST /new":                     s.newEvent,
		"GET /open":                     s.openForm,
		openRoute:                       s.openFile,
		"GET /e/{event}/download/event": s.visiting(nil, (*visit).downloadEvent),
		"POST /try":                     s.tryIt,
		"GET /join":                     s.findByCode,
		"GET /j/{code}":                 s.joinForm,
		"POST /j/{code}/again":          s.mailLinks,
		"GET /mail/{event}/{player}/{proof}/{what}":  s.mailChoice,
		"POST /mail/{event}/{player}/{proof}/{what}": s.mailChoice,
		"GET /i/{code}":                  s.invitation,
		"POST /i/{code}":                 s.invitation,
		"GET /i/{code}/bunco.ics":        s.calendar,
		"POST /j/{code}":                 s.join,
		"GET /go/{event}/{token}":        s.openLink,
		"GET /e/{event}/download/{file}": s.visiting(nil, (*visit).download),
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
		mux.HandleFunc("GET /e/{event}/"+path, s.serve(s.visiting(build, (*visit).show)))
		mux.HandleFunc("POST /e/{event}/"+path, s.serve(s.visiting(build, (*visit).submit)))
	}
	return mux
}

func (s *site) serve(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		err := readForm(w, r)
		if err == nil {
			err = h(w, r)
		}
		if err == nil {
			return
		}
		refused := refusal.From(err)
		if refused.Reason == refusal.Internal && r.Context().Err() == nil {
			s.log.Error("page failed", "route", r.Pattern, "error", err)
		}
		if page.Scripted(r) {
			refuseScript(w, refused)
		} else {
			_ = render(w, refused.Status, page.Trouble(refused)) // there is no plainer page to fall back on
		}
	}
}

func readForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, bodyLimit(r))
	err := r.ParseForm()
	if err == nil && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		err = r.ParseMultipartForm(maxForm) //nolint:gosec // The body is bounded above.
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal.TooLarge.Say("That is too much to send at once.")
	}
	if err != nil {
		return refusal.Unreadable.Say("That address or form could not be read.")
	}
	return nil
}

func render(w http.ResponseWriter, status int, c templ.Component) error {
	var html bytes.Buffer
	if err := c.Render(context.Background(), &html); err != nil {
		return err
	}
	sendHTML(w, status, html.Bytes())
	return nil
}

func sendHTML(w http.ResponseWriter, status int, html []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(html) // there is nobody left to tell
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
		return page.Origin{Secure: s.public.Scheme == "https", Host: s.public.Host}
	}
	host := r.Host
	if lan.ReachOf(host) == lan.ThisComputer {
		if others := lan.Addresses(s.listening); len(others) > 0 {
			host = others[0].String()
		}
	}
	return page.Origin{Secure: r.TLS != nil, Host: host}
}
