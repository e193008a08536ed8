package web

import (
	"net/url"
	"strconv"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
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

// key is an idempotency key that is the same whenever these fields are.
func (f form) key(purpose string, fields ...string) string {
	key := access.Token(purpose)
	for _, name := range fields {
		key = key.Derive(f.Get(name))
	}
	return string(key)
}
