package event

import (
	"slices"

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
			if it.entered != nil {
				continue
			}
			at := slices.IndexFunc(free, func(h *heldLine) bool { return h.Kind == it.line.Kind && fits(it, o.rows[i], h) })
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
