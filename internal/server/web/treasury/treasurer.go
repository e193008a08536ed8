package treasury

import (
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

const linesOnAPage = 500

// A treasurerView is all of an event's money on one page.
type treasurerView struct {
	till
	event.Accounts
	money          func(rules.Amount) string
	keptFor        string
	places         int
	ticked         rules.Amount
	unpaid         []debtor
	raisedFrom     string
	sponsorsHidden bool
	bareTicks      int             // worth nothing, since there is no buy-in
	donors         templ.Component // nil if there are none
	shown          ledger.Shown
	payments       paymentList
	paging         ui.Paging
}

func treasurerPage(c *ui.Context) ui.Page {
	lines := c.Ledger()
	v := &treasurerView{
		till: newTill(c), Accounts: c.Accounts(), money: withCents(c), keptFor: shared.KeptFor(c), places: c.Guests.Count().Paid,
		ticked: lines.Where(func(l ledger.Line) bool { return l.ID == 0 }).Pot(),
		unpaid: debtors(c), shown: c.Books.Shown, raisedFrom: shared.RaisedFrom(c),
		sponsorsHidden: lines.HasSponsor() && !c.Books.Shown.Sponsors,
	}
	v.bareTicks = len(lines.Where(func(l ledger.Line) bool { return l.ID == 0 && l.Amount == 0 }))
	if len(lines.Donors()) > 0 {
		v.donors = shared.DonorsTable(c)
	}
	payments := lines.Payments()
	slices.Reverse(payments)
	payments, v.paging = ui.Paginate(c, payments, linesOnAPage, func(p ledger.Payment) string { return p.Who })
	v.payments = newPaymentList(c, payments)
	return ui.Page{Title: "Treasurer", Tab: ui.HostTab, Frame: ui.Paper, Body: v.html(), Changed: c.Live.RoomChanged()}
}

// A debtor has a place, and has not paid for it.
type debtor struct {
	ui.Person
	absence string
}

func debtors(c *ui.Context) []debtor {
	return ui.Map(c.SortByName(c.Unpaid()), func(id record.ID) debtor {
		d := debtor{Person: c.Person(id)}
		switch {
		case !c.CheckIn || c.Guests.Get(id).Present || c.Game.Player(id) != nil:
		case c.Finished:
			d.absence = "did not come"
		default:
			d.absence = "not here yet"
		}
		return d
	})
}

// withCents writes every amount with its decimals, so that columns line up.
func withCents(c *ui.Context) func(rules.Amount) string { return c.Rules.MoneyAmong(rules.One / 2) }

func (v *treasurerView) sum(b ledger.Balance) string { return b.In(v.money) }

type otherKind struct {
	kind       ledger.Kind
	name, note string
}

// otherKinds are those that the form for other money offers.
func (v *treasurerView) otherKinds() []otherKind {
	sponsor := "Named on the big screen"
	if v.sponsorsHidden {
		sponsor = "Someone to thank"
	}
	return []otherKind{
		{ledger.Raffle, "Raffle", "Tickets sold"}, {ledger.Gift, "Gift", "A donation"}, {ledger.Sponsor, "Sponsor", sponsor},
		{ledger.Cost, "Cost", "Money paid out"}, {ledger.Float, "Starting change", "Not income"},
	}
}

// A paymentList is some of the ledger.
type paymentList struct {
	*ui.Basics
	all   []ledger.Payment
	money func(rules.Amount) string
	zone  *time.Location
}

func newPaymentList(c *ui.Context, all []ledger.Payment) paymentList {
	return paymentList{c.Basics, all, withCents(c), c.Invitation.Zone.Location()}
}

// about is all that a line says besides its name and its amount.
func (l paymentList) about(p ledger.Payment) string {
	parts := []string{p.Kind.Label(), p.Details(), p.Method.Label()}
	if p.Places > 0 {
		parts[0] = rules.Count(p.Places, "place")
	}
	if p.ID != 0 {
		parts = append(parts, p.At.In(l.zone).Format("2 Jan"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (l paymentList) amount(p ledger.Payment) string {
	p.Void = false
	return p.Balance().In(l.money)
}
