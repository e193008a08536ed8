package server

import (
	"maps"
	"net/http"
	"net/url"

	"bunco/internal/refusal"
	"bunco/internal/server/api"
	"bunco/internal/server/limit"
)

// The default is 'self', with each unused kind turned off by name, because under
// default-src 'none' older Firefox draws none of the icons in icons.svg.
// The results picture is drawn by the page's script, and so is a blob.
const contentPolicy = "default-src 'self'; img-src 'self' blob:; object-src 'none'; frame-src 'none'; worker-src 'none'; media-src 'none'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

var protections = http.Header{
	"Content-Security-Policy":      {contentPolicy},
	"Cross-Origin-Resource-Policy": {"same-origin"},
	"X-Content-Type-Options":       {"nosniff"},
	// With no-referrer, forms on plain HTTP would send "Origin: null" and be refused.
	"Referrer-Policy": {"same-origin"},
}

// protect keeps other sites from using a visitor's browser against them.
func protect(next http.Handler, public *url.URL) http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		api.Refuse(w, refusal.NotYours.Say("That came from another site, so it was refused."))
	}))
	if public != nil {
		// Without Sec-Fetch-Site, Origin is compared with Host, which a proxy may not pass on.
		_ = sameOrigin.AddTrustedOrigin(public.String()) // ParsePublicURL has checked it
	}
	next = sameOrigin.Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		maps.Copy(h, protections)
		if r.TLS != nil {
			h.Set("Strict-Transport-Security", "max-age=31536000")
		}
		if err := limit.Head(r); err != nil {
			api.Refuse(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
