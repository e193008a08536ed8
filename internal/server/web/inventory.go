package web

import (
	"maps"
	"net/http"
	"slices"

	"bunco/internal/server/web/paper"
)

// A router is a ServeMux that can say what it serves.
type router struct {
	mux      http.ServeMux
	patterns []string
}

func (r *router) HandleFunc(pattern string, h http.HandlerFunc) {
	r.patterns = append(r.patterns, pattern)
	r.mux.HandleFunc(pattern, h)
}

func (r *router) ServeHTTP(w http.ResponseWriter, req *http.Request) { r.mux.ServeHTTP(w, req) }

// An Inventory is everything that can be asked of the site. It is read from
// what does the serving, so that a test can tell when it has missed something.
type Inventory struct {
	Routes, Forms, Spreadsheets, Printouts []string
}

// Inventory lists what the handler that New returns will answer.
func (r *router) Inventory() Inventory {
	return Inventory{r.patterns, slices.Collect(maps.Keys(formHandlers)), paper.Spreadsheets(), paper.Printouts()}
}
