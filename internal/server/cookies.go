package server

import (
	"net/http"
	"strings"

	"bunco/internal/server/cookie"
)

// rotatingCookies keeps a browser's cookies within what a proxy takes. It leaves
// out static files, since a shared cache may keep their headers.
func rotatingCookies(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/static/") {
			cookie.Rotate(w, r)
		}
		pages.ServeHTTP(w, r)
	})
}
