package event_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

func TestUntickingLeavesWhatATickCouldNotPutBack(t *testing.T) {
	p := newFundraiser(t)
	table := p.do(p.host, event.Sell{Name: "Nora", Tender: event.Tender{Method: ledger.Cheque, Ticket: "Table"}})
	short := p.do(p.host, event.Sell{Name: "Ann", Tender: event.Tender{Method: ledger.Cash, Amount: 10 * dollar}})
	plain := p.do(p.host, event.Sell{Name: "Bea", Tender: by(ledger.Cash)})
	p.refused(p.host, event.MarkPaid{Player: table.Added[1]}, refusal.Stale)
	p.refused(p.host, event.MarkPaid{Player: short.Added[0]}, refusal.Stale)
	p.do(p.host, event.MarkPaid{Player: plain.Added[0]})
	p.wantBooks(100*dollar, "Nora*, +Nora’s guest 2*, +Nora’s guest 3*, +Nora’s guest 4*, Ann*, Bea")
}

func TestAPlaceIsNotPaidForTwiceUnasked(t *testing.T) {
	p := newFundraiser(t)
	sale := p.do(p.host, event.Sell{Name: "Nora", Tender: by(ledger.Cash)})
	p.do(p.host, event.TakeBack{Payment: sale.Payment})
	p.do(p.door(), event.Pay{Players: sale.Added, Tender: by(ledger.Card)})
	p.refused(p.host, event.TakeBack{Payment: sale.Payment, Undo: true}, refusal.Stale)
	refund := p.do(p.host, event.Refund{Player: sale.Added[0]})
	p.do(p.host, event.TakeBack{Payment: sale.Payment, Undo: true})
	p.refused(p.host, event.TakeBack{Payment: refund.Payment}, refusal.Stale)
	p.wantBooks(25*dollar, "Nora*")
	p.do(p.host, event.TakeBack{Payment: refund.Payment, Twice: true})
	p.wantBooks(50*dollar, "Nora*")
}

func TestClearingTheBuyInKeepsTicksMoneyUnlessTheEventIsFree(t *testing.T) {
	p := newFundraiser(t)
	p.do(p.host, event.MarkPaid{Player: p.join("Ann", "").ID, On: true})
	p.do(p.host, event.SetPot{})
	p.refused(p.host, event.MarkPaid{Player: p.join("Bea", "").ID, On: true}, refusal.Malformed)
	p.wantBooks(25*dollar, "Ann*, Bea")

	club := newInvitation(t, 0)
	club.do(club.host, event.MarkPaid{Player: club.join("Ann", "").ID, On: true})
	for _, buyIn := range []rules.Amount{5 * dollar, 0, 7 * dollar} {
		club.do(club.host, event.SetPot{Plan: pot.Plan{BuyIn: buyIn}})
		club.wantBooks(buyIn, "Ann*")
	}
}

func TestTheDoorCorrectsOnlyItsOwnNamesAndNotAfterTheFinish(t *testing.T) {
	p := newOneRound(t, "")
	places := p.do(p.host, event.Sell{Name: "Nora", Quantity: 4}).Added
	p.do(p.door(), event.NamePlace{Player: places[1], Name: "Tes"})
	p.do(p.door(), event.NamePlace{Player: places[1], Name: "Tess"})
	p.do(p.host, game.Rename{Player: places[1], Name: "Tessa"})
	p.refused(p.door(), event.NamePlace{Player: places[1], Name: "Other"}, refusal.NotYours)
	p.start()
	p.do(p.host, finalSheet(1, 21, 3))
	p.refused(p.door(), event.NamePlace{Player: places[2], Name: "Other"}, refusal.Finished)
	p.do(p.host, event.NamePlace{Player: places[2], Name: "Uma"})
}

func TestTheDoorCannotTurnOffTheHostsCheckIn(t *testing.T) {
	p := newOneRound(t, "A B C D E")
	p.do(p.host, event.UseCheckIn{On: true})
	p.do(p.door(), event.UndoAdmit{Player: "p1"})
	p.do(p.door(), event.Admit{Players: []record.ID{"p2"}})
	p.do(p.door(), event.UndoAdmit{Player: "p2"})
	if !p.CheckIn {
		t.Error("check-in is off")
	}
}

func TestTheRaffleGivesTheBigScreenBack(t *testing.T) {
	p := newOneRound(t, "A B C D")
	for what, next := range []func(){
		p.start, func() { p.do(p.host, finalSheet(1, 21, 3)) }, func() { p.do(p.host, event.Ceremony{Step: 1}) },
	} {
		p.do(p.host, event.ShowRaffle{On: true})
		next()
		if p.reload(); p.Books.Raffle.Showing {
			t.Errorf("the raffle is still up after step %d", what)
		}
	}
}

func TestTheFirstSponsorIsShownUntilTheHostSaysNo(t *testing.T) {
	p := newFundraiser(t)
	sponsor := event.RecordMoney{Kind: ledger.Sponsor, Who: "Acme", Method: ledger.Cash}
	if p.do(p.host, sponsor); !p.Books.Shown.Sponsors {
		t.Error("the first sponsor is not shown")
	}
	p.do(p.host, event.ShowFunds{})
	if p.do(p.host, sponsor); p.Books.Shown.Sponsors {
		t.Error("the second overruled the host")
	}
}
