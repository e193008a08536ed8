package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestDoubtfulScoresAreQuestioned(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	host.tap("Type scores from paper")
	head, other := gridRow(1, 1), gridRow(1, 2)
	wantBoxes := func(want string) {
		t.Helper()
		if got := strings.Join(host.boxes(".entries"), " "); got != want {
			t.Errorf("the boxes hold %q, want %q", got, want)
		}
	}
	host.typeRow(head, 19, 7)
	host.see("Neither team reached 21")
	host.tapIn(other, "Add Bunkos")
	host.fill("Flo’s Bunkos", "1")
	host.typeRow(other, 8, 12)
	host.see("With 1 Bunko the score should be at least 21, not 12", "2 rows not saved")
	wantBoxes("19 7 8 12")
	e.wantPoints(1, 0, 0)
	e.wantPoints(2, 0, 0)

	host.tapIn(head, "It’s right")
	host.press(kb.Enter)
	host.seeIn(".status", "✓ Saved", "Not saved")
	wantBoxes("19 7 8 12")

	host.goOffline()
	host.typeRow(other, 8, 21)
	host.see("We can’t reach the game")
	wantBoxes("19 7 8 21")
	host.goOnline()
	host.tap("Save")
	host.see("Every table is in")
	host.wantStandings(e, "Ann 19 1 0 0", "Cy 19 1 0 0", "Bea 7 0 1 0", "Di 7 0 1 0", "Ed 8 0 1 0", "Gus 8 0 1 0", "Flo 21 1 0 1", "Hal 21 1 0 0")
}

func TestAPadQuestionsAHeadTableShortOfTheGoal(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 1)
	pad.score(1, "Triple")
	pad.tap("Final")
	pad.see("Neither team has 21 yet")
	pad.tap("Yes, Bea and Di won")
	host.see("Waiting for scores: table 2")
}

func TestWeSatDifferently(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 1)
	pad.tap("We sat differently")
	pad.tapIn("#sat-differently-1", "Di")
	pad.seeIn(".side h2", "Ann Di", "Bea Cy")
	host.see("Ann & Di", "Bea & Cy")
}

// wantAt waits until the page's list of tables has just these people at one, in any order.
func (p *phone) wantAt(table int, people ...string) {
	p.t.Helper()
	slices.Sort(people)
	p.waitTo(fmt.Sprintf("see %q at table %d", people, table), func() bool {
		pairs := p.pairs()
		return len(pairs) >= 2*table && slices.Equal(slices.Sorted(slices.Values(slices.Concat(pairs[2*table-2:2*table]...))), people)
	})
}

func TestTheWrongWinnerWasPutDown(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	e.final(1, 1, 21, 3)
	e.final(1, 2, 9, 6)
	e.nextRound()
	host.wantAt(1, "Bea", "Di", "Ed", "Gus")

	host.open(e.page("entry?round=1")).typeRow(gridRow(1, 2), 6, 9)
	host.see("Where did they really sit next?")
	host.tap("Flo and Hal sat at the head table")
	host.seeNo("Where did they really sit next?")
	host.tap("Back to hosting")
	host.wantAt(1, "Bea", "Di", "Flo", "Hal")
	host.wantAt(2, "Ann", "Cy", "Ed", "Gus")

	host.repair("Who sat where")
	host.choose("This person", "Bea (table 1)")
	host.choose("changes places with", "Ann (table 2)")
	host.tap("Swap them")
	host.wantAt(1, "Ann", "Di", "Flo", "Hal")
}

func TestAddingAndFoldingATable(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	for _, name := range []string{"Wyn", "Xia", "Yan", "Zed"} {
		e.act(fields{"type": "add-player", "name": name})
	}
	host.see("4 people waiting")
	host.tap("Add a table")
	host.see("when every table has finished")
	e.final(1, 1, 21, 3)
	e.final(1, 2, 9, 6)
	host.see("Without a seat: Wyn, Xia, Yan and Zed")
	host.tap("Add a table")
	host.wantAt(3, "Wyn", "Xia", "Yan", "Zed")
	host.choose("This person", "Zed (table 3)")
	host.choose("changes places with", "Ann (table 2)")
	host.tap("Swap them")
	host.wantAt(3, "Wyn", "Xia", "Yan", "Ann")
	host.tap("Start with these seats")
	host.see("round 2 of 10", "Waiting for scores: all 3 tables")
	host.wantAt(2, "Zed", "Cy", "Flo", "Hal")
	pad := e.pad(host, 3)
	pad.see("Wyn", "Ann")

	for table := 1; table <= 3; table++ {
		e.final(2, table, 21, 3)
	}
	host.see("Every table is in")
	host.repair("Seat by hand")
	host.tap("Take it away")
	host.see("Without a seat")
	host.tap("Start with these seats")
	host.see("round 3 of 10", "Waiting for scores: tables 1 and 2")
	pad.see("Nobody is playing at this table")
}

func TestFinishingEarlyARollOffAndTheCeremony(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{"prizes": []fields{{"for": "points", "amounts": []int{20}}, {"for": "losses", "amounts": []int{5}}}})
	e.nextRound()
	e.final(1, 1, 21, 3)
	host := s.phone("the host").open(e.hostLink())
	tv := s.laptop("the TV").open(host.open(e.page("links")).value("For a TV"))
	host.open(e.page("host")).repair("Finish the event now")
	host.see("The prizes will go by the 1 round finished so far")
	host.tap("Yes, finish")
	host.see("Ann and Cy Tied on 21 points $10")

	host.tap("Break a tie")
	host.tap("Roll off for “Most points”")
	host.tap("Save the roll-off")
	host.see("Please say who came in each place")
	host.choose("Who came 1st", "Cy")
	host.tap("Save the roll-off")
	host.see("Change the roll-off for “Most points”")

	host.tap("Give out the prizes")
	tv.see("That’s the game!")
	host.tap("Start the prize-giving")
	tv.see("Most losses", "And it goes to")
	tv.seeNo("Bea")
	host.tap("Show who won")
	tv.see("Bea and Di", "$2.50")
	host.tap("Back")
	tv.see("And it goes to")
	host.tap("Show who won")
	host.tap("Next prize")
	tv.see("Most points", "And it goes to")
	host.tap("Show who won")
	tv.see("Cy 21 points $20")
	tv.seeNo("Ann")
	host.tap("Show all the prizes")
	tv.see("Most points", "Most losses")
	tv.seeIn(".remote button", "Sound is off: test the bell")
}

func TestChoosingARoundShowsIt(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	for round := 1; round <= 3; round++ {
		e.final(round, 1, 21, round)
		e.final(round, 2, 9, 6)
		e.nextRound()
	}
	host.open(e.page("entry")).tap("Another round")
	host.inspect("rounds")
	host.tap("Game 1, round 1 of 10")
	host.see("Scores: Game 1, round 1 of 10")

	host.tabTo("Another round")
	host.press(kb.Enter)
	host.tabTo("Game 1, round 3 of 10")
	host.press(kb.Enter)
	host.see("Scores: Game 1, round 3 of 10")
	host.wantBoxes("21,3,9,6")
}

func TestAmountsInOneListHaveTheSameDecimals(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{"prizes": []fields{{"for": "points", "amounts": []int{4}}, {"for": "losses", "amounts": []float64{3.5}}}})
	e.nextRound()
	e.final(1, 1, 21, 3)
	e.act(fields{"type": "end"})
	host := s.phone("the host").open(e.hostLink())
	host.inspect("payout")
	host.seeIn("#payout .sum", "$7.50", "$2.00", "$2.00", "$1.75", "$1.75", "$0.00")
	host.seeIn("#payout .note", "Most points: $2.00", "Most points: $2.00", "Most losses: $1.75", "Most losses: $1.75")
	host.open(e.page("results")).seeIn(".amount", "$2.00 each", "$1.75 each")
}
