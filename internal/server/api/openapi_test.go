package api_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// described is the served OpenAPI document, read by a validator that shares no
// code with what wrote it.
var described struct {
	sync.Mutex
	compiler *jsonschema.Compiler
	schemas  map[string]*jsonschema.Schema
}

func (s *site) schema(pointer string) (*jsonschema.Schema, error) {
	described.Lock()
	defer described.Unlock()
	if described.compiler == nil {
		res, err := s.client.Do(s.request("GET", "/api/v1/openapi.json", "", ""))
		if err != nil {
			return nil, err
		}
		defer res.Body.Close()
		doc, err := jsonschema.UnmarshalJSON(res.Body)
		if err != nil {
			return nil, err
		}
		c := jsonschema.NewCompiler()
		c.AssertFormat()
		if err := c.AddResource("openapi.json", doc); err != nil {
			return nil, err
		}
		described.compiler, described.schemas = c, map[string]*jsonschema.Schema{}
	}
	var err error
	if described.schemas[pointer] == nil {
		described.schemas[pointer], err = described.compiler.Compile("openapi.json#" + pointer)
	}
	return described.schemas[pointer], err
}

func (s *site) validate(pointer, text string) error {
	schema, err := s.schema(pointer)
	if err != nil {
		return err
	}
	v, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.TrimPrefix(text, "\ufeff")))
	if err != nil {
		return err
	}
	return schema.Validate(v)
}

var (
	eventInPath = regexp.MustCompile(`/events/[^/]+`)
	codeInPath  = regexp.MustCompile(`/invitations/[^/]+`)
	clubInPath  = regexp.MustCompile(`/clubs/[^/]+`)
	partInPath  = regexp.MustCompile(`/(night|member)s/[^/]+`)
	inPointer   = strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace
)

func schemaOf(method, path, part, contentType string) string {
	path = eventInPath.ReplaceAllLiteralString(path, "/events/{id}")
	path = clubInPath.ReplaceAllLiteralString(path, "/clubs/{id}")
	path = partInPath.ReplaceAllString(path, "/${1}s/{$1}")
	path = codeInPath.ReplaceAllLiteralString(path, "/invitations/{code}")
	return fmt.Sprintf("/paths/%s/%s/%s/content/%s/schema", inPointer(path), strings.ToLower(method), part, inPointer(contentType))
}

func (s *site) checkDescribed(r *http.Request, sent string, a answer) {
	s.Helper()
	check := func(pointer, text string) {
		s.Helper()
		if err := s.validate(pointer, text); err != nil {
			s.Errorf("%s: the OpenAPI document does not allow %.300s\n%v", a.asked, text, err)
		}
	}
	if a.status >= http.StatusBadRequest {
		check("/components/schemas/Problem", a.body)
		return
	}
	if strings.HasSuffix(r.URL.Path, "/file") {
		check(schemaOf(r.Method, r.URL.Path, "responses/200", a.header.Get("Content-Type")), `"not JSON"`)
		return
	}
	if sent != "" && !strings.HasSuffix(r.URL.Path, "-files") {
		check(schemaOf(r.Method, r.URL.Path, "requestBody", "application/json"), sent)
	}
	for line := range strings.Lines(a.body) {
		check(schemaOf(r.Method, r.URL.Path, fmt.Sprint("responses/", a.status), a.header.Get("Content-Type")), line)
	}
}

func TestOpenAPIDescribesEveryRoute(t *testing.T) {
	s := start(t)
	type operation struct {
		Summary  string
		Security []any
	}
	doc := decode[struct {
		OpenAPI string
		Paths   map[string]map[string]operation
	}](t, s.call("GET", "/api/v1/openapi.json", "", "").is(200).body)
	equal(t, "version", doc.OpenAPI, "3.1.0")
	var routes []string
	for path, methods := range doc.Paths {
		for method, op := range methods {
			routes = append(routes, method+" "+path)
			equal(t, path+" has a summary", op.Summary != "", true)
			equal(t, path+" asks for a token", len(op.Security) > 0, strings.Contains(path, "{id}"))
			if _, err := s.schema(schemaOf(method, path, "responses/default", "application/problem+json")); err != nil {
				t.Error(err)
			}
		}
	}
	slices.Sort(routes)
	equal(t, "routes", strings.Join(routes, "\n"), `get /api/v1/clubs/{id}
get /api/v1/clubs/{id}/file
get /api/v1/clubs/{id}/kitty
get /api/v1/clubs/{id}/links
get /api/v1/clubs/{id}/members/{member}
get /api/v1/clubs/{id}/nights
get /api/v1/clubs/{id}/nights/{night}
get /api/v1/clubs/{id}/records
get /api/v1/clubs/{id}/standings
get /api/v1/events/{id}
get /api/v1/events/{id}/details
get /api/v1/events/{id}/discord
get /api/v1/events/{id}/file
get /api/v1/events/{id}/guests
get /api/v1/events/{id}/links
get /api/v1/events/{id}/messages
get /api/v1/events/{id}/money
get /api/v1/events/{id}/picture
get /api/v1/events/{id}/posts
get /api/v1/events/{id}/record
get /api/v1/events/{id}/results
get /api/v1/events/{id}/stream
get /api/v1/invitations/{code}
get /api/v1/invitations/{code}/picture
get /api/v1/openapi.json
get /healthz
post /api/v1/club-files
post /api/v1/clubs
post /api/v1/clubs/{id}/actions
post /api/v1/clubs/{id}/events
post /api/v1/event-files
post /api/v1/events
post /api/v1/events/{id}/actions
post /api/v1/events/{id}/club
post /api/v1/events/{id}/copies
post /api/v1/events/{id}/pictures
post /api/v1/invitations/{code}/actions
post /api/v1/join`)
}

// Every other test leans on the document, so it must not allow just anything.
func TestOpenAPIRejectsWhatTheServerDoes(t *testing.T) {
	p := start(t).party("typed", 4, "").next()
	actions := schemaOf("POST", p.path("/actions"), "requestBody", "application/json")
	for _, action := range []string{`{"type":"dance"}`, `{"type":"roll"}`, `{"type":"roll","table":1,"dice":[1,2]}`, `{"type":"bell","loud":true}`} {
		p.refuse(422, "malformed", p.Host, "%s", action)
		if p.validate(actions, action) == nil {
			t.Errorf("the document allows %s", action)
		}
	}
}
