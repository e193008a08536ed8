package event

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

// Bought is what an import would do about one row's tickets and party.
type Bought struct {
	Places  int          // unnamed ones that it adds
	Lines   ledger.Lines // that it enters, still without their ids
	Refund  rules.Amount // that it enters
	Warning string       // how the list differs from the books, which stay as they are
	Joins   int          // the row, from 1, whose party they join

	items   []item
	unpaid  int         // of the places, those with no ticket
	ticked  bool        // those are ticked as paid
	reclaim ledger.Line // theirs from before they were removed
}

func (b Bought) addsAnything() bool {
	return b.Places > 0 || len(b.Lines) > 0 || b.Refund > 0 || b.Joins > 0 || b.reclaim.ID != 0
}

// An item is one place on a list's ticket, or one thing that is not a place.
type item struct {
	line       ledger.Line
	refund     rules.Amount
	orderTotal *guests.Ticket // that its amount is still to be taken from
	refunded   bool
	unused     bool
	own        bool      // it is the place of the row's own person
	entered    *heldLine // the line that an earlier import made of it
	newPlace   bool      // it needs an unnamed guest to hold it
}

// These keep the comparing of a list with the books quick.
const (
	maxItems = 2 * guests.Max
	maxOrder = 500
)

func orderOf(l ledger.Line) string { return cmp.Or(l.Order, l.Source) }

// planTickets compares each order on a list with what the books have of it, so that only what is new is entered.
func (s *State) planTickets(rows []ImportRow, listed []guests.Listed) error {
	gatherRepeats(rows, listed)
	orders, sizes, items := map[string]*order{}, ticketsByOrder(listed), 0
	for i := range rows {
		row := &rows[i]
		if row.Problem == nil && !row.Repeat {
			row.items, row.Problem = s.itemsOf(listed[i], row.Guest, sizes)
		}
		for j := range row.items {
			key := orderOf(row.items[j].line)
			o := cmp.Or(orders[key], &order{})
			o.items, o.rows, orders[key] = append(o.items, &row.items[j]), append(o.rows, row), o
			if items++; items > maxItems || len(o.items) > maxOrder {
				return refusal.TooLarge.Say("A list can have at most %d tickets, and %d in one order.", maxItems, maxOrder)
			}
		}
	}
	s.findEntered(orders)
	taken := map[*guests.Guest]bool{}
	for _, row := range rows {
		taken[row.Guest] = true
	}
	for _, key := range slices.Sorted(maps.Keys(orders)) {
		orders[key].spread(&s.Game.Rules)
		orders[key].pair(taken)
		orders[key].compare(&s.Game.Rules)
	}
	reclaimed := map[int]bool{}
	for i := range rows {
		if rows[i].Problem == nil && !rows[i].Repeat {
			s.planRow(&rows[i], &listed[i], reclaimed)
		}
	}
	return nil
}

// gatherRepeats gives a repeated row's tickets to the row that counts.
func gatherRepeats(rows []ImportRow, listed []guests.Listed) {
	byGuest, byName := map[*guests.Guest]int{}, map[string]int{}
	for i, row := range slices.Backward(rows) {
		if !row.Repeat {
			byGuest[row.Guest], byName[people.Parse(listed[i].Name).Key()] = i, i
		}
	}
	for i, row := range rows {
		first, found := byGuest[row.Guest]
		if row.Guest == nil {
			first, found = byName[people.Parse(listed[i].Name).Key()]
		}
		if row.Repeat && found {
			listed[first].Tickets, listed[i].Tickets = slices.Concat(listed[first].Tickets, listed[i].Tickets), nil
		}
	}
}

type ticketInOrder struct{ order, name string }

func ticketsByOrder(listed []guests.Listed) map[ticketInOrder]int {
	sizes := map[ticketInOrder]int{}
	for _, row := range listed {
		for _, ticket := range row.Tickets {
			if ticket.Order != "" {
				sizes[ticketInOrder{ticket.Order, ticket.Name}]++
			}
		}
	}
	return sizes
}

var tableOf = regexp.MustCompile(`(?i)\b(?:table|group|party) (?:of|for) (\w+)`)

// admits is how many people a list's ticket is for, by the event's price of that name, or by the name itself.
func (s *State) admits(name string) int {
	if price, found := s.Books.Prices.Find(name); found {
		return price.Admits()
	}
	found := tableOf.FindStringSubmatch(name)
	for i, word := range strings.Fields("two three four five six seven eight nine ten eleven twelve") {
		if found != nil && (strings.EqualFold(found[1], word) || found[1] == strconv.Itoa(i+2)) {
			return i + 2
		}
	}
	return 1
}

func (s *State) itemsOf(row guests.Listed, g *guests.Guest, sizes map[ticketInOrder]int) (items []item, _ error) {
	r := &s.Game.Rules
	for _, ticket := range row.Tickets {
		line, err := ticket.Line()
		if err = cmp.Or(err, ledger.CheckPayable(r, ticket.Amount), ledger.CheckPayable(r, ticket.Refund)); err != nil {
			return nil, err
		}
		if line.Order == "" {
			line.Source = sourceOf(row, g)
		}
		places, admits := max(ticket.Quantity, 1), s.admits(line.Ticket)
		switch {
		case line.Kind != ledger.Ticket:
			places = 1
		case sizes[ticketInOrder{ticket.Order, ticket.Name}] < admits: // else the list has a row for each seat at the table
			places *= admits
		}
		if ticket.Unpriced && line.Kind == ledger.Ticket {
			ticket.Amount = s.priceOf(line.Ticket, places)
		}
		if len(items)+places > guests.MaxPlaces {
			return nil, refusal.Malformed.Say("One row can have at most %d places.", guests.MaxPlaces)
		}
		first := len(items)
		for _, line.Amount = range ledger.Split(r, ticket.Amount, places) {
			items = append(items, item{line: line, refunded: ticket.Refunded, unused: ticket.Cancelled || ticket.Refunded || row.Reply == guests.SaidNo})
			if ticket.OrderTotal {
				items[len(items)-1].orderTotal = &ticket
			}
		}
		for i, left := len(items)-1, ticket.Refund; i >= first && items[i].orderTotal == nil; i-- {
			left = items[i].takeRefund(left)
		}
	}
	isPlace := func(it item) bool { return it.line.Kind == ledger.Ticket }
	own := slices.IndexFunc(items, func(it item) bool { return isPlace(it) && !it.unused })
	if own < 0 {
		own = slices.IndexFunc(items, isPlace)
	}
	if own >= 0 {
		items[own].own = true
	}
	return items, nil
}

// takeRefund gives an item as much of a refund as it can take, and returns the rest.
func (it *item) takeRefund(refund rules.Amount) rules.Amount {
	it.refund = min(refund, it.line.Amount)
	it.unused = it.unused || it.refund > 0 && it.refund == it.line.Amount
	return refund - it.refund
}

// priceOf is what the event asks for some places on a ticket, or on its usual one.
func (s *State) priceOf(name string, places int) rules.Amount {
	price, found := s.Books.Prices.Find(name)
	if !found {
		price = cmp.Or(s.Prices()...)
	}
	return s.Game.Rules.Share([]rules.Amount{price.Amount * rules.Amount(places)}, price.Admits())
}

// sourceOf stands in for an order's number. It is a digest, so that it keeps no address.
func sourceOf(row guests.Listed, g *guests.Guest) string {
	if g != nil {
		if i := slices.IndexFunc(g.Payments, func(l ledger.Line) bool { return l.Source != "" && l.Who == "" }); i >= 0 {
			return g.Payments[i].Source
		}
	}
	return string(access.Token(people.Parse(row.Name).Key()).Derive(strings.ToLower(row.Email)))
}

func (s *State) findEntered(orders map[string]*order) {
	find := func(by *guests.Guest, lines ledger.Lines) {
		for _, l := range lines {
			if o := orders[orderOf(l)]; o != nil && l.Kind != ledger.Refund {
				o.entered = append(o.entered, &heldLine{Line: l, by: by, among: lines})
			}
		}
	}
	for _, g := range s.Guests.All {
		find(g, g.Payments)
	}
	find(nil, s.Books.Lines)
}

// planRow says where each of a row's new items goes, and how many places that takes.
func (s *State) planRow(row *ImportRow, listed *guests.Listed, reclaimed map[int]bool) {
	g := cmp.Or(row.Guest, &guests.Guest{})
	hasOwn := len(g.Payments.Held().Where(func(l ledger.Line) bool { return orderOf(l) != "" })) > 0
	places, onRow := 0, slices.Clone(g.Payments)
	for i := range row.items {
		it := &row.items[i]
		row.Refund += it.refund
		if it.own && !it.unused {
			listed.Reply = cmp.Or(listed.Reply, guests.SaidYes) // buying a ticket is an answer
		}
		if it.entered != nil {
			if it.own && it.entered.by == nil {
				row.reclaim = it.entered.Line
			}
			continue
		}
		row.Lines = append(row.Lines, it.line)
		if it.newPlace = it.line.Kind == ledger.Ticket && !it.unused && (!it.own || hasOwn); it.newPlace {
			places++
			continue
		}
		if it.own && !it.unused && len(g.Payments.Held()) > 0 {
			row.Warning = "They have paid here too, so this is a second payment."
		}
		onRow = append(onRow, it.line)
		if it.refund > 0 {
			onRow = append(onRow, ledger.Line{})
		}
	}
	if row.Problem = onRow.CheckAsOwn(); len(row.items) > 0 {
		listed.Paid = false // the ticket says it
	}
	if listed.Reply != guests.SaidNo && (g.Reply != guests.No || listed.Reply != g.Listing.Reply) {
		row.unpaid = max(listed.Guests-max(g.Listing.Guests, s.brings(g)), 0)
	}
	row.Places, row.ticked = max(places-len(s.unpaidPlaces(g.ID)), 0)+row.unpaid, listed.Paid && listed.Party != ""
	if row.Guest == nil && listed.Paid {
		s.reclaimTick(row, listed, reclaimed)
	}
}

// brings is how many others a guest has in a party that she leads.
func (s *State) brings(g *guests.Guest) int {
	if g.ID == "" {
		return 0
	}
	return len(s.Guests.Party(g.ID)) - 1
}

// unpaidPlaces returns a guest's unnamed places that have never had a ticket.
func (s *State) unpaidPlaces(id record.ID) []*guests.Guest {
	if id == "" {
		return nil
	}
	return slices.DeleteFunc(s.Guests.Party(id)[1:], func(g *guests.Guest) bool { return !g.Unnamed() || g.Paid || len(g.Payments) > 0 })
}

// reclaimTick keeps someone who was removed, and is listed as paid again, from counting twice.
func (s *State) reclaimTick(row *ImportRow, listed *guests.Listed, reclaimed map[int]bool) {
	for _, l := range s.Books.Lines {
		if l.Kind == ledger.Ticket && !l.Void && !reclaimed[l.ID] && names.Key(l.Who) == names.Key(listed.Name) {
			row.reclaim, reclaimed[l.ID] = l, true
			return
		}
	}
}
