package roster

import (
	"slices"
	"strings"

	"bunco/internal/event/guests"
)

// A Role is what a column holds.
type Role string

// The roles.
const (
	RoleNone   Role = ""
	RoleName   Role = "name"
	RoleFirst  Role = "first"
	RoleMiddle Role = "middle"
	RoleLast   Role = "last"
	RoleEmail  Role = "email"
	RolePhone  Role = "phone"
	RoleDish   Role = "dish"
	RoleReply  Role = "reply"
	RolePaid   Role = "paid"
	RoleNote   Role = "note"

	RoleOrder    Role = "order"
	RoleTicket   Role = "ticket"
	RoleQuantity Role = "quantity"
	RoleAmount   Role = "amount"
	RolePrice    Role = "price"
	RoleTotal    Role = "total"
	RoleRefund   Role = "refund"
	RoleMethod   Role = "method"
)

// Roles returns every role, in the order to offer them.
func Roles() []Role {
	return append([]Role{RoleNone, RoleName, RoleFirst, RoleMiddle, RoleLast, RoleEmail, RolePhone, RoleDish, RoleReply, RolePaid, RoleNote}, ticketRoles...)
}

var labels = map[Role]string{
	RoleNone: "Leave out", RoleName: "Name", RoleFirst: "First name", RoleMiddle: "Middle name", RoleLast: "Last name", RoleEmail: "E-mail",
	RolePhone: "Phone", RoleDish: "Dish", RoleReply: "Coming or not", RolePaid: "Paid", RoleNote: "Note",
	RoleOrder: "Order number", RoleTicket: "Kind of ticket", RoleQuantity: "How many tickets", RoleAmount: "Paid for this row",
	RolePrice: "Price of one ticket", RoleTotal: "Total of the whole order", RoleRefund: "Amount refunded", RoleMethod: "How it was paid",
}

// Label returns a host's words for the role.
func (r Role) Label() string { return labels[r] }

func (r Role) isName() bool { return r == RoleName || r == RoleFirst || r == RoleLast }

// A Column is one column of a table, as the host is shown it.
type Column struct {
	Heading, Sample string
	Role            Role
}

// roleOf returns what a heading alone says of its column.
func roleOf(heading string) Role {
	// "Name (Last)" is a heading as a whole; "Name (as on your badge)" only without its brackets.
	before, _, _ := strings.Cut(heading, "(")
	for _, text := range []string{heading, before} {
		all := slices.DeleteFunc(words(text), fillers.has)
		joined := strings.Join(slices.DeleteFunc(slices.Clone(all), persons.has), "")
		for role := range labels {
			if wordLists[string(role)][joined] {
				return role
			}
		}
		if joined == "" && len(all) > 0 && !slices.Contains([]string{"attending", "order", "billing"}, all[len(all)-1]) {
			return RoleName
		}
	}
	phrase := strings.Join(words(heading), " ")
	switch {
	case strings.Contains(heading, "@"), elsewhere.any(heading) && !strings.HasSuffix(heading, "?") && !noteWords.any(heading):
	case strings.Contains(phrase, "email"):
		return RoleEmail
	case wordLists["phoneWords"].any(heading):
		return RolePhone
	case wordLists["paidWords"].any(heading):
		return RolePaid
	case strings.Contains(phrase, "your name"), strings.Contains(phrase, "your full name"), strings.HasPrefix(phrase, "who is coming"), phrase == "whos coming":
		return RoleName
	case noteWords.any(heading), companions.any(heading) && !strings.Contains(phrase, "status"):
		return RoleNote
	case dishWords.any(heading):
		return RoleDish
	case wordLists["replyWords"].any(heading), strings.Contains(phrase, "see you"), readReply(heading).said == guests.SaidNo, phrase == "maybe":
		return RoleReply
	}
	return RoleNone
}

// countHeadings is zero for a row that holds somebody, or has only a stray word such as "Paid".
func countHeadings(r row) (count int) {
	named, somebody := false, false
	for _, cell := range r.filled() {
		role, saysName := roleOf(cell), wordLists["name"].any(cell) && !strings.Contains(cell, ": ")
		if role != RoleNone || wordLists["otherHeadings"].all(cell) || saysName {
			count++
		}
		named = named || role.isName() || role == RoleEmail || saysName || strings.EqualFold(cell, "timestamp")
		somebody = somebody || givenNames.leads(cell) && !labelWords.all(cell)
	}
	if slices.ContainsFunc(r.cells, isAddress) || somebody && count < 3 || !named && (count < 2 || count < len(r.filled())) {
		return 0
	}
	return count
}

// findHeadings returns the row near the top that has the most known headings, and how many it has.
func findHeadings(rows []row) (at, known int) {
	const depth = 30
	first := true
	for i, r := range rows[:min(len(rows), depth)] {
		// A lone heading lower down is more likely an answer, as in "Ng, Member".
		if count := countHeadings(r); count > known && len(r.filled()) > 1 && (count > 1 || first || nameWords.any(r.text())) {
			at, known = i, count
		}
		first = first && len(r.filled()) < 2
	}
	return at, known
}
