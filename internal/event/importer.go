package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
)

// An importer carries out a planned import.
type importer struct {
	*Tx
	*stamper
	lastLine int         // of the ledger before it
	ids      []record.ID // whom each row is
}

func (t importer) person(row ImportRow) record.ID {
	g := row.After
	if row.Guest == nil {
		g = t.newGuest(g)
	} else {
		if g.Reply == guests.Yes && row.Guest.Reply != guests.Yes {
			g.ReplyOrder = t.nextInLine()
		}
		if g.Reply != row.Guest.Reply {
			g.BroughtBy = ""
		}
	}
	t.put(g)
	return g.ID
}

// put saves a guest with what it takes to undo all that this import has done to them.
func (t importer) put(g guests.Guest) {
	done := &guests.Imported{Number: t.Imports, LastLine: t.lastLine}
	switch old := t.Guests.Get(g.ID); {
	case old == nil:
	case old.Import != nil && old.Import.Number == t.Imports:
		done.Was = old.Import.Was
	default:
		done.Was = old.Bare()
	}
	done.Now, g.Import = g.Bare(), done
	t.putRenamed(g)
}

// parties puts each row's person in the party that was planned, while it has room.
func (t importer) parties(rows []ImportRow) {
	sizes, overflow := map[record.ID]int{}, map[int]record.ID{}
	for _, g := range t.Guests.All {
		sizes[g.Leader()]++
	}
	for i, row := range rows {
		if row.Joins == 0 {
			continue
		}
		g, leader := *t.Guests.Get(t.ids[i]), t.Guests.Get(cmp.Or(overflow[row.Joins], t.ids[row.Joins-1]))
		if sizes[leader.Leader()] >= guests.MaxParty || leader.Leader() == g.ID {
			overflow[row.Joins] = g.ID
			continue
		}
		sizes[leader.Leader()]++
		g.BroughtBy, g.ReplyOrder = leader.Leader(), leader.ReplyOrder
		t.put(g)
	}
}

// tickets enters what is new of one row's tickets, and adds its unnamed places.
func (t importer) tickets(id record.ID, b Bought) {
	var place *guests.Guest
	newPlace := func() guests.Guest {
		place = new(t.newPlace(id, place))
		return *place
	}
	if b.reclaim.ID != 0 {
		g, theirs := t.Guests.Get(id).WithTicks(0), ledger.Lines{b.reclaim}
		g.Payments = slices.Concat(g.Payments, t.Books.Lines.Where(theirs.HasOrIsRefundedBy))
		t.editBooks().Lines = t.Books.Lines.Where(func(l ledger.Line) bool { return !theirs.HasOrIsRefundedBy(l) })
		t.put(g)
	}
	for _, it := range b.items {
		g := *t.Guests.Get(id)
		switch {
		case it.entered != nil && it.refund == 0:
			continue
		case it.entered != nil:
			g, it.line = *cmp.Or(it.entered.by, &g), it.entered.Line
		case it.newPlace:
			it.line.Who = g.Label
			if unpaid := t.unpaidPlaces(id); len(unpaid) > 0 {
				g = *unpaid[0]
			} else {
				g = newPlace()
			}
		case it.own && !it.unused:
			g = g.WithTicks(max(g.Ticks()-1, 0)) // the ticket says what the tick stood for
		}
		t.enter(g, it)
	}
	for range b.unpaid {
		g := newPlace()
		g.Paid = b.ticked
		t.put(g)
	}
}

func (t importer) enter(g guests.Guest, it item) {
	if it.entered == nil {
		it.line = t.stampAs(orderOf(it.line), it.line)
		g.Payments = append(slices.Clip(g.Payments), it.line)
	}
	if it.refund > 0 {
		g.Payments = append(slices.Clip(g.Payments), t.stampAs("refund of "+orderOf(it.line), refundOf(it.line, it.refund, "")))
	}
	if g.Unnamed() && !g.HasPaid() && !g.Present && t.Game.Player(g.ID) == nil {
		g.Reply, g.BroughtBy, g.Waiting = guests.No, "", false
	}
	t.put(g)
}
