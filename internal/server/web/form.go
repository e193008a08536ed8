package web

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gorilla/schema"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// A form is what a page sent.
type form struct{ url.Values }

// hidden reads a number that the page itself put in the form. A bad one reads
// as 0, which no round, table or version is.
func (f form) hidden(name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(f.Get(name)))
	return n
}

func (f form) id(name string) record.ID { return record.ID(f.Get(name)) }

func (f form) seen() game.Seen { return game.Saw(f.hidden("version")) }

// ids reads fields of one name, each with an id or a list of them.
func (f form) ids(name string) []record.ID {
	var ids []record.ID
	for _, list := range f.Values[name] {
		for id := range strings.SplitSeq(list, ",") {
			if len(ids) > guests.Max {
				return ids // enough to be refused
			}
			ids = append(ids, record.ID(id))
		}
	}
	return ids
}

// key is the idempotency key of a form that has a "once" field: something that is
// new each time that the form is meant anew. The same form sent twice counts once.
func (f form) key() string {
	if !f.Has("once") {
		return ""
	}
	return string(access.Token("form").Derive(f.Encode()))
}

var decoder = sync.OnceValue(func() *schema.Decoder {
	d := schema.NewDecoder()
	d.SetAliasTag("json")
	d.IgnoreUnknownKeys(true)
	d.MaxSize(guests.MaxParty)
	d.RegisterConverter(0, func(typed string) reflect.Value {
		if n, err := strconv.Atoi(cmp.Or(strings.TrimSpace(typed), "0")); err == nil {
			return reflect.ValueOf(n)
		}
		return reflect.Value{}
	})
	return d
})

// command decodes the command that the "do" field names.
func (f form) command() (event.Command, error) {
	unknown := refusal.Malformed.Say("That button is not one that this page knows. Please reload the page.")
	spec := event.Lookup(record.Type(f.Get("do")))
	if spec == nil || spec.Who.Has(access.Server) {
		return nil, unknown
	}
	input := reflect.New(reflect.TypeOf(spec.Input))
	if err := decoder().Decode(input.Interface(), f.Values); err != nil {
		fields, _ := errors.AsType[schema.MultiError](err)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			return nil, refusal.Malformed.Say("“%.20s” is not a number, or not one of the choices.", f.Get(name))
		}
		return nil, unknown
	}
	c, _ := reflect.TypeAssert[event.Command](input.Elem())
	return c, nil
}
