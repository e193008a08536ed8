package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/text/names"
)

// An order is all that a list and the books have under one order's number.
type order struct {
	items   []*item
	rows    []*ImportRow // of each item
	entered []*heldLine
}

// A heldLine is a line with its guest, who is nil if they have been removed.
type heldLine struct {
	ledger.Line
	by     *guests.Guest
	among  ledger.Lines
	paired bool
}

// refunded counts refunds that were taken back too, or each import would enter them again.
func (h *heldLine) refunded() (sum rules.Amount) {
	for _, l := range h.among {
		if l.Refunds == h.ID {
			sum += l.Amount
		}
	}
	return sum
}

// spread shares out an order's total, which each of its rows repeats, among its items.
func (o *order) spread(r *rules.Rules) {
	items := slices.DeleteFunc(slices.Clone(o.items), func(it *item) bool { return it.orderTotal == nil })
	if len(items) == 0 {
		return
	}
	total := items[0].orderTotal
	places := slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.line.Kind != ledger.Ticket })
	if len(places) == 0 {
		places = items
	}
	for _, it := range items {
		it.line.Amount = 0
	}
	for i, amount := range ledger.Split(r, total.Amount, len(places)) {
		places[i].line.Amount = amount
	}
	left := total.Refund
	for _, unused := range []bool{true, false} {
		for _, it := range slices.Backward(places) {
			if it.unused == unused && it.refund == 0 {
				left = it.takeRefund(left)
			}
		}
	}
}

// pair finds the items that the books have already, the surest first. Someone new whose
// ticket is with an unnamed guest is that guest, unless another row has been taken for them.
func (o *order) pair(taken map[*guests.Guest]bool) {
	unnamed := func(h *heldLine) bool { return h.by != nil && h.by.Unnamed() }
	for _, fits := range []func(*item, *ImportRow, *heldLine) bool{
		func(it *item, row *ImportRow, h *heldLine) bool { return it.own && h.by != nil && h.by == row.Guest },
		func(it *item, _ *ImportRow, h *heldLine) bool { return it.own && h.by == nil },
		func(it *item, _ *ImportRow, h *heldLine) bool { return it.own && unnamed(h) && h.refunded() == 0 },
		func(it *item, _ *ImportRow, h *heldLine) bool { return it.unused && h.refunded() > 0 },
		func(it *item, _ *ImportRow, h *heldLine) bool { return !it.unused && !unnamed(h) && h.refunded() == 0 },
		func(it *item, _ *ImportRow, h *heldLine) bool { return !it.unused && h.refunded() == 0 },
		func(*item, *ImportRow, *heldLine) bool { return true },
	} {
		free := slices.DeleteFunc(slices.Clone(o.entered), func(h *heldLine) bool { return h.paired })
		for i, it := range o.items {
			at := slices.IndexFunc(free, func(h *heldLine) bool { return it.entered == nil && h.Kind == it.line.Kind && fits(it, o.rows[i], h) })
			if at >= 0 {
				it.entered, free[at].paired = free[at], true
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	for i, it := range o.items {
		switch row, h := o.rows[i], it.entered; {
		case !it.own || h == nil || h.by == nil || h.by == row.Guest:
		case row.Guest == nil && unnamed(h) && !taken[h.by]:
			row.Match, taken[h.by] = guests.Match{Guest: h.by}, true
		default:
			row.Warning = "This ticket is in the books already, as " + names.InSentence(h.by.Label) + "’s."
		}
	}
}

// compare leaves each item with only the money that is new, so that an order never comes to more than its list says.
func (o *order) compare(r *rules.Rules) {
	var listed, entered rules.Amount
	for _, it := range o.items {
		if listed += it.line.Amount; it.entered != nil {
			entered += it.entered.Amount
		}
	}
	for _, it := range o.items {
		amount, before := &it.line.Amount, rules.Amount(0)
		if h := it.entered; h != nil {
			amount, before = new(h.Balance().Size()), h.refunded()
		} else {
			*amount = min(*amount, max(listed-entered, 0))
			entered += *amount
		}
		if it.refunded {
			it.refund = *amount
		}
		if it.line.Kind != ledger.Ticket { // only a ticket has refunds of its own
			it.line.Amount, it.refund = it.line.Amount-min(it.refund, it.line.Amount), 0
		}
		it.refund = max(min(it.refund, *amount)-before, 0)
		if it.entered != nil && it.entered.by == nil && !it.own {
			it.refund = 0
		}
	}
	if entered != listed && !slices.ContainsFunc(o.items, func(it *item) bool { return it.line.Kind != ledger.Ticket }) {
		o.rows[0].Warning = "The list says " + r.Money(listed) + ", but the books have " + r.Money(entered) + " and stay so."
	}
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
		g.Payments = slices.Concat(g.Payments, t.Books.Lines.Where(theirs.Has))
		t.editBooks().Lines = t.Books.Lines.Where(func(l ledger.Line) bool { return !theirs.Has(l) })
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
		it.line = t.stamp(it.line, orderOf(it.line))
		g.Payments = append(slices.Clip(g.Payments), it.line)
	}
	if it.refund > 0 {
		g.Payments = append(slices.Clip(g.Payments), t.stamp(refundOf(it.line, it.refund, ""), "refund of "+orderOf(it.line)))
	}
	if g.Unnamed() && !g.HasPaid() && !g.Present && t.Game.Player(g.ID) == nil {
		g.Reply, g.BroughtBy, g.Waiting = guests.No, "", false
	}
	t.put(g)
}

func (t importer) stamp(l ledger.Line, payment string) ledger.Line {
	t.editBooks().Last++
	t.payments[payment] = cmp.Or(t.payments[payment], t.Books.Last)
	l.ID, l.Payment, l.At = t.Books.Last, t.payments[payment], t.env.Now
	return l
}
