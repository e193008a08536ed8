package server_test

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/server/web"
)

func TestEverythingSaysWhoMayUseIt(t *testing.T) {
	t.Parallel()
	served, listed := newSite(t).everythingServed(t), everythingListed()
	for _, thing := range served {
		if !slices.Contains(listed, thing) {
			t.Errorf("%s needs a row in roles_test.go, to say who may use it", thing)
		}
	}
}

// everythingServed asks the program, so that nothing can be added without showing here.
func (s *site) everythingServed(t *testing.T) []string {
	pages, ok := web.New(s.events, nil, netip.AddrPort{}, nil, nil).(interface{ Inventory() web.Inventory })
	if !ok {
		t.Fatal("the site’s handler no longer says what it serves")
	}
	site := pages.Inventory()
	all := slices.Concat(site.Routes, prefixed("do=", site.Forms), prefixed("file=", site.Spreadsheets), prefixed("sheet=", site.Printouts))
	for _, spec := range event.Commands(access.Host, access.Player, access.Pad, access.Screen, access.Watcher, access.Door, access.Visitor, access.Server) {
		all = append(all, "type="+string(spec.Input.Type()))
	}

	for _, spec := range club.Commands() {
		all = append(all, "club type="+string(spec.Input.Type()))
	}
	// The API is described from the table that serves it.
	var described struct{ Paths map[string]map[string]any }
	must(t, json.Unmarshal([]byte(s.exchange(t, request{method: http.MethodGet, path: "/api/v1/openapi.json"}).body), &described))
	for path, methods := range described.Paths {
		for method := range methods {
			all = append(all, strings.ToUpper(method)+" "+path)
		}
	}
	return append(all, mountedByHand(t)...)
}

// mountedByHand finds the routes that are put straight on the server's mux or the API's.
func mountedByHand(t *testing.T) (routes []string) {
	mounting := regexp.MustCompile(`\.Handle(?:Func)?\("([^"]+)"`)
	for _, dir := range []string{".", "api"} {
		files, err := filepath.Glob(dir + "/*.go")
		must(t, err)
		for _, file := range slices.DeleteFunc(files, func(f string) bool { return strings.HasSuffix(f, "_test.go") }) {
			source, err := os.ReadFile(file)
			must(t, err)
			for _, m := range mounting.FindAllSubmatch(source, -1) {
				routes = append(routes, string(m[1]))
			}
		}
	}
	return routes
}

func prefixed(prefix string, names []string) (all []string) {
	for _, name := range names {
		all = append(all, prefix+name)
	}
	return all
}

func everythingListed() []string {
	// The first two only hand over to the API, and the last is how every action is sent.
	all := []string{"/api/", "/healthz", "POST /api/v1/events/{id}/actions"}
	for _, s := range readCases {
		all = append(all, s.route)
		if s.isPage() {
			all = append(all, strings.Replace(s.route, "GET", "POST", 1))
		}
		for part := range strings.FieldsSeq(s.with) {
			all = append(all, strings.TrimSuffix(part, filepath.Ext(part)))
		}
	}
	for _, p := range posts {
		var action struct{ Type string }
		_ = json.Unmarshal([]byte(p.body), &action) // a form has no type
		all = append(all, p.route, "type="+action.Type)
	}
	all = slices.Concat(all, prefixed("type=", serversOwn), listedForClubs)
	for _, d := range writeCases {
		do, _, _ := strings.Cut(d.form, "&")
		action, _, _ := strings.Cut(d.action, ",")
		all = append(all, d.route, "do="+do, "type="+strings.Trim(action, `"`))
	}
	return all
}
