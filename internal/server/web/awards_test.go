package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/live"
)

const partyPrizes = "do=pot&prize=wins&wins.place=10&wins.then=&wins.then=points&named0.name=Best+hat&named0.place=5&draw0.name=Wine&draw0.winners=2&draw0.place=3"

// withPartyPrizes has Ann and Cyd ahead of Eve and Gus on points, and level on wins.
func withPartyPrizes(t *testing.T) *hall {
	h := newSite(t).tallying("")
	h.post(h.host, partyPrizes).want(http.StatusOK)
	h.final(1, 21, 3)
	h.final(2, 9, 4)
	return h
}

func (h *hall) awarded(name string) (ids []record.ID) {
	must(h.t, h.event.Read(func(v live.View) { ids = v.Game.Awarded(name) }))
	return ids
}

func (h *hall) prizes() (listed string) {
	must(h.t, h.event.Read(func(v live.View) { listed = fmt.Sprint(v.Game.Rules.Prizes) }))
	return listed
}

func TestThePrizeEditorSavesWhatItShows(t *testing.T) {
	h := withPartyPrizes(t)
	if got := h.prizes(); got != "[{wins [10]  [points] []} {named [5] Best hat [] []} {draw [3 3] Wine [] []}]" {
		t.Errorf("the prizes are %s", got)
	}
	h.post(h.host, partyPrizes+"&draw1.name=&draw1.winners=3&draw1.place=9&draw1.place=1&wins.then=buncos&wins.then=losses").want(http.StatusOK)
	before := h.prizes()
	h.host.open(h.page("money")).press("Save").want(http.StatusOK, "Saved")
	if got := h.prizes(); got != before || got != "[{wins [10]  [points buncos losses] []} {named [5] Best hat [] []} {draw [3 3] Wine [] []} {draw [9 1 1] Door prize [] []}]" {
		t.Errorf("the prizes were %s, and are %s", before, got)
	}
	for fields, why := range map[string]string{"&draw1.name=Best+hat": "a name of its own", "&named1.name=&named1.place=2": "needs a name", "&draw1.name=Soap&draw1.winners=0": "from 1 to"} {
		h.post(h.host, partyPrizes+fields).want(http.StatusUnprocessableEntity, why)
	}
}

func TestANamedPrizeIsOneTapDuringPlayAndKeepsItsWinnerWhenRenamed(t *testing.T) {
	h := withPartyPrizes(t)
	tap := h.host.open(h.page("host")).want(http.StatusOK, "Say who won “Best hat”").wantNo("Wine").formSending("add", "p2")
	tap.send()
	host := tap.send().want(http.StatusOK, "Best hat: Bea").formSending("add", "p4").send().want(http.StatusOK, "Best hat: Bea and Dot")
	host.formSending("drop", "p2").send().want(http.StatusOK, "Best hat: Dot")

	h.host.open(h.page("money")).form("Save").with("named0.name", "Best costume").with("draw0.name", "").send().want(http.StatusOK)
	h.do(game.End{})
	h.host.open(h.page("print/payout")).want(http.StatusOK, "Best costume: $5").wantNo("Wine")
	if got := h.awarded("Best costume"); !slices.Equal(got, []record.ID{"p4"}) {
		t.Errorf("it went to %v", got)
	}
}

func TestThePrizeGivingNamesAWinnerAndThenDraws(t *testing.T) {
	h := withPartyPrizes(t)
	h.do(game.End{})
	h.host.open(h.page("host")).want(http.StatusOK, "“Wine” has no winner yet")
	remote := h.host.open(h.page("screen")).press("Start the prize-giving").want(http.StatusOK, "Best hat", "Who won?")
	remote.form("Show who won").send().want(http.StatusUnprocessableEntity, "Please choose who won")
	remote = remote.press("Skip it").want(http.StatusOK, "Wine").press("Back")
	remote = remote.form("Show who won").with("add", "p2").send().want(http.StatusOK, "Take it back from Bea")
	h.players["p2"].open(h.page("play/p2")).want(http.StatusOK, "That’s you! You won:", "Best hat")

	remote = remote.press("Next prize").press("Draw the winners").want(http.StatusOK, "$3 each")
	first := h.awarded("Wine")
	remote = remote.formSending("instead", string(first[0])).send().want(http.StatusOK)
	second := h.awarded("Wine")
	if len(second) != 2 || slices.Contains(first, second[0]) || second[1] != first[1] {
		t.Errorf("%v were drawn, and then %v", first, second)
	}
	for _, id := range slices.Concat(first, second) {
		if slices.Contains([]record.ID{"p1", "p2", "p3"}, id) {
			t.Errorf("%s was drawn, and had won already", id)
		}
	}
	remote.press("Next prize").press("Show who won").want(http.StatusOK, "The top prize", "Ann and Cyd", "1 win, 21 points")
	h.host.open(h.page("results")).want(http.StatusOK, "Best hat", "Wine").wantNo("Not drawn yet")
}
