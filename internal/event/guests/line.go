package guests

import (
	"cmp"
	"maps"
	"slices"

	"bunco/internal/bunco/record"
)

// Line returns the parties that have said yes, in the order that they did.
func (l *List) Line() [][]*Guest { return lineOf(l.All) }

func lineOf(guests []*Guest) [][]*Guest {
	var line [][]*Guest
	index := map[record.ID]int{}
	for _, g := range guests {
		if g.Reply != Yes {
			continue
		}
		if _, seen := index[g.Leader()]; !seen {
			index[g.Leader()], line = len(line), append(line, nil)
		}
		line[index[g.Leader()]] = append(line[index[g.Leader()]], g)
	}
	slices.SortStableFunc(line, func(a, b []*Guest) int { return a[0].ReplyOrder - b[0].ReplyOrder })
	return line
}

// A lineEnd is where Settle left off, so that it can go on from there for those who have since joined the end.
type lineEnd struct {
	capacity, taken int
	full            bool // a party that could fit is waiting
	anyWaiting      bool
	lastOrder       int
	newcomers       map[*Guest]bool
}

// Settle gives places to whole parties, in order, up to a capacity (0 means
// no limit). Nobody jumps the line, except past a party that could never fit.
// It returns the guests whom it has changed.
func (l *List) Settle(capacity int) (changed []Guest) {
	var line [][]*Guest
	var placed int
	inOrder := false
	if newcomers, whole := l.newParties(); whole && l.end.capacity == capacity {
		line, placed, inOrder = l.end.extend(newcomers)
	}
	if !inOrder {
		l.end = &lineEnd{capacity: capacity, lastOrder: -1}
		line, placed, inOrder = l.end.extend(l.Line())
	}
	for i, party := range line {
		for _, g := range party {
			// Someone who has been let in at the door stays in.
			waits, order := i >= placed && !g.Present, g.ReplyOrder
			// A party that was passed, or has split from another, must stay behind those placed, or it would displace one later.
			if !inOrder {
				order, l.end.lastOrder = i+1, i+1
			}
			if waits != g.Waiting || order != g.ReplyOrder {
				g.Waiting, g.ReplyOrder = waits, order
				changed = append(changed, *g)
			}
		}
	}
	return changed
}

// extend returns some more parties with those who have places first, and whether the whole line is still in order.
func (e *lineEnd) extend(parties [][]*Guest) (line [][]*Guest, placed int, inOrder bool) {
	var waiting [][]*Guest
	for _, party := range parties {
		if e.capacity == 0 || !e.full && e.taken+len(party) <= e.capacity {
			line, e.taken = append(line, party), e.taken+len(party)
		} else {
			waiting, e.full = append(waiting, party), e.full || len(party) <= e.capacity
		}
	}
	placed, inOrder = len(line), len(line) == 0 || !e.anyWaiting
	line = append(line, waiting...)
	for _, party := range line {
		inOrder, e.lastOrder = inOrder && party[0].ReplyOrder > e.lastOrder, party[0].ReplyOrder
	}
	e.anyWaiting, e.newcomers = e.anyWaiting || len(waiting) > 0, map[*Guest]bool{}
	return line, placed, inOrder
}

// newParties returns those who have said yes since the last Settle. It reports false
// if anything else has happened to the line, or they belong to a party that was in it.
func (l *List) newParties() (parties [][]*Guest, whole bool) {
	if l.end == nil {
		return nil, false
	}
	parties = lineOf(slices.SortedFunc(maps.Keys(l.end.newcomers), func(a, b *Guest) int { return cmp.Compare(a.Place, b.Place) }))
	settled := func(g *Guest) bool { return g != nil && g.Reply == Yes && !l.end.newcomers[g] }
	return parties, !slices.ContainsFunc(parties, func(party []*Guest) bool { return slices.ContainsFunc(l.Party(party[0].Leader()), settled) })
}

// noteInLine is told of a guest's change before it is made.
func (l *List) noteInLine(old *Guest, now *Guest) {
	switch {
	case l.end == nil || l.end.newcomers[old]:
	case old.ID == "" || old.Reply != Yes:
		l.end.newcomers[old] = true
	case now.Reply != Yes, now.ReplyOrder != old.ReplyOrder, now.BroughtBy != old.BroughtBy, now.Waiting != old.Waiting,
		now.Present != old.Present && (old.Present || old.Waiting):
		l.end = nil
	}
}
