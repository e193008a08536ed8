package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/text/lazy"
)

// sales reads what a table says of tickets.
type sales struct {
	table
	roles  []Role
	amount int   // the column, or -1
	buyer  []int // the columns of the buyer's name
}

func (t table) sales(roles []Role) sales {
	s := sales{table: t, roles: roles, amount: slices.IndexFunc(roles, func(r Role) bool { return r == RoleAmount || r == RolePrice || r == RoleTotal })}
	for i, role := range roles {
		if role.isName() && t.rank(i) == buyer {
			s.buyer = append(s.buyer, i)
		}
	}
	return s
}

func (s sales) has(role Role) bool { return slices.Contains(s.roles, role) }

func (s sales) any() bool { return slices.ContainsFunc(ticketRoles, s.has) }

// paid reports whether being in the table means that someone has bought a ticket.
func (s sales) paid() bool { return s.amount >= 0 || s.has(RoleOrder) }

func (s sales) cell(r row, role Role) string {
	if i := slices.Index(s.roles, role); i >= 0 && !nothing.MatchString(r.cell(i)) {
		return r.cell(i)
	}
	return ""
}

// order is the row's order or, if the table has none, its buyer.
func (s sales) order(r row) string {
	var name []string
	for _, i := range s.buyer {
		name = append(name, r.cell(i))
	}
	// A spreadsheet may have saved order 12 as 12.0, and it must still be the order that the books have.
	return fmt.Sprintf("%.60s", cmp.Or(strings.TrimSuffix(s.cell(r, RoleOrder), ".0"), tidy(strings.Join(name, " "))))
}

// read gives a row's tickets to the people in it.
func (s sales) read(r row, people []Person) {
	if len(people) == 0 || !s.any() {
		return
	}
	first := &people[0]
	ticket, bought := s.ticket(r, first)
	places := max(ticket.Quantity, len(people))
	for i := range people {
		people[i].sold, people[i].Party = true, ticket.Order
	}
	if ticket.Kind != "" {
		people = people[:1]
	} else if places > len(people) {
		first.Guests = 0 // any "+1" is among the tickets
	}
	if !bought {
		if ticket.Kind == "" {
			first.Guests = max(first.Guests, places-len(people))
		}
		return
	}
	// A couple in one row have a place each, and whole sums so that any money can pay them.
	for i := range people[1:] {
		theirs := ticket
		if theirs.Quantity = 0; !ticket.OrderTotal {
			theirs.Amount, theirs.Refund = (ticket.Amount-ticket.Refund)/rules.Amount(places-i)/rules.One*rules.One, 0
			ticket.Amount -= theirs.Amount
		}
		people[i+1].Tickets, ticket.Quantity = []guests.Ticket{theirs}, places-i-1
	}
	first.Tickets = []guests.Ticket{ticket}
}

var (
	notPaid    = lazy.Compile(`(?i)\b(unpaid|not (yet )?paid|pending|awaiting|failed|due|owes|pay at)\b`)
	giftName   = lazy.Compile(`(?i)\b(donat\w+|contribution)\b`)
	raffleName = lazy.Compile(`(?i)\b(raffle|50/50)\b`)
	placeName  = lazy.Compile(`(?i)\b(admission|entry|player|seat|table|includ\w+|with|plus)\b|\+`)
)

// ticket reports false for a row that has not been paid for. It puts any doubt on the person.
func (s sales) ticket(r row, p *Person) (_ guests.Ticket, bought bool) {
	t := guests.Ticket{Order: s.order(r), Name: fmt.Sprintf("%.60s", s.cell(r, RoleTicket)), Method: s.method(r), Unpriced: s.amount < 0}
	switch {
	case placeName.MatchString(t.Name):
	case raffleName.MatchString(t.Name):
		t.Kind = ledger.Raffle
	case giftName.MatchString(t.Name):
		t.Kind = ledger.Gift
	}
	var ok bool
	if cell := s.cell(r, RoleQuantity); cell != "" {
		if t.Quantity, ok = readCount(cell); !ok || t.Quantity > guests.MaxPlaces && t.Kind == "" {
			t.Quantity = 0
			p.doubt(fmt.Sprintf("%s is not a number of tickets up to %d, so it is read as one.", quote(cell), guests.MaxPlaces))
		} else if t.Quantity == 0 {
			return t, false
		}
	}
	bought = s.readAmounts(r, p, &t)
	for i, role := range s.roles {
		switch cell := r.cell(i); {
		case role != RoleReply && role != RolePaid && (role != RoleNone || !strings.Contains(strings.ToLower(s.headings.cell(i)), "status")):
		case strings.Contains(strings.ToLower(cell), "partial"):
			if t.Refund == 0 {
				p.doubt("Part of this was refunded, but the list does not say how much. It is read as paid in full.")
			}
		case strings.Contains(strings.ToLower(cell), "refunded") && !strings.HasPrefix(strings.ToLower(cell), "not"), isRefundHeading(s.headings.cell(i)) && isTicked(cell):
			t.Refunded, p.Reply = t.Refund == 0, guests.SaidNo
		case notPaid.MatchString(cell), role == RolePaid && len(words(s.headings.cell(i))) == 1 && !isTicked(cell) && !declines(cell):
			bought = false
		}
	}
	if t.Refund > 0 && t.Refund == t.Amount {
		p.Reply = guests.SaidNo
	}
	t.Cancelled = p.Reply == guests.SaidNo
	return t, bought && s.paid() && (!t.Unpriced || !t.Cancelled || t.Refunded)
}

func (s sales) readAmounts(r row, p *Person, t *guests.Ticket) (bought bool) {
	if s.amount < 0 {
		return s.cell(r, RoleOrder) != ""
	}
	read := func(cell string) rules.Amount {
		amount, ok := readMoney(cell)
		if !ok && !nothing.MatchString(cell) {
			p.doubt(quote(cell) + " is not an amount that can be read, so it counts as nothing.")
		}
		return amount
	}
	t.Amount, t.Refund = read(r.cell(s.amount)), read(strings.Trim(s.cell(r, RoleRefund), "-−()"))
	if t.OrderTotal = s.roles[s.amount] == RoleTotal; s.roles[s.amount] == RolePrice {
		t.Amount *= rules.Amount(max(t.Quantity, 1))
	}
	if t.Refund > t.Amount {
		t.Refund = t.Amount
		p.doubt("More was refunded than was paid, so it is read as refunded in full.")
	}
	// In a list that someone keeps by hand, an empty cell or a 0 means not yet.
	return t.Amount > 0 || t.Order != "" || t.Name != "" && isMoney(r.cell(s.amount)) || strings.EqualFold(r.cell(s.amount), "free")
}

var methodWords = []struct {
	method ledger.Method
	words  lazy.Regexp
}{
	{ledger.Online, lazy.Compile(`(?i)online|cash ?app|paypal|stripe|venmo|zelle|transfer|apple|google`)},
	{ledger.Cash, lazy.Compile(`(?i)\bcash\b`)},
	{ledger.Cheque, lazy.Compile(`(?i)\b(check|cheque)\b`)},
	{ledger.Card, lazy.Compile(`(?i)\b(card|visa|mastercard|amex|debit|credit)\b`)},
}

// method is online for a shop's export, unless it says cash or a cheque.
func (s sales) method(r row) ledger.Method {
	shop := s.has(RoleOrder) || s.has(RoleTicket)
	for _, m := range methodWords {
		if m.words.MatchString(s.cell(r, RoleMethod)+" "+s.cell(r, RolePaid)) && (!shop || m.method != ledger.Card) {
			return m.method
		}
	}
	if shop {
		return ledger.Online
	}
	return ledger.Other
}

// absorbPlaces takes a buyer's name on another row for another place. One that is cancelled does not mean that she is not coming.
func (p *Person) absorbPlaces(later *Person) {
	if len(p.Tickets) <= guests.MaxPlaces {
		p.Tickets = slices.Concat(p.Tickets, later.Tickets)
	}
	switch no, laterNo := p.Reply == guests.SaidNo, later.Reply == guests.SaidNo; {
	case no && !laterNo:
		p.Reply, p.Guests, p.Party = later.Reply, later.Guests, later.Party
	case laterNo:
		later.Reply, later.Guests = p.Reply, 0
	case len(later.Tickets) == 0 && p.Party != "" && p.Party == later.Party:
		p.Guests += 1 + later.Guests
	}
}

// notes say how the money was read.
func (s sales) notes(people []Person) (notes []string) {
	switch {
	case !s.any() || len(people) == 0:
		return nil
	case s.amount >= 0:
		notes = append(notes, quote(cmp.Or(s.headings.cell(s.amount), "That column"))+" is read as "+map[Role]string{
			RoleAmount: "what was paid for that row.", RolePrice: "the price of one ticket.", RoleTotal: "the whole order’s total, and counted once for each order.",
		}[s.roles[s.amount]])
	case s.paid():
		notes = append(notes, "The list has orders but no amounts, so each ticket counts as paid at the event’s own price.")
	default:
		notes = append(notes, "The list has no orders or amounts, so its tickets are not counted as paid.")
	}
	kept, blank := 0, 0
	for _, r := range s.body {
		if s.amount >= 0 && s.roles[s.amount] != RoleTotal && s.cell(r, RoleOrder) != "" && nothing.MatchString(r.cell(s.amount)) {
			blank++
		}
	}
	if blank > 0 {
		notes = append(notes, fmt.Sprintf("Rows with an order but no amount, which count as tickets that cost nothing: %d.", blank))
	}
	for _, p := range people {
		for _, t := range p.Tickets {
			if t.Cancelled && !t.Refunded && t.Refund == 0 && t.Amount > 0 {
				kept++
			}
		}
	}
	if kept > 0 {
		notes = append(notes, fmt.Sprintf("Rows that are not coming, but still count as paid since the list shows no refund: %d.", kept))
	}
	return notes
}
