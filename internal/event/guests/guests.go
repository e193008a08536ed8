// Package guests is who has signed up for an event, in order. It is kept
// outside the record, which knows only those who play.
package guests

import (
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
	"bunco/internal/event/potluck"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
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
	Paid       bool           `json:"paid,omitzero"` // a tick, which stands for the buy-in as it is now
	Dishes     []potluck.Dish `json:"dishes,omitempty"`

	// HandedIn are the cards that they have typed themselves, and that the host has not accepted yet.
	HandedIn []record.Card `json:"handed_in,omitempty"`

	// Brought marks someone whom another guest's reply put on the list.
	Brought bool `json:"brought,omitzero"`
	// PaidAgain counts the buy-ins of entries that were merged into this one.
	PaidAgain int `json:"paid_again,omitzero"`

	// Placeholder marks a place that was added before anyone knew whose it would be.
	Placeholder bool `json:"placeholder,omitzero"`
	// DoorName is what a helper at the door last called that place. While it stands, a helper may correct it.
	DoorName string `json:"door_name,omitzero"`

	// For the host's eyes only:
	Payments ledger.Lines `json:"payments,omitempty"`
	Listing  Listed       `json:"listing,omitzero"` // what the host's lists have last said
	Also     string       `json:"also,omitzero"`    // what merged entries had that differs
	History

	Contact
	Asks     int `json:"asks,omitzero"`      // how often they have had a confirmation mailed
	LinkAsks int `json:"link_asks,omitzero"` // how often a claim has had their link mailed
	Changes  int `json:"changes,omitzero"`   // how often they have changed their own name, reply or absence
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
	All        []*Guest
	byID       map[record.ID]*Guest
	merged     map[record.ID]record.ID // whom each merged entry is now
	brought    map[record.ID][]*Guest  // by leader, in sign-up order
	firstNames map[string]int          // how many have each
	index      people.Index[record.ID]
	labels     names.Labels
	totals     totals
	end        *lineEnd // nil if Settle must go through the whole line
}

// NewList makes a list of guests, which must be in order.
func NewList(all []Guest) *List {
	l := &List{byID: map[record.ID]*Guest{}, merged: map[record.ID]record.ID{}, brought: map[record.ID][]*Guest{}, firstNames: map[string]int{}}
	for _, g := range all {
		l.Put(g)
	}
	return l
}

// Update takes in what another server has saved: it removes some guests, and then puts others.
func (l *List) Update(removed []record.ID, saved []Guest) {
	l.Remove(removed...)
	for _, g := range saved { // first, since one may have taken a label that another has given up
		if old := l.byID[g.ID]; old != nil {
			l.labels.Release(old.Label)
			old.Label = ""
		}
	}
	for _, g := range saved {
		l.Put(g)
	}
}

// Get returns a guest, or nil.
func (l *List) Get(id record.ID) *Guest { return l.byID[id] }

// Current is Get, but follows an entry that has been merged into another.
func (l *List) Current(id record.ID) *Guest {
	if g := l.byID[id]; g != nil {
		return g
	}
	return l.byID[l.merged[id]]
}

// Like returns the people with this name, and those whose name may be meant by it.
func (l *List) Like(name string) (same, similar []*Guest) {
	guests := func(ids []record.ID) (found []*Guest) {
		for _, id := range ids {
			found = append(found, l.byID[id])
		}
		slices.SortFunc(found, func(a, b *Guest) int { return a.Place - b.Place })
		return found
	}
	sameIDs, similarIDs := l.index.Find(name)
	return guests(sameIDs), guests(similarIDs)
}

// Put adds a guest in their place, or changes the one with that id. A guest with no
// label is given one, and keeps it whoever comes and goes.
func (l *List) Put(g Guest) Guest {
	old := l.byID[g.ID]
	if old == nil {
		old = new(Guest)
		old.Place = g.Place
		l.All, l.byID[g.ID] = inPlace(l.All, old), old
	} else {
		l.unfile(old)
	}
	l.labels.Release(old.Label)
	if g.Label == "" {
		g.Label = l.labels.For(g.Name)
	}
	l.labels.Take(g.Label)
	l.noteInLine(old, &g)
	if old.Name != g.Name && !g.Computer {
		l.index.Put(g.ID, g.Name)
	}
	for _, entry := range old.Absorbed() {
		if l.merged[entry.ID] == g.ID {
			delete(l.merged, entry.ID)
		}
	}
	for _, entry := range g.Absorbed() {
		l.merged[entry.ID] = g.ID
	}
	*old = g
	l.file(old)
	return g
}

func inPlace(guests []*Guest, g *Guest) []*Guest {
	at, _ := slices.BinarySearchFunc(guests, g.Place+1, func(other *Guest, place int) int { return other.Place - place })
	return slices.Insert(guests, at, g)
}

// totals are sums over the whole list.
type totals struct {
	offers, ticks int
	paid          rules.Amount
}

func (t *totals) add(g *Guest, times int) {
	t.offers += times * g.offers()
	t.ticks += times * g.Ticks()
	t.paid += rules.Amount(times) * g.Payments.Pot()
}

// Takings is what the guests have paid into the pot, without going through the list.
func (l *List) Takings(buyIn rules.Amount) rules.Amount {
	return l.totals.paid + buyIn*rules.Amount(l.totals.ticks)
}

// file keeps a party, a first name or a total quick to look up in a long list.
func (l *List) file(g *Guest) {
	l.totals.add(g, 1)
	l.firstNames[g.firstName()]++
	if g.BroughtBy != "" {
		l.brought[g.BroughtBy] = inPlace(l.brought[g.BroughtBy], g)
	}
}

func (l *List) unfile(g *Guest) {
	l.totals.add(g, -1)
	if l.firstNames[g.firstName()]--; l.firstNames[g.firstName()] == 0 {
		delete(l.firstNames, g.firstName())
	}
	if g.BroughtBy != "" {
		l.brought[g.BroughtBy] = slices.DeleteFunc(l.brought[g.BroughtBy], func(other *Guest) bool { return other == g })
	}
}

func (g *Guest) firstName() string {
	first, _, _ := strings.Cut(g.Name, " ")
	return first
}

// Remove takes some guests off the list, if they are on it.
func (l *List) Remove(ids ...record.ID) {
	if len(ids) == 0 {
		return
	}
	l.end = nil
	for _, id := range ids {
		if l.byID[id] == nil {
			continue
		}
		l.labels.Release(l.byID[id].Label)
		l.index.Remove(id)
		l.unfile(l.byID[id])
		delete(l.byID, id)
	}
	l.All = slices.DeleteFunc(l.All, func(g *Guest) bool { return l.byID[g.ID] == nil })
}
