package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
)

func init() {
	register(Spec{Who: host, Doc: "Records money that is not a ticket."}, RecordMoney.run)
	register(Spec{Who: host, Doc: "Records that ticket money was given back."}, Refund.run)
	register(Spec{Who: host, Doc: "Takes back a payment that was entered by mistake, or puts it back."}, TakeBack.run)
}

// RecordMoney adds a line to the books.
type RecordMoney struct {
	Kind   ledger.Kind   `json:"kind" enum:"raffle,gift,sponsor,cost,float"`
	Amount rules.Amount  `json:"amount,omitzero" doc:"A named giver or sponsor may have none, for a gift that is not money."`
	Method ledger.Method `json:"method" enum:"cash,cheque,card,online,other"`
	Who    string        `json:"who,omitzero" doc:"Whom it is from or for."`
	Note   string        `json:"note,omitzero"`
}

// Refund gives back some or all of what was paid for tickets.
type Refund struct {
	Player  record.ID     `json:"player,omitzero" doc:"Whose place. Give this, payment, or both."`
	Payment int           `json:"payment,omitzero"`
	Amount  rules.Amount  `json:"amount,omitzero" doc:"If left out, all that has not been refunded."`
	Method  ledger.Method `json:"method,omitzero" enum:"cash,cheque,card,online,other" doc:"If left out, the way that it was paid."`
}

// TakeBack makes a payment count for nothing. It stays in the ledger, so that it can be put back.
type TakeBack struct {
	Payment int  `json:"payment"`
	Undo    bool `json:"undo,omitzero"`
}

func (RecordMoney) Type() record.Type { return "record-money" }
func (Refund) Type() record.Type      { return "refund" }
func (TakeBack) Type() record.Type    { return "take-back" }

func (t *Tx) editBooks() *ledger.Books {
	t.change.GuestList = true // the pages about money follow it
	return &t.edit().Books
}

// A posting gathers changes to the ledger, so that all are checked before any is made.
type posting struct {
	t       *Tx
	last    int // the latest id given out
	payment int
	rows    []guests.Guest
	books   ledger.Lines // nil unless they change
}

func (t *Tx) newPosting() *posting { return &posting{t: t, last: t.Books.Last} }

// stamp makes a line part of the posting's payment.
func (p *posting) stamp(l ledger.Line) ledger.Line {
	p.last++
	p.payment = cmp.Or(p.payment, p.last)
	l.ID, l.Payment, l.At = p.last, p.payment, p.t.env.Now
	return l
}

// put replaces a guest's row or, for the zero Guest, the books' own lines.
func (p *posting) put(holder guests.Guest) error {
	if holder.ID == "" {
		p.books = append(ledger.Lines{}, holder.Payments.With(ledger.MaxLines)...)
		return p.books.CheckAsBooks()
	}
	holder.Payments = holder.Payments.With(ledger.MaxOwn)
	p.rows = append(p.rows, holder)
	return holder.Payments.CheckAsOwn()
}

func (p *posting) save() {
	t := p.t
	for _, g := range p.rows {
		t.putGuest(g)
	}
	if t.editBooks().Last = p.last; p.books != nil {
		t.Books.Lines = p.books
	}
	t.result.Payment = p.payment
	t.syncPrizes()
}

// withTicksAsLines fixes a guest's ticks at today's buy-in, each as a payment of its own.
func (p *posting) withTicksAsLines(g guests.Guest) guests.Guest {
	if p.t.Pot.BuyIn > 0 {
		for range g.Ticks() {
			g.Payments = append(slices.Clip(g.Payments), p.stamp(p.t.tick()))
			p.payment = 0
		}
	}
	return g.WithTicks(0)
}

// holders returns those who have a line of a payment. The books' own lines come as a Guest with no id.
func (s *State) holders(payment int) (all []guests.Guest) {
	for _, g := range append(slices.Clip(s.Guests.All), &guests.Guest{Payments: s.Books.Lines}) {
		if slices.ContainsFunc(g.Payments, func(l ledger.Line) bool { return l.Payment == payment }) {
			all = append(all, *g)
		}
	}
	return all
}

func (t *Tx) checkLine(l ledger.Line) (ledger.Line, error) {
	l, err := l.Tidy()
	return l, cmp.Or(err, ledger.CheckPayable(&t.Game.Rules, l.Amount))
}

func (c RecordMoney) run(t *Tx) error {
	line, err := t.checkLine(ledger.Line{Kind: c.Kind, Amount: c.Amount, Method: c.Method, Who: c.Who, Note: c.Note})
	switch inKind := line.Who != "" && (c.Kind == ledger.Gift || c.Kind == ledger.Sponsor); {
	case err != nil:
		return err
	case c.Kind.OfTickets():
		return refusal.Malformed.Say("A ticket or a refund belongs to a guest, so it is entered with their name.")
	case c.Kind == ledger.Sponsor && line.Who == "":
		return refusal.Malformed.Say("Please give the sponsor’s name.")
	case c.Amount == 0 && !inKind:
		return refusal.Malformed.Say("Please say how much.")
	}
	p := t.newPosting()
	if err := p.put(guests.Guest{Payments: append(slices.Clip(t.Books.Lines), p.stamp(line))}); err != nil {
		return err
	}
	p.save()
	return nil
}

func (c Refund) run(t *Tx) error {
	p, holders := t.newPosting(), t.holders(c.Payment)
	if c.Player != "" || c.Payment == 0 {
		g, err := t.guest(c.Player)
		if err != nil {
			return err
		}
		holders = []guests.Guest{p.withTicksAsLines(g)}
	}
	var refunded rules.Amount
	// The last places go first, so that a buyer keeps her own.
	for _, holder := range slices.Backward(holders) {
		for _, ticket := range slices.Backward(holder.Payments.Held()) {
			amount := holder.Payments.Left(ticket).Size()
			if c.Amount > 0 {
				amount = min(amount, c.Amount-refunded)
			}
			if amount == 0 || c.Payment != 0 && ticket.Payment != c.Payment {
				continue
			}
			line, err := t.checkLine(refundOf(ticket, amount, c.Method))
			if err != nil {
				return err
			}
			holder.Payments, refunded = append(slices.Clip(holder.Payments), p.stamp(line)), refunded+amount
		}
		if err := p.put(holder); err != nil {
			return err
		}
	}
	switch {
	case refunded == 0:
		return refusal.Stale.Say("There is nothing left to refund.")
	case refunded < c.Amount:
		return refusal.Stale.Say("Only %s is left to refund.", t.Game.Rules.Money(refunded))
	}
	p.save()
	return nil
}

func refundOf(ticket ledger.Line, amount rules.Amount, method ledger.Method) ledger.Line {
	return ledger.Line{Kind: ledger.Refund, Amount: amount, Method: cmp.Or(method, ticket.Method), Who: ticket.Who, Refunds: ticket.ID, Order: ticket.Order}
}

func (c TakeBack) run(t *Tx) error {
	p, holders := t.newPosting(), t.holders(c.Payment)
	if len(holders) == 0 {
		return refusal.NotFound.Say("There is no such payment.")
	}
	for _, holder := range holders {
		holder.Payments = withVoid(holder.Payments, !c.Undo, func(l ledger.Line) bool { return l.Payment == c.Payment })
		if err := p.put(holder); err != nil {
			return err
		}
	}
	p.save()
	return nil
}

func withVoid(lines ledger.Lines, void bool, chosen func(ledger.Line) bool) ledger.Lines {
	lines = slices.Clone(lines)
	for i, l := range lines {
		if chosen(l) {
			lines[i].Void = void
		}
	}
	return lines
}

// keepMoneyOf moves a guest's payments into the books' own lines, before the guest is removed.
func (t *Tx) keepMoneyOf(g guests.Guest) error {
	g.Paid, g.PaidAgain = false, 0 // a tick is no payment of its own, and goes with the guest
	lines := t.LedgerOf(&g).Where(func(l ledger.Line) bool { return l.Balance() != 0 })
	if len(lines) == 0 {
		return nil
	}
	all, err := t.Books.With(lines...)
	if err == nil {
		t.editBooks().Lines = all
	}
	return err
}
