package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// emptyRow deletes what is in each of a row's boxes, with Enter after each.
func (p *phone) emptyRow(row string) {
	p.t.Helper()
	var keys []any
	for range p.boxes(row) {
		keys = append(keys, kb.Backspace)
	}
	p.typeRow(row, keys...)
}

func TestAWrongPartnerAtTheLastTable(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Forum", "preset": "forum", "dice": "typed", "players": crowd(4)})
	e.nextRound()
	host := s.phone("the host").open(e.hostLink())
	host.tap("Enter the picks")
	host.tap("Ann and Bea")
	host.tap("Save and start stage 1")
	host.see("Stage 1")
	host.open(e.page("tables"))
	host.tap("Wrong partners?")
	host.inspect("wrong-partners")
	first, partner := e.state().Tables[0].Seats[0], e.state().Tables[0].Seats[1]
	host.tapIn("#repick-1", e.replay().Player(partner).Name)
	host.waitTo("have new teams", func() bool { return e.state().Tables[0].Seats.PartnerOf(first) == partner })

	e.act(fields{"type": "roll", "table": 1, "dice": []int{1, 1, 1}})
	host.seeNo("Wrong partners?")
	e.nextRound()
	host.see("The last round’s tables")
	host.tap("Head table")
	host.tap("Undo the last throw")
	host.see("What did")
	if state := e.state(); state.Phase != "playing" || state.Round != 1 {
		t.Errorf("the event is at %+v, want round 1 again", state)
	}
}

func TestWithCardsSlipsAreTakenBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Cards", "preset": "hall", "dice": "cards", "players": crowd(4), "rules": fields{"games": 1}})
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink())
	host.tap("Ring the bell and call the rounds")
	host.tap("Roll a real die")
	host.tap("Start, rolling for 3s")
	host.see("Round 2 of 10")
	host.inspect("skipped")
	host.repair("Started too soon? Go back to round 1")
	host.see("Playing on paper")

	host.open(e.page("entry")).typeRow("#row-1-p1", 80)
	host.see("3 cards still to type")
	host.emptyRow("#row-1-p1")
	host.see("4 cards still to type")
	e.wantPointsOf("Ann", 0)

	for _, id := range []string{"p1", "p2", "p3"} {
		e.act(fields{"type": "card", "player": id, "game": 1, "points": 50})
	}
	e.act(fields{"type": "end"})
	host.open(e.page("screen")).see("Cards not typed yet: Di for game 1", "Start without them")
	host.glimpse("untyped")
	host.tap("Type the cards")
	host.typeRow("#row-1-p4", 60)
	host.see("Every card is in")
	host.open(e.page("screen")).see("Start the prize-giving")
}

func TestAScoreInTheWrongRowIsCleared(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	e.act(fields{"type": "sheet", "round": 1, "table": 2, "points": []int{3, 1}})
	host.open(e.page("entry")).typeRow(gridRow(1, 2), 21, 4)
	host.seeIn(".status", "No score yet", "✓ Saved")
	host.emptyRow(gridRow(1, 2))
	host.seeIn(".status", "No score yet", "No score yet")
	e.wantPoints(2, 3, 1) // as its pad had it
}

func TestTheQuestionAfterACorrectedWinnerIsInView(t *testing.T) {
	t.Parallel()
	const question = "Where did they really sit next?"
	s := newSite(t)
	e := s.tallied(crowd(24), fields{})
	e.nextRound()
	for table := 1; table <= 6; table++ {
		e.final(1, table, 21, 3)
	}
	e.nextRound()
	e.act(fields{"type": "replace", "player": "p18"})
	host := s.phone("the host").open(e.hostLink())
	host.resize(small)
	host.open(e.page("entry?round=1")).typeRow(gridRow(1, 5), 3, 21)
	host.see(question)
	host.waitTo("have the question in view", func() bool { return len(ask[[]string](host, "outOfSight", ".clash h2, .clash button")) == 0 })
	host.glimpse("question")

	host.open(e.page("host")).see(question)
	host.inspect("question-on-the-host-page")
	host.tap("Rose and Tess sat at table 5")
	host.seeNo(question)
	host.open(e.page("entry?round=1")).seeNo(question)
}

func TestABuncoChangesSidesWithItsRoller(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 2)
	pad.score(0, "+2", "Bunko!", "Gus")
	e.wantPoints(2, 23, 0)
	pad.tap("We sat differently")
	pad.see("takes the points for their Bunko with them")
	pad.tapIn("#sat-differently-1", "Flo")
	pad.seeIn(".side h2", "Ed Flo", "Gus Hal")
	pad.seeTally(2, 21)
}

func TestUndoNeverComesUpWhereYesWas(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 2)
	pad.score(0, "+2")
	for _, size := range []screen{{360, 640}, {390, 664}, {412, 780}, narrowest} {
		pad.resize(size)
		pad.tap("Final")
		var yes *point
		pad.waitTo("find Yes", func() bool { yes = ask[*point](pad, "control", "Yes,"); return yes != nil })
		pad.touch(yes)
		pad.see("Won")
		pad.glimpse("final")
		if under := evaluate[string](pad, fmt.Sprintf(`document.elementFromPoint(%v, %v).closest("button, a")?.textContent ?? ""`, yes.X, yes.Y)); under != "" {
			t.Errorf("at %v a slow second tap would press %q", size, under)
		}
		pad.tap("Undo")
		pad.seeNo("Won")
	}
}
