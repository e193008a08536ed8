package handle

import (
	"cmp"
	"errors"
	"io"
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
	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// A Form is what a page sent.
type Form struct{ url.Values }

// Form returns the request's posted fields.
func (r *Request) Form() Form { return Form{r.HTTP.PostForm} }

// Upload returns the form's file, or nothing.
func (r *Request) Upload() ([]byte, error) {
	if r.HTTP.MultipartForm == nil || len(r.HTTP.MultipartForm.File["file"]) == 0 {
		return nil, nil
	}
	part := r.HTTP.MultipartForm.File["file"][0]
	file, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := make([]byte, part.Size)
	_, err = io.ReadFull(file, content)
	return content, err
}

// Hidden reads a number that the page itself put in the form. A bad one reads
// as 0, which no round, table or version is.
func (f Form) Hidden(name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(f.Get(name)))
	return n
}

// ID reads a person's id.
func (f Form) ID(name string) record.ID { return record.ID(f.Get(name)) }

// Seen reads the version that the page showed.
func (f Form) Seen() game.Seen { return game.Saw(f.Hidden("version")) }

// IDs reads fields of one name, each with an id or a list of them.
func (f Form) IDs(name string) []record.ID {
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

// key is the idempotency key of a form that has a "once" field, so that the same
// form sent twice counts once. A page changes that field for each new submission.
func (f Form) key() string {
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
	d.RegisterConverter(rules.Amount(0), func(typed string) reflect.Value {
		var amount rules.Amount
		if amount.UnmarshalJSON([]byte(cmp.Or(strings.TrimSpace(typed), "0"))) == nil {
			return reflect.ValueOf(amount)
		}
		return reflect.Value{}
	})
	return d
})

// Command decodes the event's command that the "do" field names.
func (f Form) Command() (event.Command, error) {
	spec := event.Lookup(record.Type(f.Get("do")))
	if spec == nil || spec.Who.Has(access.Server) {
		return nil, errUnknownButton()
	}
	return f.decodeLike(spec.Input)
}

// ClubCommand decodes the club's command that the "do" field names.
func (f Form) ClubCommand() (club.Command, error) {
	for _, spec := range club.Commands() {
		if string(spec.Input.Type()) == f.Get("do") {
			return f.decodeLike(spec.Input)
		}
	}
	return nil, errUnknownButton()
}

func errUnknownButton() error {
	return refusal.Malformed.Say("That button is not one that this page knows. Please reload the page.")
}

func (f Form) decodeLike(sample event.Command) (event.Command, error) {
	input := reflect.New(reflect.TypeOf(sample))
	if err := decoder().Decode(input.Interface(), f.Values); err != nil {
		fields, _ := errors.AsType[schema.MultiError](err)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			return nil, refusal.Malformed.Say("“%.20s” is not a number, or not one of the choices.", f.Get(name))
		}
		return nil, errUnknownButton()
	}
	c, _ := reflect.TypeAssert[event.Command](input.Elem())
	return c, nil
}
