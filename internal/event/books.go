package event

import (
	"cmp"
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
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
	Twice   bool `json:"twice,omitzero" doc:"Go ahead even if a place is then paid for twice."`
}

func (RecordMoney) Type() record.Type { return "record-money" }
func (Refund) Type() record.Type      { return "refund" }
func (TakeBack) Type() record.Type    { return "take-back" }

func (t *Tx) editBooks() *ledger.Books {
	t.change.GuestList = true // the pages about money follow it
	return &t.edit().Books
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
	if err := p.putBooks(append(slices.Clip(t.Books.Lines), p.stamp(line))); err != nil {
		return err
	}
	// The first sponsor puts the names on the big screen. After that it is the host's choice.
	if c.Kind == ledger.Sponsor && !t.Books.Lines.HasSponsor() {
		t.editBooks().Shown.Sponsors = true
	}
	p.save()
	return nil
}

func (c Refund) run(t *Tx) error {
	p := t.newPosting()
	var refunded rules.Amount
	var errLine, err error
	// The last places go first, so that a buyer keeps her own.
	refund := func(lines ledger.Lines) ledger.Lines {
		for _, ticket := range slices.Backward(lines.Held()) {
			amount := lines.Left(ticket).Size()
			if c.Amount > 0 {
				amount = min(amount, c.Amount-refunded)
			}
			if amount > 0 && (c.Payment == 0 || ticket.Payment == c.Payment) {
				line, err := t.checkLine(refundOf(ticket, amount, c.Method))
				lines, refunded, errLine = append(slices.Clip(lines), p.stamp(line)), refunded+amount, cmp.Or(errLine, err)
			}
		}
		return lines
	}
	switch listed := t.Guests.Get(c.Player); {
	case listed != nil:
		g := p.withTicksAsLines(*listed)
		g.Payments = refund(g.Payments)
		err = p.put(g)
	case c.Player == "" && c.Payment != 0:
		err = p.rewrite(c.Payment, refund)
	default:
		err = errNotListed()
	}
	switch err = cmp.Or(errLine, err); {
	case err != nil:
		return err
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
	if c.Payment == 0 || !t.Ledger().HasPayment(c.Payment) {
		return refusal.NotFound.Say("There is no such payment.")
	}
	if twice := t.WouldPayTwice(c); len(twice) > 0 && !c.Twice {
		return refusal.Stale.Say("%s has paid another way, so that would count one place twice. Please take the other payment back first.", names.InSentence(t.Label(twice[0])))
	}
	p := t.newPosting()
	if err := p.rewrite(c.Payment, c.applied); err != nil {
		return err
	}
	p.save()
	return nil
}

func (c TakeBack) applied(lines ledger.Lines) ledger.Lines {
	return withVoid(lines, !c.Undo, func(l ledger.Line) bool { return l.Payment == c.Payment })
}

// WouldPayTwice lists those who have paid, and would have another ticket too: one that is put back, or whose refund is taken back.
func (s *State) WouldPayTwice(c TakeBack) (ids []record.ID) {
	for _, g := range s.Guests.All {
		if g.Payments.HasPayment(c.Payment) && g.HasPaid() && len(c.applied(g.Payments).Held()) > len(g.Payments.Held()) {
			ids = append(ids, g.ID)
		}
	}
	return ids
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
