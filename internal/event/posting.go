package event

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
)

// A stamper gives new lines their ids and their time.
type stamper struct {
	last     int // the latest id given out
	now      time.Time
	payments map[string]int
}

func (t *Tx) newStamper() *stamper {
	return &stamper{last: t.Books.Last, now: t.env.Now, payments: map[string]int{}}
}

// stampAs makes one payment of all the lines that are stamped with the same key.
func (s *stamper) stampAs(key string, l ledger.Line) ledger.Line {
	s.last++
	s.payments[key] = cmp.Or(s.payments[key], s.last)
	l.ID, l.Payment, l.At = s.last, s.payments[key], s.now
	return l
}

// A posting gathers changes to the ledger, so that all are checked before any is made.
type posting struct {
	*stamper
	t     *Tx
	rows  []guests.Guest
	books ledger.Lines
}

// ownPayment is the key of the payment that a posting is for.
const ownPayment = "own"

func (t *Tx) newPosting() *posting {
	return &posting{stamper: t.newStamper(), t: t, books: t.Books.Lines}
}

func (p *posting) stamp(l ledger.Line) ledger.Line { return p.stampAs(ownPayment, l) }

func (p *posting) put(g guests.Guest) error {
	g.Payments = g.Payments.With(ledger.MaxOwn)
	p.rows = append(p.rows, g)
	return g.Payments.CheckAsOwn()
}

// putBooks replaces the lines that belong to no guest.
func (p *posting) putBooks(lines ledger.Lines) error {
	p.books = lines.With(ledger.MaxLines)
	return p.books.CheckAsBooks()
}

// rewrite changes the lines of everyone who has part of a payment: the books first, then the guests from the last.
func (p *posting) rewrite(payment int, change func(ledger.Lines) ledger.Lines) (err error) {
	if p.books.HasPayment(payment) {
		err = p.putBooks(change(p.books))
	}
	for _, holder := range slices.Backward(p.t.Guests.All) {
		if g := *holder; g.Payments.HasPayment(payment) {
			g.Payments = change(g.Payments)
			err = cmp.Or(err, p.put(g))
		}
	}
	return err
}

func (p *posting) save() {
	t := p.t
	for _, g := range p.rows {
		t.putGuest(g)
	}
	books := t.editBooks()
	books.Last, books.Lines = p.last, p.books
	t.result.Payment = p.payments[ownPayment]
	t.syncPrizes()
}

// withTicksAsLines fixes a guest's ticks at today's buy-in, each as a payment of its own.
func (p *posting) withTicksAsLines(g guests.Guest) guests.Guest {
	if p.t.Pot.BuyIn > 0 {
		for range g.Ticks() {
			g.Payments = append(slices.Clip(g.Payments), p.stampAs(strconv.Itoa(p.last), p.t.tick()))
		}
	}
	return g.WithTicks(0)
}
