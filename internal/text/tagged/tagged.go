// Package tagged reads and writes JSON objects whose "type" says which struct
// they are, as the record's entries and the API's actions do. Its errors name
// the field and what it should hold.
package tagged

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/refusal"
)

// Typed is a struct that knows its tag.
type Typed[Tag ~string] interface {
	Type() Tag
}

// A Union reads objects into the structs that it was made with. A field is
// required unless its tag has omitzero, omitempty or required:"false".
type Union[Tag ~string, T Typed[Tag]] struct {
	noun    string
	members map[Tag]member
	options json.Options
}

type member struct {
	goType   reflect.Type
	required []string
}

// NewUnion makes a reader of the members' types. The noun names one in errors.
func NewUnion[Tag ~string, T Typed[Tag]](noun string, members []T, options ...json.Options) *Union[Tag, T] {
	u := &Union[Tag, T]{noun: noun, members: map[Tag]member{}, options: json.JoinOptions(append(options, noNulls)...)}
	for _, m := range members {
		t := reflect.TypeOf(m)
		u.members[m.Type()] = member{t, requiredFields(t)}
	}
	return u
}

func requiredFields(t reflect.Type) []string {
	var required []string
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" && options == "" && f.Tag.Get("required") != "false" {
			required = append(required, name)
		}
	}
	return required
}

// Decode reads one object. Members that belong to the envelope rather than to
// the struct are handed to envelope first, which reports whether it took them.
func (u *Union[Tag, T]) Decode(text []byte, envelope func(name string, v jsontext.Value) (bool, error)) (T, error) {
	var none T
	var tag Tag
	var given []string
	fields := append(make([]byte, 0, len(text)), '{')
	err := eachMember(text, func(name string, quoted []byte, v jsontext.Value) error {
		if name == "type" {
			return Explain(json.Unmarshal(v, &tag), name)
		}
		if envelope != nil {
			if taken, err := envelope(name, v); taken || err != nil {
				return err
			}
		}
		if v.Kind() != 'n' {
			given = append(given, name)
			fields = append(append(append(append(fields, quoted...), ':'), v...), ',')
		}
		return nil
	})
	if err != nil {
		return none, err
	}
	m, known := u.members[tag]
	switch {
	case tag == "":
		return none, refusal.Malformed.Say("This %s has no type.", u.noun)
	case !known:
		return none, refusal.Malformed.Say("Unknown %s type %.40q. Is it misspelt, or from a newer release?", u.noun, string(tag))
	}
	for _, name := range m.required {
		if !slices.Contains(given, name) {
			return none, refusal.Malformed.Say("This %s %s has no %q.", tag, u.noun, name)
		}
	}
	fields = append(bytes.TrimSuffix(fields, []byte(",")), '}')
	v := reflect.New(m.goType)
	if err := json.Unmarshal(fields, v.Interface(), u.options); err != nil {
		return none, Explain(err, "")
	}
	decoded, _ := reflect.TypeAssert[T](v.Elem())
	return decoded, nil
}

// noNulls keeps [null, 3] from reading as [0, 3].
var noNulls = json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, _ *int) error {
	if d.PeekKind() == 'n' {
		return errors.New("null is not a number")
	}
	return errors.ErrUnsupported
}))

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func eachMember(text []byte, visit func(name string, quoted []byte, v jsontext.Value) error) error {
	d, _ := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(d)
	d.Reset(bytes.NewBuffer(text))
	if open, err := d.ReadToken(); err != nil || open.Kind() != '{' {
		return refusal.Unreadable.Say("This is not a JSON object.")
	}
	for d.PeekKind() == '"' {
		quoted, err := d.ReadValue()
		if err != nil {
			return Explain(err, "")
		}
		end := int(d.InputOffset())
		quoted = text[end-len(quoted) : end]
		name, _ := jsontext.AppendUnquote(make([]byte, 0, 32), quoted)
		v, err := d.ReadValue()
		if err != nil {
			return Explain(err, "")
		}
		if err := visit(string(name), quoted, v); err != nil {
			return err
		}
	}
	if _, err := d.ReadToken(); err != nil {
		return Explain(err, "")
	}
	if len(bytes.TrimSpace(text[d.InputOffset():])) > 0 {
		return refusal.Unreadable.Say("There is more text after the JSON object.")
	}
	return nil
}

// Explain turns an error from unmarshalling into a refusal. The field names
// what was being read, where the error itself cannot.
func Explain(err error, field string) error {
	if err == nil {
		return nil
	}
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		return r
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return refusal.Unreadable.Say("This is not valid JSON: %.200s.", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	for first := range semantic.JSONPointer.Tokens() {
		field = first
		break
	}
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return refusal.Malformed.Say("%.40q is not a known field.", semantic.JSONPointer.LastToken())
	case field == "":
		return refusal.Unreadable.Say("This is not a JSON object.")
	case strings.Count(string(semantic.JSONPointer), "/") > 1:
		return refusal.Malformed.Say("Each item of %q must be %s.", field, describe(semantic.GoType))
	}
	return refusal.Malformed.Say("%q must be %s.", field, describe(semantic.GoType))
}

func describe(t reflect.Type) string {
	if t == nil {
		return "something else"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text"
	case reflect.Array:
		return fmt.Sprintf("a list of exactly %d", t.Len())
	case reflect.Slice:
		return "a list"
	default:
		if t.PkgPath() == "time" {
			return "a time such as 2026-11-02T19:00:00Z"
		}
		return "an object"
	}
}

// Append writes v as an object that starts with its type.
func Append[Tag ~string](to []byte, v Typed[Tag]) ([]byte, error) {
	fields, err := json.Marshal(v)
	if err != nil {
		return nil, fmt.Errorf("write %s: %w", v.Type(), err)
	}
	to = append(append(append(to, `{"type":"`...), v.Type()...), '"')
	if len(fields) > len("{}") {
		to = append(to, ',')
	}
	return append(to, fields[1:]...), nil
}
