package api

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/server/limit"
	"bunco/internal/text/tagged"
)

// Our JSON writes an empty list as [], never as null.
func init() { huma.DefaultArrayNullable = false }

var params = map[string]*huma.Param{
	"id":     {Name: "id", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}},
	"code":   {Name: "code", In: "path", Required: true, Description: "The join code.", Schema: &huma.Schema{Type: huma.TypeString}},
	"night":  {Name: "night", In: "path", Required: true, Description: "Such as 2027-03, or n12 for an extra night.", Schema: &huma.Schema{Type: huma.TypeString}},
	"member": {Name: "member", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}},
	"season": {
		Name: "season", In: "query", Description: "One that is over, from 1. If left out, the one that is on.",
		Schema: &huma.Schema{Type: huma.TypeInteger, Minimum: new(0.0)},
	},
	"table": {
		Name: "table", In: "query", Description: "Only this table.",
		Schema: &huma.Schema{Type: huma.TypeInteger, Minimum: new(1.0)},
	},
	"after": {
		Name: "after", In: "query", Description: "Only messages with a higher id.",
		Schema: &huma.Schema{Type: huma.TypeInteger, Minimum: new(0.0)},
	},
	"as": {
		Name: "as", In: "query", Schema: &huma.Schema{Type: huma.TypeString},
		Description: "Which player or member acts, when the cookie holds several people.",
	},
	limit.PasswordHeader: {
		Name: limit.PasswordHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString, Format: "password"},
		Description: "Needed if the server has a password for creating events. A missing or wrong one gets 403 host-password.",
	},
	"Idempotency-Key": {
		Name: "Idempotency-Key", In: "header", Schema: &huma.Schema{Type: huma.TypeString},
		Description: "The same key gets the first answer again and adds nothing. Keys are per event or club, and identity. With no token, use one that nobody can guess.",
	},
}

// openAPI describes the routes from the same table and types that serve them.
func (a *api) openAPI(w http.ResponseWriter, r *http.Request) error {
	return show(a, w, r, a.describe)
}

func (a *api) describe() (json.RawMessage, error) {
	schemas := newSchemas()
	doc := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "Bunco", Version: "1"},
		Components: &huma.Components{
			Schemas:         schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
	}
	content := func(contentType string, t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{cmp.Or(contentType, "application/json"): {Schema: schemas.Schema(t, true, "")}}
	}
	for _, rt := range a.routes() {
		status := cmp.Or(rt.status, http.StatusOK)
		op := &huma.Operation{Method: rt.method, Path: rt.path, OperationID: rt.id, Summary: rt.summary, Responses: map[string]*huma.Response{
			strconv.Itoa(status): {Description: http.StatusText(status), Content: content(rt.contentType, rt.response)},
			"default":            {Description: "A refusal. Nothing has changed.", Content: content("application/problem+json", reflect.TypeFor[Problem]())},
		}}
		if rt.otherStatus != 0 {
			op.Responses[strconv.Itoa(rt.otherStatus)] = &huma.Response{Description: http.StatusText(rt.otherStatus), Content: content(rt.contentType, rt.response)}
		}
		if rt.request != nil {
			op.RequestBody = &huma.RequestBody{Required: true, Content: content(rt.requestType, rt.request)}
		}
		for _, name := range rt.params {
			op.Parameters = append(op.Parameters, params[name])
		}
		if slices.Contains(rt.params, "id") {
			op.Security = []map[string][]string{{"token": {}}}
		}
		doc.AddOperation(op)
	}
	return json.Marshal(doc)
}

func newSchemas() huma.Registry {
	schemas := huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := huma.DefaultSchemaNamer(t, hint)
		// An action and its entry share a name, so the package tells them apart.
		if t.PkgPath() != reflect.TypeFor[State]().PkgPath() {
			return path.Base(t.PkgPath()) + "." + name
		}
		return name
	})
	schemas.RegisterTypeAlias(reflect.TypeFor[record.Entry](), reflect.TypeFor[entry]())
	schemas.RegisterTypeAlias(reflect.TypeFor[rules.Amount](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[ledger.Balance](), reflect.TypeFor[float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[rules.Duration](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[dice.Seed](), reflect.TypeFor[string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[rules.Changes](), reflect.TypeFor[ruleChanges]())
	return schemas
}

// These stand in for types whose JSON is not the shape of their Go struct.
type (
	action        struct{}
	visitorAction struct{}
	clubAction    struct{}
	entry         struct{}
	ruleChanges   struct{}
)

func (action) Schema(r huma.Registry) *huma.Schema        { return commandSchema(r, tokenCommands) }
func (visitorAction) Schema(r huma.Registry) *huma.Schema { return commandSchema(r, visitorCommands) }

func commandSchema(r huma.Registry, specs []*event.Spec) *huma.Schema {
	union := &huma.Schema{}
	for _, spec := range specs {
		s := taggedSchema(r, spec.Input)
		s.Description, s.Extensions = spec.Doc, map[string]any{"x-roles": spec.Who.People()}
		union.OneOf = append(union.OneOf, s)
	}
	return union
}

func (clubAction) Schema(r huma.Registry) *huma.Schema {
	union := &huma.Schema{}
	for _, spec := range club.Commands() {
		s := taggedSchema(r, spec.Input)
		s.Description, s.Extensions = spec.Doc, map[string]any{"x-roles": spec.Who}
		union.OneOf = append(union.OneOf, s)
	}
	return union
}

func (entry) Schema(r huma.Registry) *huma.Schema {
	union := &huma.Schema{}
	for _, fact := range record.Facts() {
		s := taggedSchema(r, fact)
		s.Properties["at"] = &huma.Schema{Type: huma.TypeString, Format: "date-time"}
		union.OneOf = append(union.OneOf, s)
	}
	return union
}

// Schema describes the settings with none of them required.
func (ruleChanges) Schema(r huma.Registry) *huma.Schema {
	s := huma.SchemaFromType(r, reflect.TypeFor[rules.Rules]())
	s.Required = nil
	return s
}

func taggedSchema(r huma.Registry, member tagged.Typed[record.Type]) *huma.Schema {
	s := huma.SchemaFromType(r, reflect.TypeOf(member))
	s.Title, s.Required = string(member.Type()), append([]string{"type"}, s.Required...)
	s.Properties["type"] = &huma.Schema{Type: huma.TypeString, Enum: []any{string(member.Type())}}
	return s
}
