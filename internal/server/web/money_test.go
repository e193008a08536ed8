package web_test

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/event/pot"
)

func (s *site) charging(plan pot.Plan) *hall {
	h := s.hall(rules.Tallied, `,"games":1,"rounds":1,"partners":"assigned"`, "Ann Bea Cy Di Ed")
	h.do(event.SetPot{Plan: plan})
	return h
}

func (h *hall) pay(method ledger.Method, amount rules.Amount, ids ...record.ID) {
	h.do(event.Pay{Players: ids, Tender: event.Tender{Method: method, Amount: amount}})
}

// playFour finishes the event with the first four, and without the fifth.
func (h *hall) playFour() {
	h.do(event.Admit{Players: []record.ID{"p1", "p2", "p3", "p4"}})
	h.do(game.NextRound{})
	h.final(1, 21, 3)
}

func TestASaleThatWasTakenBackCanBeMadeAgain(t *testing.T) {
	h := newSite(t).charging(pot.Plan{BuyIn: 25 * rules.One})
	sale := func() filledForm {
		return h.host.open(h.page("people/p1/money")).formOf("Cash", func(b *html.Node) bool {
			return attrOf(b, "value") == "cash" && attrOf(b.Parent.Parent.Parent, "id") == "more-places"
		})
	}
	sale().send().want(http.StatusOK)
	h.do(event.TakeBack{Payment: 1})
	again := sale()
	again.send()
	again.send()
	h.host.open(h.page("people")).want(http.StatusOK, "1 paid, so the pot is $25.")
	h.host.open(h.page("treasurer/1")).want(http.StatusOK, "There is another payment for Ann").press("Yes, count both")
	h.host.open(h.page("people")).want(http.StatusOK, "the pot is $50.")
}

func TestASaleToANamesakeSentTwiceCountsOnce(t *testing.T) {
	h := newSite(t).charging(pot.Plan{BuyIn: 25 * rules.One})
	sale := h.host.open(h.page("sell")).formSending("method", "cash")
	sale.fields.Set("name", "Ann")
	sale.fields.Set("namesake", "true")
	sale.send()
	sale.send().want(http.StatusOK, "Ann (2)’s tickets")
	h.host.open(h.page("people")).want(http.StatusOK, "6 people", "the pot is $25.")
}

func TestOnlyAPlainBuyInHasThePaidToggle(t *testing.T) {
	h := newSite(t).charging(pot.Plan{BuyIn: 25 * rules.One})
	h.pay(ledger.Cash, 10*rules.One, "p1")
	h.pay(ledger.Cash, 0, "p2")
	people := h.host.open(h.page("people")).button("paid-p2").send().button("paid-p2").send().want(http.StatusOK, "the pot is $35.")
	if row := people.textAt("person-p1"); !strings.HasSuffix(row, "· Paid") {
		t.Errorf("someone who paid $10 has the row %q", row)
	}
}

func TestABuyInBecomesPrizesWithOnePress(t *testing.T) {
	h := newSite(t).charging(pot.Plan{BuyIn: 5 * rules.One, Prizes: []pot.Prize{
		{For: rules.MostWins, Places: make([]pot.Worth, 1)}, {For: rules.MostPoints, Places: make([]pot.Worth, 1)},
	}})
	h.pay(ledger.Cash, 0, "p1", "p2", "p3", "p4")
	h.playFour()
	h.host.open(h.page("print/payout")).want(http.StatusOK, "No prize has an amount yet", "Share out the pot")
	h.host.open(h.page("money")).want(http.StatusOK, "Most wins: 60%, or $15", "Most points: 40%, or $10").press("Use these shares").wantNo("No prize has")
	h.host.open(h.page("print/payout")).want(http.StatusOK, "Most wins: $6", "Most points: $4", "Left over, with the host$0").wantNo("No prize has")
}

func TestThePayoutAndTheTreasurerAgree(t *testing.T) {
	h := newSite(t).charging(pot.Plan{
		BuyIn: 25 * rules.One, Kept: pot.Worth{Percent: 80 * rules.One}, KeptFor: "Food Bank",
		Prizes: []pot.Prize{{For: rules.MostWins, Places: []pot.Worth{{Amount: 12 * rules.One}}}},
	})
	h.pay(ledger.Card, 0, "p1", "p2", "p3", "p4")
	h.do(event.RecordMoney{Kind: ledger.Raffle, Amount: 30 * rules.One, Method: ledger.Cash})
	h.do(event.RecordMoney{Kind: ledger.Cost, Amount: 7 * rules.One, Method: ledger.Cash})
	h.playFour()
	const parts = "$80 set aside from the pot, $8 left over after the prizes and $30 from the raffle, less $7 of costs"
	h.host.open(h.page("print/payout")).want(http.StatusOK, "Left over, also for Food Bank$8", "$111 is raised for Food Bank", parts)
	h.host.open(h.page("treasurer")).want(http.StatusOK, "$111.00 raised for Food Bank", parts, "Ed (did not come)")
}

func TestTwoNamesInAddSomeoneAreAskedAbout(t *testing.T) {
	h := newSite(t).charging(pot.Plan{})
	add := func(name string) screen {
		form := h.host.open(h.page("people")).form("Add")
		form.fields.Set("name", name)
		return form.send()
	}
	both := add("Carol and Dot").want(http.StatusOK, "More than one person?").form("Add 2 people")
	both.send()
	both.send().want(http.StatusOK, "7 people", "Carol", "Dot").wantNo("Carol and Dot")
	add("Tom & Sue Ray").want(http.StatusOK, "Tom Ray", "Sue Ray").press("No, it’s one person").want(http.StatusOK, "8 people", "Tom & Sue Ray")
	add("Al Roe, Jr.").want(http.StatusOK, "9 people")
}
