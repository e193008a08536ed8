package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

func (h *hall) grid() screen { return h.host.open(h.page("entry")).want(http.StatusOK) }

// save types into a grid's cells, given as names and values, and saves.
func (s screen) save(cells ...string) screen {
	s.t.Helper()
	f := s.button("save")
	for i := 0; i < len(cells); i += 2 {
		f = f.with(cells[i], cells[i+1])
	}
	return f.send()
}

func (s screen) confirm(row string, cells ...string) screen {
	s.t.Helper()
	return s.save(append(cells, row+".sure", s.value(row+".sure"))...)
}

func TestABadRowKeepsWhatWasTypedAndHoldsUpNoOther(t *testing.T) {
	for _, typed := range []string{"2l", "-1", "10000", "1.5", ""} {
		h := newSite(t).tallying("")
		grid := h.grid().save("1-1.team0", typed, "1-1.team1", "4", "1-2.team0", " ２５ ", "1-2.team1", "0", "1-2.bunco.p7", "1")
		grid.wantRefusal(http.StatusOK)
		h.wantSheet(1, 1, "0-0 []")
		h.wantSheet(1, 2, "25-0 [p7] won by 0")
		if got := grid.value("1-1.team0"); got != typed {
			t.Errorf("the cell holds %q, want %q", got, typed)
		}
		grid.save("1-1.team0", "21").want(http.StatusOK, "Every table is in")
		h.wantSheet(1, 1, "21-4 [] won by 0")
	}
}

func TestADoubtfulScoreIsSavedOnlyWhenThoseVeryNumbersAreConfirmed(t *testing.T) {
	h := newSite(t).tallying("")
	grid := h.grid().save("1-1.team0", "12", "1-1.team1", "4").want(http.StatusOK, "Neither team reached 21")
	grid = grid.save().confirm("1-1", "1-1.team0", "13").wantRefusal(http.StatusOK)
	h.wantSheet(1, 1, "0-0 []")
	grid.confirm("1-1")
	h.wantSheet(1, 1, "13-4 [] won by 0")
}

func TestALevelScoreAsksWhoWon(t *testing.T) {
	h := newSite(t).tallying("")
	grid := h.grid().save("1-2.team0", "7", "1-2.team1", "7").want(http.StatusOK, "Who won the tie-break?")
	grid = grid.save("1-2.winner", "2").wantRefusal(http.StatusOK).save("1-2.winner", "1")
	h.wantSheet(1, 2, "7-7 [] won by 1")
	grid.save("1-2.team0", "8")
	h.wantSheet(1, 2, "8-7 [] won by 0")
}

func TestTheGridLeavesAloneWhatTheHostDidNotType(t *testing.T) {
	h := newSite(t).tallying("")
	grid := h.grid()
	h.pad(1).press("Ann").press("Yes, Ann and Cyd won")
	h.pad(2).press("Eve")
	grid.save("1-2.team0", "2x", "1-2.team1", "6").save("1-2.team0", "24")
	h.wantSheet(1, 1, "21-0 [p1] won by 0")
	h.wantSheet(1, 2, "24-6 [p5] won by 0")
	h.grid().save("1-2.bunco.p5", "")
	h.wantSheet(1, 2, "24-6 [] won by 0")
}

func TestAScoreThatATableSentMeanwhileIsReplacedOnlyOnTheHostsWord(t *testing.T) {
	h := newSite(t).tallying("")
	grid := h.grid()
	h.final(2, 9, 3)
	grid = grid.save("1-2.team0", "3", "1-2.team1", "9").want(http.StatusOK, "has sent 9 to 3")
	grid = grid.save("1-1.team0", "21", "1-1.team1", "0").want(http.StatusOK, "has sent 9 to 3")
	h.wantSheet(1, 2, "9-3 [] won by 0")
	grid.confirm("1-2")
	h.wantSheet(1, 2, "3-9 [] won by 1")
}

func TestAGridLeftOpenCorrectsItsOwnRound(t *testing.T) {
	h := newSite(t).tallying("")
	h.final(1, 21, 3)
	h.final(2, 9, 3)
	grid := h.grid()
	h.do(game.NextRound{})
	grid.save("1-2.team1", "13").want(http.StatusOK, "round 1 of")
	h.wantSheet(1, 2, "9-13 [] won by 1")
	h.wantSheet(2, 2, "0-0 []")
}

func TestRowsThatNoGridHas(t *testing.T) {
	h := newSite(t).tallying("")
	grid, before := h.grid(), h.everything()
	for _, key := range []string{"", "x", "0-1", "2-1", "1-0", "1-3", "1--1"} {
		for _, do := range []string{"sheets", "cards"} {
			grid.save("do", do, "row", key, key+".was", "team0=&team1=&%", key+".team0", "21", key+".team1", "0").wantRefusal(http.StatusOK)
		}
	}
	grid.save("1-2.team0", "9", "1-2.team1", "3", "1-2.bunco.p5", "500", "1-2.bunco.p6", "1").want(http.StatusOK, "at most 500")
	h.wantUnchanged(before)
}

func TestTypingCards(t *testing.T) {
	h := newSite(t).hall(rules.Cards, "", "Ann Bea Cyd")
	h.start()
	h.do(game.Card{Card: record.Card{Player: "p1", Game: 1, Totals: record.Totals{Buncos: 2}}})
	grid := h.grid().save("1-p1.points", "120", "1-p2.points", "1200", "1-p3.points", "9o")
	grid.want(http.StatusOK, "2 rows not saved", "huge", "“9o”", "2 cards still to type")
	grid.confirm("1-p2", "1-p3.points", "0").want(http.StatusOK, "Every card is in")
	h.do(game.End{})
	h.host.open(h.page("entry?game=2")).save("2-p1.points", "30").save("2-p1.points", "31")
	for i, want := range []record.Totals{{Points: 151, Buncos: 2}, {Points: 1200}, {}} {
		if got := h.results().Players[i]; got.Totals != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestACardThatSomeoneElseHasSavedIsNotReplacedUnasked(t *testing.T) {
	h := newSite(t).hall(rules.Cards, "", "Ann Bea Cyd")
	h.start()
	wantPoints := func(want int) {
		t.Helper()
		if got := h.results().Players[0].Points; got != want {
			t.Errorf("Ann has %d points, want %d", got, want)
		}
	}
	mine := h.host.open(h.page("entry?game=1"))
	h.host.open(h.page("entry?game=1")).save("1-p1.points", "120", "1-p2.points", "90")
	mine = mine.save("1-p1.points", "102", "1-p2.points", "90").want(http.StatusOK, "1 row not saved", "someone else has saved this card", "120")
	mine = mine.save().wantRefusal(http.StatusOK)
	wantPoints(120)
	if kept := mine.save("1-p1.sure", "forget").wantNo("not saved"); kept.value("1-p1.points") != "120" {
		t.Errorf("after forgetting, the box holds %s", kept.value("1-p1.points"))
	}
	wantPoints(120)
	mine.confirm("1-p1").save("1-p1.points", "103")
	wantPoints(103)
}
