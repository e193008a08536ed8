package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

func TestAPlanIsMadeAndPrintedWithoutScripts(t *testing.T) {
	h := newSite(t).hall(rules.Cards, "", "Ann Bea Cyd Dot Eve")
	h.host.open(h.page("print/places")).want(http.StatusNotFound)
	chosen := func(id string) screen {
		return h.host.open(h.page("seating?who="+id)).want(http.StatusOK, "tap a table")
	}

	chosen("p1").formSending("table", "2").send().want(http.StatusOK, "1 of 5 have a table").wantNo("tap a table")
	chosen("p2").formSending("with", "p1").send()
	chosen("p2").press("Stays put").want(http.StatusOK, "stays put")
	h.host.open(h.page("print/seating")).want(http.StatusOK, "Ann Please ask", "Bea Table 2", "no table yet for 4 guests")
	h.host.open(h.page("print/places")).want(http.StatusOK, "Bea Table 2").wantNo("Ann")
	h.host.open(h.page("print/tables")).want(http.StatusOK, "Bea stays at this table.", "When Bea would move").wantNo("Table 3")

	plan := h.host.open(h.page("seating")).press("Fill the rest at random").want(http.StatusOK, "Everyone has a table")
	plan.press("Undo").want(http.StatusOK, "1 of 5").press("Yes, clear it").want(http.StatusOK, "stays put").wantNo("1 of 5")
}

func TestPadsAndPhonesWaitForTheTableThatDecides(t *testing.T) {
	h := newSite(t).tallying("")
	h.host.open(h.page("seating")).form("Stays put").with("player", "p1").send().want(http.StatusOK, "Ann at the head table")
	h.final(1, 21, 3)
	h.pad(1).want(http.StatusOK, "Ann: stay here", "Cyd: go to table 2", "Wait a moment")
	h.final(2, 21, 3)
	h.pad(1).want(http.StatusOK, "Ann plays with").wantNo("Wait a moment")
	h.pad(2).want(http.StatusOK, "Eve: stay here", "Gus: go to the head table")
	h.host.open(h.page("reseat")).want(http.StatusOK, "Staying put: Ann").
		swap("Ann (table 1)", "Eve (table 2)").send().want(http.StatusOK, "move someone who stays put: Ann")

	h.do(game.NextRound{})
	h.do(game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{3, 21}, Final: true}})
	h.host.open(h.page("seats")).want(http.StatusOK, "we can’t tell who went where").press("The seats are right now").wantNo("we can’t tell")
	h.do(event.Stay{Player: "p1"})
	h.host.open(h.page("seating")).wantNo("Can move again")
}
