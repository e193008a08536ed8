package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"bunco/test/pgtest"
)

// firstToRoll starts a game for four, and returns the phone of whoever has the dice.
func (s *site) firstToRoll() (*event, *phone) {
	s.t.Helper()
	people := []string{"Ann", "Bea", "Cyd", "Dot"}
	e := s.create(unhurried(people...))
	e.nextRound()
	holder := e.replay().Player(*e.state().Tables[0].Turn).Name
	p := s.phone(holder)
	p.resize(common)
	return e, p.open(e.playerLink(slices.Index(people, holder)))
}

func TestASlowRollSaysThatItIsOnItsWay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	w := s.wifi() // first, so that the phone has hung up when it closes
	e, p := s.firstToRoll()
	p.open(w.url + p.address()).see("Your turn")
	evaluate[chromedp.Void](p, "void (AbortController.prototype.abort = () => {})") // the page must not give up first
	func() {
		w.jam.Lock()
		defer w.jam.Unlock()
		// Pressed and read in one go, since no timer can fire in between.
		if evaluate[bool](p, `document.getElementById("roll").click(), reader.sees("Sending") || !!document.querySelector("[data-sending]")`) {
			t.Error("a quick answer would flicker")
		}
		p.seeIn("#sending[role=status]", "Sending…")
		if !evaluate[bool](p, `getComputedStyle(document.getElementById("roll"), "::after").content.includes("Sending")`) {
			t.Error("the button does not say so")
		}
		p.inspect("sending")
	}()
	p.see("Latest rolls")
	p.seeNo("Sending")
	p.seeIn("[data-sending]")
	if rolls := e.rolls(); len(rolls) != 1 {
		t.Errorf("the record has %+v, want one roll", rolls)
	}
}

func TestANoticeStaysWhileTheDatabaseIsAway(t *testing.T) {
	t.Parallel()
	const notice = "can’t be saved just now"
	db := pgtest.Start(t)
	s := newSite(t, func(s *site) { s.config.Database = db.NewDatabase() })
	_, p := s.firstToRoll()
	p.see("Your turn")
	hall := s.tallied(crowd(8), fields{})
	hall.nextRound()
	host := s.laptop("the host").open(hall.hostLink()).open(hall.page("entry"))

	db.Crash()
	p.tap("Your turn")
	host.typeRow(gridRow(1, 1), 21, 4)
	for _, each := range []*phone{p, host} {
		each.see(notice) // once the refusal has gone
		each.inspect("away-" + each.owner)
	}
	late := s.laptop("a co-host").open(hall.hostLink())
	late.see("cannot reach its database")

	db.Up()
	late.see("Ring the bell")
	p.seeNo(notice)
	p.tap("Your turn")
	p.see("Latest rolls")
	host.seeNo(notice)
	host.tap("Save")
	hall.wantPoints(1, 21, 4)
}
