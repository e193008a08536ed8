package event_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
	"bunco/internal/event/raffle"
	"bunco/internal/refusal"
)

const dollar = rules.One

// newFundraiser has nobody on its list. A ticket is $25, and a table of four $90.
func newFundraiser(t tester) *party {
	p := newInvitation(t, 0)
	p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: 25 * dollar}, Prices: ledger.Prices{{Name: "Table", Amount: 90 * dollar, Places: 4}, {Name: "Helper"}}})
	return p
}

func (p *party) door() event.Caller { return p.shared(access.Identity{Role: access.Door}) }

func by(method ledger.Method) event.Tender { return event.Tender{Method: method} }

// wantBooks checks the pot, and the list with a * on each who has paid, and a + on each who is in another's party.
func (p *party) wantBooks(want rules.Amount, list string) {
	p.t.Helper()
	p.reload()
	var got []string
	for _, g := range p.Guests.All {
		got = append(got, map[bool]string{true: "+"}[g.BroughtBy != ""]+g.Label+map[bool]string{true: "*"}[g.HasPaid()]+map[bool]string{true: ":no"}[g.Reply == guests.No])
	}
	if all := strings.Join(got, ", "); p.Takings() != want || all != list {
		p.t.Fatalf("the pot is %s, want %s\n got %s\nwant %s", p.Takings(), want, all, list)
	}
}

func TestOneBuyerTakesATableAndNamesItLater(t *testing.T) {
	p := newFundraiser(t)
	sale := p.do(p.host, event.Sell{Name: "Nora Quill", Tender: event.Tender{Method: ledger.Cheque, Ticket: "table"}})
	p.wantBooks(90*dollar, "Nora Quill*, +Nora’s guest 2*, +Nora’s guest 3*, +Nora’s guest 4*")
	if paid := p.Ledger().Payments(); len(paid) != 1 || paid[0].Who != "Nora Quill" || paid[0].Places != 4 || paid[0].Amount != 90*dollar {
		t.Errorf("the ledger has %+v", paid)
	}
	p.refused(p.host, event.Sell{Name: "nora quill"}, refusal.Namesake)
	p.refused(p.host, event.Sell{Player: sale.Added[0], Quantity: 9}, refusal.Full)

	nora, stranger := p.join("Nora Quill", event.ThatsMe), p.join("Flo", "")
	p.do(caller(nora), event.NamePlace{Player: sale.Added[1], Name: "Tess"})
	p.do(p.door(), event.NamePlace{Player: sale.Added[2], Name: "Uma"})
	p.refused(caller(stranger), event.NamePlace{Player: sale.Added[3], Name: "Me"}, refusal.NotYours)
	p.refused(p.door(), event.NamePlace{Player: nora.ID, Name: "Nobody"}, refusal.NotYours)

	p.do(p.host, event.Refund{Payment: sale.Payment, Amount: 25 * dollar})
	p.wantBooks(65*dollar, "Nora Quill*, +Tess*, +Uma*, +Nora’s guest 4, Flo")
	p.refused(p.host, event.Refund{Payment: sale.Payment, Amount: 66 * dollar}, refusal.Stale)
	p.refused(p.host, event.TakeBack{Payment: sale.Payment}, refusal.Stale)
}

func TestAPaymentKeepsItsAmountAndATickFollowsTheBuyIn(t *testing.T) {
	p := newFundraiser(t)
	ann, bea := p.join("Ann", ""), p.join("Bea", "")
	p.do(p.host, event.Pay{Players: []record.ID{ann.ID}, Tender: by(ledger.Card)})
	p.do(p.host, event.MarkPaid{Player: ann.ID, On: true})
	p.do(p.host, event.MarkPaid{Player: bea.ID, On: true})
	p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: 30 * dollar}})
	p.wantBooks(55*dollar, "Ann*, Bea*")
	p.refused(p.host, event.MarkPaid{Player: ann.ID}, refusal.Stale)
	p.do(p.host, event.TakeBack{Payment: 1})
	p.do(p.host, event.RemovePlayer{Player: bea.ID})
	p.wantBooks(0, "Ann")
	p.do(p.host, event.Import{People: []guests.Listed{{Name: "Bea", Paid: true}}})
	p.wantBooks(30*dollar, "Ann, Bea*")
}

func TestTwoHelpersTakeOnePayment(t *testing.T) {
	p := newFundraiser(t)
	p.do(p.host, event.SetPot{Plan: pot.Plan{BuyIn: 25 * dollar, Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Percent: 50 * rules.One}}}}}})
	ann, bea := []record.ID{p.join("Ann", "").ID}, []record.ID{p.join("Bea", "").ID}
	p.do(p.door(), event.Sell{Name: "Cy", Tender: by(ledger.Free)})
	if p.CheckIn {
		t.Error("a walk-in took everyone else's seat away")
	}
	p.do(p.door(), event.Admit{Players: ann, Tender: by(ledger.Cash)})
	p.refused(p.door(), event.Admit{Players: ann, Tender: by(ledger.Card)}, refusal.Stale)
	p.refused(p.door(), event.Admit{Players: ann}, refusal.Stale)
	p.wantBooks(25*dollar, "Ann*, Bea, Cy*")
	if len(p.Starters()) != 2 {
		t.Errorf("%v would be seated", p.Starters())
	}
	p.do(p.door(), event.UndoAdmit{Player: ann[0]})
	p.do(p.door(), event.UndoAdmit{Player: "p3"})
	if len(p.Starters()) != 3 {
		t.Errorf("with nobody checked in, %v would be seated", p.Starters())
	}
	p.start()
	if late := p.do(p.door(), event.Admit{Players: bea, Tender: by(ledger.Cash)}); len(late.Entries) > 0 || p.Game.Rules.Prizes[0].Amounts[0] != 25*dollar {
		t.Errorf("the door was told %v, and the prizes are %v", late.Entries, p.Game.Rules.Prizes)
	}
}

func TestBadMoneyIsRefused(t *testing.T) {
	p := newFundraiser(t)
	ann := []record.ID{p.join("Ann", "").ID}
	for _, c := range []event.Command{
		event.Pay{Players: ann}, event.Pay{Tender: by(ledger.Cash)}, event.Pay{Players: ann, Tender: by("beans")},
		event.Pay{Players: ann, Tender: event.Tender{Method: ledger.Cash, Ticket: "Table"}},
		event.Pay{Players: ann, Tender: event.Tender{Method: ledger.Cash, Amount: cent / 2}},
		event.Pay{Players: ann, Tender: event.Tender{Method: ledger.Free, Amount: dollar}},
		event.Admit{Players: ann, Tender: event.Tender{Amount: dollar}}, event.Sell{Name: "Bea", Tender: event.Tender{Amount: dollar}},
		event.RecordMoney{Kind: ledger.Ticket, Amount: dollar, Method: ledger.Cash}, event.RecordMoney{Kind: ledger.Cost, Method: ledger.Cash},
		event.RecordMoney{Kind: ledger.Sponsor, Amount: dollar, Method: ledger.Cash}, event.RecordMoney{Kind: ledger.Gift, Amount: ledger.MaxAmount + dollar, Method: ledger.Cash},
		event.SetPot{Prices: ledger.Prices{{Name: "A"}, {Name: "a"}}}, event.SetPot{Prices: ledger.Prices{{Amount: dollar}}},
	} {
		p.refused(p.host, c, refusal.Malformed)
	}
	p.do(p.host, event.Pay{Players: ann, Tender: event.Tender{Method: ledger.Cash, Amount: 250 * cent}})
	whole := p.Game.Rules
	if whole.Decimals = 0; !refusal.BadRules.Is(p.CheckMoneyFits(&whole)) {
		t.Error("the rules could drop a payment's cents")
	}
}

func TestFullBooksRefuseMoreAndLoseNothing(t *testing.T) {
	p := newFundraiser(t)
	ann := p.do(p.host, event.Sell{Name: "Ann", Tender: by(ledger.Cash)}).Added[0]
	gift := event.RecordMoney{Kind: ledger.Gift, Amount: dollar, Method: ledger.Cash}
	for range ledger.MaxLines {
		p.do(p.host, gift)
	}
	p.refused(p.host, gift, refusal.Full)
	p.refused(p.host, event.RemovePlayer{Player: ann}, refusal.Full)
	p.do(p.host, event.TakeBack{Payment: p.Books.Last})
	p.do(p.host, event.RemovePlayer{Player: ann})
	if net := p.Accounts().Net; net != ledger.Balance((ledger.MaxLines-1+25)*dollar) {
		t.Errorf("the books come to %d", net)
	}
}

func TestNothingDoneToTheListChangesTheMoney(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newFundraiser(t)
		someone := func() record.ID {
			return record.ID(fmt.Sprint("p", rapid.IntRange(1, max(p.Signups, 1)).Draw(t, "guest")))
		}
		payment := func() int { return rapid.IntRange(1, max(p.Books.Last, 1)).Draw(t, "payment") }
		for i := range 40 {
			method := rapid.SampledFrom(ledger.Methods()).Draw(t, "method")
			ofMoney := []event.Command{
				event.Sell{Name: fmt.Sprint("Buyer", i), Quantity: 3, Tender: event.Tender{Method: method, Amount: 100 * dollar}},
				event.Sell{Player: someone(), Tender: by(method)}, event.Sell{Name: fmt.Sprint("Guest", i)},
				event.Pay{Players: []record.ID{someone(), someone()}, Tender: by(method)}, event.MarkPaid{Player: someone(), On: i%3 > 0},
				event.Refund{Player: someone(), Amount: 10 * dollar}, event.Refund{Payment: payment()}, event.TakeBack{Payment: payment(), Undo: i%2 == 0},
			}
			_, _ = p.try(p.host, "", rapid.SampledFrom(ofMoney).Draw(t, "money")) // a refusal is checked to change nothing
			before := p.Accounts()
			ofList := []event.Command{
				event.Merge{Player: someone(), With: someone()}, event.Unmerge{Player: someone()}, event.RemovePlayer{Player: someone()},
				event.Import{People: []guests.Listed{{Name: fmt.Sprint("Listed", i%4)}}}, event.UndoImport{},
			}
			c := rapid.SampledFrom(ofList).Draw(t, "list")
			if removal, is := c.(event.RemovePlayer); is && p.Guests.Get(removal.Player) != nil && p.Guests.Get(removal.Player).Paid {
				continue // a tick goes with its guest
			}
			_, _ = p.try(p.host, "", c)
			if after := p.Accounts(); fmt.Sprint(after) != fmt.Sprint(before) || p.Ledger().Pot() != p.Takings() {
				t.Fatalf("%T%+v changed the books from %v to %v", c, c, before, after)
			}
		}
		var ids []int
		for _, l := range p.Ledger().Where(func(l ledger.Line) bool { return l.ID != 0 }) {
			ids = append(ids, l.ID)
		}
		if slices.Sort(ids); len(slices.Compact(slices.Clone(ids))) != len(ids) {
			t.Fatalf("a line is there twice: %v", ids)
		}
	})
}

func TestADoubleTapDrawsOneRaffleTicket(t *testing.T) {
	p := newFundraiser(t)
	p.do(p.host, event.AddRaffleTickets{Run: raffle.Run{First: "001", Last: "009"}})
	p.do(p.host, event.DrawRaffle{})
	p.refused(p.host, event.DrawRaffle{}, refusal.Stale)
	undo := event.UndoRaffleDraw{Was: p.Books.Raffle.Latest().Ticket}
	p.do(p.host, undo)
	p.refused(p.host, undo, refusal.Stale)
}

func TestAPartyOfMaybesComesInTogether(t *testing.T) {
	p := newFundraiser(t)
	couple := p.reply(guests.Maybe, "Ann Bea")
	p.do(p.door(), event.Admit{Players: []record.ID{couple[0].ID, couple[1].ID}, Tender: by(ledger.Cash)})
	p.wantBooks(50*dollar, "Ann*, +Bea*")
	p.wantList("Ann Bea")
}
