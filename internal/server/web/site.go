// Package web routes the site's requests, and serves each event page as a document,
// a stream and the target of its forms. The pages are in a package for each
// audience: front, play, hall, plan, paper, clubs and so on.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"

	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/server/status"
	"bunco/internal/server/web/clubs"
	"bunco/internal/server/web/decor"
	"bunco/internal/server/web/forum"
	"bunco/internal/server/web/front"
	"bunco/internal/server/web/hall"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/paper"
	"bunco/internal/server/web/plan"
	"bunco/internal/server/web/play"
	"bunco/internal/server/web/seating"
	"bunco/internal/server/web/static"
	"bunco/internal/server/web/treasury"
	"bunco/internal/server/web/ui"
)

var audiences = []handle.Routes{front.Routes, play.Routes, hall.Routes, forum.Routes, plan.Routes, seating.Routes, treasury.Routes, decor.Routes, paper.Routes, clubs.Routes}

// New returns the site's handler. The public address, for links and QR codes, may be nil.
func New(events *live.Service, limits *limit.Set, listening netip.AddrPort, public *url.URL, log *slog.Logger) http.Handler {
	site := &handle.Site{Events: events, Limits: limits, Listening: listening, Public: public, Log: log}
	mux := new(router)
	mux.HandleFunc(static.Pattern, static.Serve)
	mux.HandleFunc("/", serve(site, func(*handle.Request) error {
		return refusal.NotFound.Say("There is no page at this address.")
	}))
	for _, routes := range audiences {
		for pattern, h := range routes.Others {
			mux.HandleFunc(pattern, serve(site, h))
		}
		for path, build := range routes.Pages {
			mux.HandleFunc("GET /e/{event}/"+path, serve(site, handle.InEvent(page(build).show)))
			mux.HandleFunc("POST /e/{event}/"+path, serve(site, handle.InEvent(page(build).submit)))
		}
	}
	return mux
}

// serve reads a request's form, calls its handler, and shows any error that it returns.
func serve(site *handle.Site, h handle.Func) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		r := &handle.Request{Site: site, W: w, HTTP: req}
		err := withForm(r, h)
		if err == nil {
			return
		}
		refused := r.Refuse(err)
		if ui.Scripted(req) {
			w.Header().Set("Bunco-Refusal", string(refused.Reason))
			http.Error(w, refused.Detail, status.Of(refused))
			return
		}
		if status.Of(refused) == http.StatusServiceUnavailable && req.Method == http.MethodGet {
			w.Header().Set("Refresh", "5") // so that the page comes back by itself with the database
		}
		_ = r.RenderRefusal(refused) // there is no plainer page to fall back on
	}
}
