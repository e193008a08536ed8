package ui

import (
	"context"
	"sync"

	"github.com/a-h/templ"
)

// PlainClass is the class attribute without templ's handling of it, which builds a
// map each time. The templates that a roll renders use it.
const PlainClass = "class"

// A partCache keeps the HTML of a part that depends only on a key with few values.
// Each roll renders five pages, with dozens of such parts in each.
type partCache[Key comparable] struct {
	mu    sync.RWMutex
	parts map[Key]templ.Component
}

func (r *partCache[Key]) get(key Key, draw func() templ.Component) templ.Component {
	r.mu.RLock()
	part := r.parts[key]
	r.mu.RUnlock()
	if part == nil {
		part = templ.Raw(templ.ToGoHTML(context.Background(), draw()))
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.parts == nil {
			r.parts = map[Key]templ.Component{}
		}
		r.parts[key] = part
	}
	return part
}
