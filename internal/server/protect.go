package server

import (
	"net/http"
	"net/url"
	"strings"

	"bunco/internal/access"
	"bunco/internal/api"
	"bunco/internal/refusal"
)

// The default is 'self', with each unused kind turned off by name, because under
// default-src 'none' older Firefox draws none of the icons in icons.svg.
const contentPolicy = "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'none'; media-src 'none'; " +
	"manifest-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// protect keeps other sites from using a visitor's browser against them.
func protect(next http.Handler, public *url.URL) http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		api.Refuse(w, refusal.NotYours.Say("That came from another site, so it was refused."))
	}))
	next = sameOrigin.Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, forms on plain HTTP would send "Origin: null" and be refused.
		h.Set("Referrer-Policy", "same-origin")
		// The same server may also be reached directly, where a Secure cookie would be dropped.
		if public != nil && public.Scheme == "https" && strings.EqualFold(r.Host, public.Host) {
			r = access.OverHTTPS(r)
		}
		next.ServeHTTP(w, r)
	})
}
