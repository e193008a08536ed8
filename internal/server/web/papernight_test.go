package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

func (h *hall) typeCards(gameNumber int, people ...record.ID) {
	for _, id := range people {
		h.do(game.SetCard(record.Card{Player: id, Game: gameNumber, Totals: record.Totals{Points: 30}}))
	}
}

func paperNight(t *testing.T) *hall {
	h := newSite(t).hall(rules.Cards, `, "games": 3`, "Ann Bea Cyd Dot")
	h.do(game.NextRound{})
	return h
}

func TestSomeoneLeavingDoesNotHoldUpThePaperNight(t *testing.T) {
	h := paperNight(t)
	h.typeCards(1, "p1", "p2", "p3", "p4")
	h.typeCards(2, "p1", "p2", "p3")
	for _, page := range []string{"host", "entry?game=2"} {
		h.host.open(h.page(page)).want(http.StatusOK, "1 card still to type", "Go on to game 3 without the rest")
	}
	h.typeCards(3, "p1")
	h.host.open(h.page("host")).want(http.StatusOK, "Type the cards for game 3", "Finish without the rest")
	h.typeCards(3, "p2", "p3")
	h.host.open(h.page("host")).want(http.StatusOK, "Next: finish the night", "Dot for game 2")
	h.host.open(h.page("entry?game=3")).want(http.StatusOK, "Finish, and give out the prizes")
}

func TestOnePersonsTotalsDoNotEndANightOfCardsByGame(t *testing.T) {
	h := paperNight(t)
	h.typeCards(1, "p1", "p2", "p3", "p4")
	h.typeCards(game.WholeNight, "p4")
	h.host.open(h.page("host")).want(http.StatusOK, "Type the cards for game 2")
}

func TestTheBigScreenFollowsTheCardsAndGivesNoPrizeAway(t *testing.T) {
	h := paperNight(t)
	screen := func() screen { return h.host.open(h.page("screen")) }
	screen().want(http.StatusOK, "Let’s play!")
	h.typeCards(game.WholeNight, "p1", "p2")
	screen().want(http.StatusOK, "2 of 4 cards are in").wantNo("Let’s play!").wantNo("Most points")
	h.typeCards(game.WholeNight, "p3", "p4")
	screen().want(http.StatusOK, "Prizes next!", "Next: finish the night").wantNo("Start round")
}

func TestTheHostPageCountsThePlannedTables(t *testing.T) {
	h := newSite(t).hall(rules.Cards, "", "Ann Bea Cyd Dot")
	h.do(event.PlanSeats{Tables: [][]record.ID{{"p1", "p2"}, {"p3", "p4"}}})
	h.do(event.SetStage{Stage: event.AtTheDoor})
	h.host.open(h.page("host")).want(http.StatusOK, "4 playing: 2 tables with 4 ghosts")
}

func TestSomeoneMarkedAbsentByMistakeGetsHerSeatBack(t *testing.T) {
	h := newSite(t).hall(rules.Cards, "", "Ann Bea Cyd Dot Eve")
	h.do(event.SetTables{Tables: 1})
	h.do(event.SetStage{Stage: event.AtTheDoor})
	h.host.open(h.page("host")).button("absent-p1").send().button("here-p1").send().want(http.StatusOK, "5 playing")
}
