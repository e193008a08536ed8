package roster

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/text/lazy"
)

var ticketRoles = []Role{RoleOrder, RoleTicket, RoleQuantity, RoleAmount, RolePrice, RoleTotal, RoleRefund, RoleMethod}

// These match a heading's words, which have no digits or marks.
var (
	orderHeading  = lazy.Compile(`^(order|booking|purchase|transaction|confirmation)( (id|no|number|num|ref|reference|code))?$`)
	ticketHeading = lazy.Compile(`^(ticket|admission)( (type|name|class|tier|title|category|description))?$|^(product name|rate title|type of ticket)$`)
	placesHeading = lazy.Compile(`^((number|no|num) of |of |how many |total )?(tickets|seats|places)( (purchased|bought|sold))?$|^ticket (quantity|qty|count)$`)
	methodHeading = lazy.Compile(`^(payment (method|type)|method|paid (by|with|via)|how paid)$`)
	// amountHeadings go from the best to the worst, since an export may have them all.
	amountHeadings = []lazy.Regexp{lazy.Compile(`\bpaid\b`), lazy.Compile(`\b(total|amount|gross)\b`), lazy.Compile(`\b(price|cost|value)\b`)}
	plainlyPaid    = lazy.Compile(`^((amount|total|price) paid|paid amount)\b`)
	otherMoney     = lazy.Compile(`\b(fees?|tax(es)?|vat|due|owe[ds]|owing|discounts?|refund\w*|balance|donations?|net|status|date|outstanding|quantity|raffle|tickets)\b`)
)

// guessTicketRoles finds a ticket export's columns. Many lists have a "Quantity" or an "Amount" that
// is about food, so those count only beside a column that is plainly about tickets.
// It returns the column, from 1, whose amounts could be read in two ways.
func (t table) guessTicketRoles(roles []Role) (unsure int) {
	find := func(heading func(phrase, written string) bool, cell func(string) bool) int {
		for i, role := range roles {
			free := role == RoleNone || role == RolePaid || role == RoleNote || role == RoleReply && isRefundHeading(t.headings.cell(i))
			if written := t.headings.cell(i); free && heading(strings.Join(words(written), " "), written) && most(sample(t.body, i), cell) {
				return i
			}
		}
		return -1
	}
	assign := func(role Role, column int) bool {
		if column >= 0 && !slices.Contains(roles, role) {
			roles[column] = role
		}
		return column >= 0
	}
	like := func(pattern lazy.Regexp) func(_, _ string) bool {
		return func(phrase, _ string) bool { return pattern.MatchString(phrase) }
	}
	anything := func(string) bool { return true }
	sold := assign(RoleTicket, find(like(ticketHeading), func(cell string) bool {
		return hasLetter(cell) && !isMoney(cell) && !readReply(cell).known || cell == "Free"
	}))
	sold = assign(RoleQuantity, find(like(placesHeading), isCount)) || sold
	sold = assign(RoleOrder, find(func(phrase, written string) bool {
		return orderHeading.MatchString(phrase) && (sold || strings.ContainsAny(written, " _#"))
	}, anything)) || sold
	if sold {
		assign(RoleQuantity, find(func(phrase, _ string) bool { return phrase == "quantity" || phrase == "qty" }, isCount))
	}
	for _, pattern := range amountHeadings {
		column := find(func(phrase, _ string) bool {
			return pattern.MatchString(phrase) && !otherMoney.MatchString(phrase) && (sold || plainlyPaid.MatchString(phrase))
		}, func(cell string) bool { return isMoney(cell) || hasDigit(cell) && !strings.ContainsAny(cell, "/:-") }) // so that one that cannot be read is doubted
		if column < 0 {
			continue
		}
		assign(RoleRefund, find(func(_, written string) bool { return isRefundHeading(written) }, isMoney))
		assign(RoleMethod, find(like(methodHeading), anything))
		var sure bool
		if roles[column], sure = t.amountRole(column, roles); !sure {
			return column + 1
		}
		break
	}
	return 0
}

func isRefundHeading(heading string) bool {
	return strings.Contains(strings.ToLower(heading), "refund")
}

func isCount(cell string) bool {
	_, ok := readCount(cell)
	return ok
}

func isMoney(cell string) bool {
	_, ok := readMoney(cell)
	return ok
}

// A purchase is one row's quantity and amount.
type purchase struct {
	quantity int
	amount   rules.Amount
}

// amountRole says whether a column has each row's own amount, or repeats its order's total. What
// single tickets cost elsewhere in the table is better evidence of that than the heading is.
func (t table) amountRole(column int, roles []Role) (_ Role, sure bool) {
	s, orders := t.sales(roles), map[string][]purchase{}
	for _, r := range t.body {
		if amount, _ := readMoney(r.cell(column)); amount > 0 {
			quantity, _ := readCount(s.cell(r, RoleQuantity))
			key := cmp.Or(s.order(r), s.cell(r, RoleName)+s.cell(r, RoleFirst)+s.cell(r, RoleLast)+s.cell(r, RoleEmail))
			orders[key] = append(orders[key], purchase{max(quantity, 1), amount})
		}
	}
	e, heading := weigh(orders), words(t.headings.cell(column))
	own := RoleAmount
	if slices.Contains(heading, "price") && !slices.Contains(heading, "total") && !slices.Contains(heading, "paid") && !e.multiplied {
		own = RolePrice
	}
	// Eventbrite's report of attendees has each one's own "Total Paid".
	ofAttendees := slices.ContainsFunc(t.headings.cells, func(h string) bool { return strings.EqualFold(h, "Attendee Status") })
	switch {
	case e.differs || !e.repeats || e.asOwn && !e.asTotal:
		return own, true
	case e.asTotal && !e.asOwn, slices.Contains(heading, "order"):
		return RoleTotal, true
	case own == RolePrice, ofAttendees, slices.Contains(heading, "ticket"):
		return own, true
	}
	return RoleTotal, false
}

// evidence is what a table's own amounts say of how to read them.
type evidence struct {
	repeats, differs bool // within an order of several rows
	asOwn, asTotal   bool // read that way, some such order comes to a price that was paid elsewhere
	multiplied       bool // a row of several tickets has that many times the price of one
}

func weigh(orders map[string][]purchase) (e evidence) {
	ofOne, each := map[rules.Amount]bool{}, map[rules.Amount]bool{}
	for _, rows := range orders {
		if p := rows[0]; len(rows) == 1 {
			each[p.amount/rules.Amount(p.quantity)] = true
			ofOne[p.amount] = ofOne[p.amount] || p.quantity == 1
		}
	}
	for _, rows := range orders {
		first, quantity := rows[0], 0
		for _, p := range rows {
			quantity += p.quantity
			e.differs = e.differs || p.amount != first.amount
		}
		own := first.amount / rules.Amount(first.quantity)
		e.multiplied = e.multiplied || first.quantity > 1 && ofOne[own] && !ofOne[first.amount]
		if len(rows) > 1 {
			e.repeats, e.asOwn, e.asTotal = true, e.asOwn || each[own], e.asTotal || each[first.amount/rules.Amount(quantity)]
		}
	}
	return e
}
