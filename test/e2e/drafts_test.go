package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// typeOffline types a row that does not reach the server, and leaves in spite of the browser's warning.
func (p *phone) typeOffline(row string, values ...any) {
	p.t.Helper()
	p.goOffline()
	p.typeRow(row, values...)
	p.settle()
	evaluate[chromedp.Void](p, leaveWithoutAsking)
	p.goOnline()
}

func (p *phone) wantBoxes(want string) {
	p.t.Helper()
	p.waitTo("see the boxes hold "+want, func() bool { return strings.Join(p.boxes(".entries"), ",") == want })
}

func TestTypedScoresOutlastAReload(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	host.open(e.page("entry")).tapIn(gridRow(1, 2), "Add Bunkos")
	host.fill("Flo’s Bunkos", "1")
	host.typeOffline(gridRow(1, 2), 8, 21)
	host.seeIn(gridRow(1, 2)+" .status", "Not saved")
	host.open(e.page("host")).see("A score that you typed here is not saved yet")
	host.tap("Go to it")
	host.wantBoxes(",,8,21")
	host.see("Not saved yet: Table 2 (Game 1, round 1 of 10)", "back in its boxes")
	host.inspect("back")
	e.wantPoints(2, 0, 0)

	host.tap("Save")
	host.see("Flo’s Bunkos: 1")
	host.seeNo("back in its boxes")
	e.wantPoints(2, 8, 21)
	if n := evaluate[int](host, "localStorage.length"); n != 0 {
		t.Errorf("%d rows are still kept", n)
	}
	host.seeNo("Not saved")
	host.open(e.page("host")).seeNo("not saved yet")
}

func TestAKeptScoreAsksBeforeReplacingANewerOne(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	host.resize(common)
	host.open(e.page("entry")).typeOffline(gridRow(1, 2), 8, 12)
	e.final(1, 2, 9, 6)
	host.open(e.page("entry")).see("You typed Ed and Gus: 8, Flo and Hal: 12", "Saved since then: Ed and Gus: 9, Flo and Hal: 6")
	host.inspect("newer")
	host.typeRow(gridRow(1, 1), 21, 4)
	host.seeIn(".status", "✓ Saved", "✓ In")
	e.wantPoints(2, 9, 6)
	host.tap("Use what I typed")
	e.wantPoints(2, 8, 12)
	host.seeNo("You typed")

	host.typeOffline(gridRow(1, 2), 1, 2)
	e.final(1, 2, 9, 6)
	host.open(e.page("entry")).tap("Forget what I typed")
	host.open(e.page("entry")).wantBoxes("21,4,9,6")
	host.seeNo("You typed")

	// Only the answer was lost.
	host.typeOffline(gridRow(1, 2), 3, 2)
	e.final(1, 2, 3, 2)
	host.open(e.page("entry")).wantBoxes("21,4,3,2")
	host.seeNo("You typed")
}

func TestAKeptScoreStaysOutOfTheNextRound(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	e.final(1, 1, 21, 4)
	e.final(1, 2, 9, 6)
	host.open(e.page("entry")).typeOffline(gridRow(1, 2), 10, 6)
	e.nextRound()
	host.open(e.page("entry")).see("round 2 of 10", "You typed Ed and Gus: 10")
	host.wantBoxes(",,,")
	host.tap("Go to that score")
	host.see("back in its boxes")
	host.tap("Save")
	host.seeIn(".status", "✓ In", "✓ Saved")
	if got := e.replay().Rounds[0].Table(2).Points; got != [2]int{10, 6} {
		t.Errorf("round 1 has %v", got)
	}
}

func TestATypedCardOutlastsAReload(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Hall night", "preset": "hall", "dice": "cards", "players": crowd(4), "rules": fields{"prizes": []fields{{"for": "points", "amounts": []int{5}}}}})
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink()).open(e.page("entry?game=1"))
	host.typeOffline("#row-1-p2", 104)
	host.open(e.page("entry?game=1")).see("Not saved yet: Bea (Game 1)")
	host.tap("Save")
	host.seeIn("#row-1-p2 .status", "✓ Saved")
	host.wantBoxes(",104,,")
	host.seeNo("Not saved yet")
}

func TestAKeptScoreIsInSightAfterAReloadFarDownThePage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(40), fields{})
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink()).open(e.page("entry"))
	host.typeOffline(gridRow(1, 10), 8, 21)
	evaluate[chromedp.Void](host, `void location.reload()`)
	host.see("Not saved yet: Table 10")
	host.waitTo("have it on the screen", func() bool {
		return evaluate[bool](host, `(({top}) => top >= 0 && top < innerHeight)(document.getElementById("drafts").getBoundingClientRect())`)
	})
}

func TestTheHostCanKeepAScoreThatCameWhileTyping(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	host.resize(common)
	host.open(e.page("entry"))
	e.final(1, 2, 9, 6)
	host.typeRow(gridRow(1, 2), 8, 12)
	host.see("this table has sent 9 to 6")
	host.inspect("newer")
	host.tap("Forget what I typed")
	host.tap("Save")
	host.wantBoxes(",,9,6")
	host.seeNo("Not saved")
	e.wantPoints(2, 9, 6)
}

func TestLeavingTheGridWaitsForAQuestionAboutSeats(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	e.final(1, 1, 21, 4)
	e.final(1, 2, 9, 6)
	e.nextRound()
	host.open(e.page("entry?round=1")).fill("Flo and Hal", "16")
	host.tap("Back to hosting")
	host.see("Where did they really sit next?")
	host.tap("Back to hosting")
	host.see("Ring the bell")
}
