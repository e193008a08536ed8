// Package guests is who has signed up for an event, in order. It is kept
// outside the record, which knows only those who play.
package guests

import (
	"slices"

	"bunco/internal/names"
	"bunco/internal/record"
)

// Max is the most guests that one event takes.
const Max = 10_000

// A Guest is one person on the list.
type Guest struct {
	ID       record.ID `json:"id"`
	Place    int       `json:"place"` // in sign-up order
	Name     string    `json:"name"`
	Computer bool      `json:"computer,omitzero"`

	// Label is the name, with a number if an earlier guest has it too.
	Label string `json:"-"`
}

// Player returns the guest as the record declares them.
func (g *Guest) Player() record.Player {
	return record.Player{ID: g.ID, Name: g.Name, Computer: g.Computer}
}

// A List is an event's guests, in sign-up order.
type List struct {
	All    []*Guest
	byID   map[record.ID]*Guest
	labels names.Labels
}

// NewList makes a list of guests, which must be in order.
func NewList(all []Guest) *List {
	l := &List{byID: map[record.ID]*Guest{}}
	for _, g := range all {
		l.Put(g)
	}
	return l
}

// Get returns a guest, or nil.
func (l *List) Get(id record.ID) *Guest { return l.byID[id] }

// Put adds a guest at the end, or changes the one with that id.
func (l *List) Put(g Guest) {
	if old := l.byID[g.ID]; old != nil {
		*old = g
		l.relabel()
		return
	}
	g.Label = l.labels.For(g.Name)
	l.All, l.byID[g.ID] = append(l.All, &g), &g
}

// Remove takes a guest off the list.
func (l *List) Remove(id record.ID) {
	delete(l.byID, id)
	l.All = slices.DeleteFunc(l.All, func(g *Guest) bool { return g.ID == id })
	l.relabel()
}

func (l *List) relabel() {
	l.labels = names.Labels{}
	for _, g := range l.All {
		g.Label = l.labels.For(g.Name)
	}
}
