package event_test

import (
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
)

func bought(name, order string, tickets ...guests.Ticket) guests.Listed {
	for i := range tickets {
		tickets[i].Order = order
	}
	return guests.Listed{Name: name, Party: order, Tickets: tickets}
}

func of(quantity int, dollars rules.Amount) guests.Ticket {
	return guests.Ticket{Quantity: quantity, Amount: dollars * dollar}
}

// importTwice also checks that the second time changes nothing.
func (p *party) importTwice(rows ...guests.Listed) {
	p.t.Helper()
	p.do(p.host, event.Import{People: rows})
	p.do(p.host, event.Import{People: rows})
	if len(p.last.Guests) > 0 || p.last.Details != nil {
		p.t.Fatalf("the same list again changed %+v", p.last)
	}
}

func TestALaterExportBringsOnlyWhatIsNew(t *testing.T) {
	p := newFundraiser(t)
	p.importTwice(bought("Nora Quill", "1", of(4, 100)), bought("Ida", "2", of(1, 25)))
	p.wantBooks(125*dollar, "Nora Quill*, Ida*, +Nora’s guest 2*, +Nora’s guest 3*, +Nora’s guest 4*")

	// Nora has named one place, and had another refunded. Ida has bought again.
	refunded := guests.Ticket{Amount: 25 * dollar, Refunded: true}
	p.importTwice(bought("Nora Quill", "1", of(2, 50), refunded), bought("Tess", "1", of(1, 25)), bought("Ida", "3", of(1, 30)))
	p.wantBooks(130*dollar, "Nora Quill*, Ida*, +Tess*, +Nora’s guest 3*, Nora’s guest 4:no, +Ida’s guest 2*")

	p.do(p.host, event.UndoImport{})
	p.wantBooks(125*dollar, "Nora Quill*, Ida*, +Nora’s guest 2*, +Nora’s guest 3*, +Nora’s guest 4*")
}

func TestAnOrdersTotalCountsOnce(t *testing.T) {
	p := newFundraiser(t)
	total := guests.Ticket{Amount: 100 * dollar, OrderTotal: true}
	p.importTwice(bought("Nora", "1", total, total), bought("Tess", "1", total))
	p.wantBooks(100*dollar, "Nora*, +Tess*, +Nora’s guest 3*")
	if paid := p.Ledger().Payments(); len(paid) != 1 || paid[0].Method != ledger.Online {
		t.Errorf("the ledger has %+v", paid)
	}
}

func TestATicketIsPricedAndSizedByItsName(t *testing.T) {
	p := newFundraiser(t)
	p.importTwice(
		bought("Ann", "1", guests.Ticket{Name: "Table", Unpriced: true}), bought("Bea", "2", guests.Ticket{Unpriced: true}, guests.Ticket{Kind: ledger.Raffle, Quantity: 5, Amount: 10 * dollar}),
		bought("Cy", "3", guests.Ticket{Name: "Table for two", Amount: 45 * dollar}),
	)
	p.wantBooks(160*dollar, "Ann*, Bea*, Cy*, +Ann’s guest 2*, +Ann’s guest 3*, +Ann’s guest 4*, +Cy’s guest 2*")
	if raffled := p.Accounts().ByKind[ledger.Raffle]; raffled.Size() != 10*dollar {
		t.Errorf("the raffle has %d", raffled)
	}
}

func TestAnImportNeverCountsMoneyTwiceNorLosesAny(t *testing.T) {
	for name, order := range map[string]string{"with orders": "1", "with none": ""} {
		t.Run(name, func(t *testing.T) {
			p := newFundraiser(t)
			ann := p.join("Ann", "")
			p.do(p.host, event.MarkPaid{Player: ann.ID, On: true})
			rows := []guests.Listed{bought("Ann", order, of(1, 20)), bought("Bea", order+order, of(2, 40)), {Name: "Cy", Guests: 1}}
			p.importTwice(rows...)
			p.wantBooks(60*dollar, "Ann*, Bea*, Cy, +Bea’s guest 2*, +Cy’s guest 2")

			p.do(p.host, event.Pay{Players: []record.ID{"p3"}, Tender: by(ledger.Cash)})
			p.do(p.host, event.UndoImport{})
			p.wantBooks(50*dollar, "Ann*, Cy*, +Cy’s guest 2")

			p.importTwice(rows...)
			p.do(p.host, event.RemovePlayer{Player: ann.ID})
			p.wantBooks(85*dollar, "Cy*, +Cy’s guest 2, Bea*, +Bea’s guest 2*")
			p.importTwice(rows...)
			p.wantBooks(85*dollar, "Cy*, +Cy’s guest 2, Bea*, +Bea’s guest 2*, Ann*")
		})
	}
}

func TestALargeOrderMakesSeveralParties(t *testing.T) {
	p := newFundraiser(t)
	p.do(p.host, event.Import{People: []guests.Listed{bought("Acme", "1", of(30, 700))}, Reply: guests.Invited})
	if line := p.Guests.Line(); len(line) != 3 || len(line[0]) != guests.MaxParty || p.Guests.Count().Paid != 30 || p.Takings() != 700*dollar {
		t.Errorf("%d parties have paid %s", len(line), p.Takings())
	}
}
