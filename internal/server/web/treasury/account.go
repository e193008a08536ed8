package treasury

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// An accountView is one guest's payments, with what can be done about them.
type accountView struct {
	till
	person     ui.Person
	payments   paymentList
	owes       bool
	ticked     bool
	refundable rules.Amount
	unnamed    templ.Component
}

func accountPage(c *ui.Context) (ui.Page, error) {
	g, err := c.Guest()
	if err = cmp.Or(c.MustHost(), err); err != nil {
		return ui.Page{}, err
	}
	// A buyer is shown the whole of what she paid, and not only her own place's part.
	own := c.LedgerOf(g)
	lines := own.Where(func(l ledger.Line) bool { return l.ID == 0 })
	lines = append(lines, c.Ledger().Where(func(l ledger.Line) bool {
		return l.ID != 0 && slices.ContainsFunc(own, func(theirs ledger.Line) bool { return theirs.Payment == l.Payment })
	})...)
	v := &accountView{
		till: newTill(c), person: c.Person(g.ID), payments: newPaymentList(c, lines.Payments()), owes: !g.HasPaid(), ticked: g.Paid,
		refundable: own.Pot(), unnamed: shared.UnnamedPlaces(c, g.ID),
	}
	return ui.Page{Title: g.Label + "’s tickets", Tab: ui.HostTab, Body: v.html()}, nil
}

// A paymentView is one payment, which can be refunded or taken back.
type paymentView struct {
	till
	number     int
	payments   paymentList
	holders    []ui.Person
	refundable rules.Amount
	standing   bool            // some of it has not been taken back
	void       bool            // some of it has
	twice      map[bool]string // by undo: who would then have paid twice
}

func paymentPage(c *ui.Context) (ui.Page, error) {
	if err := c.MustHost(); err != nil {
		return ui.Page{}, err
	}
	number, _ := strconv.Atoi(c.Request.PathValue("payment"))
	isPart := func(l ledger.Line) bool { return l.ID != 0 && l.Payment == number }
	all := c.Ledger()
	own := all.Where(isPart)
	if len(own) == 0 {
		return ui.Page{}, refusal.NotFound.Say("There is no such payment.")
	}
	withRefunds := all.Where(func(l ledger.Line) bool { return l.ID != 0 && own.HasOrIsRefundedBy(l) })
	v := &paymentView{till: newTill(c), number: number, payments: newPaymentList(c, withRefunds.Payments())}
	v.twice = map[bool]string{}
	for _, undo := range []bool{false, true} {
		if ids := c.WouldPayTwice(event.TakeBack{Payment: number, Undo: undo}); len(ids) > 0 {
			v.twice[undo] = c.Names(ids...)
		}
	}
	for _, l := range own {
		v.standing, v.void = v.standing || !l.Void, v.void || l.Void
		if l.Kind == ledger.Ticket {
			v.refundable += withRefunds.Left(l).Size()
		}
	}
	for _, g := range c.Guests.All {
		if slices.ContainsFunc(g.Payments, isPart) {
			v.holders = append(v.holders, c.Person(g.ID))
		}
	}
	return ui.Page{Title: "One payment", Tab: ui.HostTab, Body: v.html()}, nil
}
