package plan

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/text/names"
)

// takings are what some rows of a list would add to the books.
type takings struct {
	places  int // unnamed
	tickets int
	kinds   []string
	lines   ledger.Lines
	refund  rules.Amount
}

func (t *takings) add(b event.Bought) {
	t.places, t.refund, t.lines = t.places+b.Places, t.refund+b.Refund, append(t.lines, b.Lines...)
	for _, l := range b.Lines {
		if l.Kind == ledger.Ticket {
			t.tickets++
		}
		if kind := names.InSentence(l.Ticket); l.Ticket != "" && len(t.kinds) < ledger.MaxPrices && !slices.Contains(t.kinds, kind) {
			t.kinds = append(t.kinds, kind)
		}
	}
}

// words say it all: "4 tickets (Player) · $100 online · 3 unnamed places".
func (t *takings) words(r *rules.Rules) string {
	var tickets string
	if t.tickets > 0 {
		tickets = rules.Count(t.tickets, "ticket")
	}
	if len(t.kinds) > 0 {
		tickets = strings.TrimSpace(tickets + " (" + strings.Join(t.kinds, ", ") + ")")
	}
	parts, totals := []string{tickets}, t.lines.Totals()
	for _, method := range ledger.Methods() {
		if sum := totals.ByMethod[method].In; sum > 0 {
			parts = append(parts, r.Money(sum)+" "+cmp.Or(map[ledger.Method]string{ledger.Other: "paid"}[method], string(method)))
		}
	}
	if t.tickets > 0 && totals.Net == 0 {
		parts = append(parts, "no money")
	}
	if t.refund > 0 {
		parts = append(parts, r.Money(t.refund)+" refunded")
	}
	if t.places > 0 {
		parts = append(parts, rules.Count(t.places, "unnamed place"))
	}
	return joined(parts...)
}

// unpriced reports whether tickets would go in at nothing, for want of any amount.
func (v *preview) unpriced() bool {
	return v.takings.tickets > 0 && v.takings.lines.Pot() == 0 && slices.ContainsFunc(v.Rows, func(row draftRow) bool {
		return len(row.Tickets) > 0 && row.Tickets[0].Unpriced
	})
}

// unsureColumn is the heading of the amounts that could be read in two ways, if there are any.
func (v *preview) unsureColumn() (heading string, unsure bool) {
	if v.Unsure < 1 || v.Unsure > len(v.Columns) {
		return "", false
	}
	return v.Columns[v.Unsure-1].Heading, true
}
