// Package guests is who has signed up for an event, in order. It is kept
// outside the record, which knows only those who play.
package guests

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/potluck"
	"bunco/internal/text/names"
)

// Max is the most guests that one event takes.
const Max = 10_000

// A Guest is one person on the list.
type Guest struct {
	ID       record.ID `json:"id"`
	Place    int       `json:"place"` // in sign-up order
	Name     string    `json:"name"`
	Computer bool      `json:"computer,omitzero"`

	// Label is the name, with a number if another guest had it first.
	Label string `json:"label"`
	// Unlinked marks someone whom the host added, and who has not been given their link.
	Unlinked bool `json:"unlinked,omitzero"`
	// Waiting marks someone for whom, before play, there is no room.
	Waiting bool `json:"waiting,omitzero"`

	Reply      Reply          `json:"reply,omitzero"`
	ReplyOrder int            `json:"turn"` // orders the parties that have said yes
	BroughtBy  record.ID      `json:"brought_by,omitzero"`
	Relation   Relation       `json:"relation,omitzero"`
	OnlyEating bool           `json:"only_eating,omitzero"`
	Present    bool           `json:"present,omitzero"`
	Paid       bool           `json:"paid,omitzero"`
	Dishes     []potluck.Dish `json:"dishes,omitempty"`

	Contact
	Asks    int `json:"asks,omitzero"`    // how often they have had a confirmation mailed
	Changes int `json:"changes,omitzero"` // how often they have changed their own name, reply or absence
}

// Player returns the guest as the record declares them.
func (g *Guest) Player() record.Player {
	p := record.Player{ID: g.ID, Name: g.Name, Computer: g.Computer}
	if g.Label != g.Name {
		p.Label = g.Label
	}
	return p
}

// A List is an event's guests, in sign-up order.
type List struct {
	All    []*Guest
	byID   map[record.ID]*Guest
	keys   map[*Guest]string // caches names.Key of each name, which is too slow to run in each search
	labels names.Labels
	offers int
}

// NewList makes a list of guests, which must be in order.
func NewList(all []Guest) *List {
	l := &List{byID: map[record.ID]*Guest{}, keys: map[*Guest]string{}}
	for _, g := range all {
		l.Put(g)
	}
	return l
}

// Get returns a guest, or nil.
func (l *List) Get(id record.ID) *Guest { return l.byID[id] }

// Put adds a guest at the end, or changes the one with that id. A guest with no
// label is given one, and keeps it whoever comes and goes.
func (l *List) Put(g Guest) Guest {
	old := l.byID[g.ID]
	if old == nil {
		old = new(Guest)
		l.All, l.byID[g.ID] = append(l.All, old), old
	}
	l.labels.Release(old.Label)
	if g.Label == "" {
		g.Label = l.labels.For(g.Name)
	}
	l.labels.Take(g.Label)
	l.offers += g.offers() - old.offers()
	if old.Name != g.Name {
		l.keys[old] = names.Key(g.Name)
	}
	*old = g
	return g
}

// Remove takes a guest off the list.
func (l *List) Remove(id record.ID) {
	l.labels.Release(l.byID[id].Label)
	l.offers -= l.byID[id].offers()
	delete(l.keys, l.byID[id])
	delete(l.byID, id)
	l.All = slices.DeleteFunc(l.All, func(g *Guest) bool { return g.ID == id })
}
