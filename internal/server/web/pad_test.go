package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
)

func TestAPadPlaysARoundWithoutScripts(t *testing.T) {
	h := newSite(t).tallying("")
	other := h.pad(2)
	pad := h.pad(1).want(http.StatusOK, "The highest starts").wantNo("Ring the bell")
	pad = pad.press("+2").press("Triple").button("plus-1-1").send().press("Bea")
	h.wantSheet(1, 1, "8-22 [p2]")
	pad = pad.press("Undo").press("Cyd")
	h.wantSheet(1, 1, "29-1 [p3]")

	pad = pad.press("Ring the bell")
	other.again().want(http.StatusOK, "The bell")
	pad = pad.press("Yes, Ann and Cyd won").want(http.StatusOK, "Go to table 2", "Stay here")
	h.wantSheet(1, 1, "29-1 [p3] won by 0")
	other.again().press("Flo and Hal won the tie")
	h.wantSheet(1, 2, "0-0 [] won by 1")
	pad.again().want(http.StatusOK, "Ann plays with")

	h.host.open(h.page("host")).press("Start round 2")
	pad.again().want(http.StatusOK, "Flo").press("+1")
	h.wantSheet(2, 1, "1-0 []")
}

func TestUndoReopensAFinalScore(t *testing.T) {
	h := newSite(t).tallying("")
	h.pad(1).press("Ann").press("Yes, Ann and Cyd won").press("Undo")
	h.wantSheet(1, 1, "21-0 [p1]")
}

func TestThePadFollowsTheRules(t *testing.T) {
	h := newSite(t).tallying(`, "cap_at_goal": true, "wipeout": true`)
	h.pad(1).press("+2").press("Ann")
	h.wantSheet(1, 1, "21-0 [p1]")
	pad := h.pad(2).press("+2").press("Eve").wantNo("Ring the bell")
	h.wantSheet(1, 2, "23-0 [p5]")
	pad.press("Wipe-out")
	h.wantSheet(1, 2, "0-0 [p5]")
}

func TestATapNeverCountsTwiceOrOverwritesOrLandsInTheNextRound(t *testing.T) {
	h := newSite(t).tallying("")
	tap, second := h.pad(1).form("+1"), h.players["p1"].open(h.page("pad/1")).form("+2")
	pad := tap.send().want(http.StatusOK)
	tap.send().wantRefusal(http.StatusConflict)
	refused := second.send().wantRefusal(http.StatusConflict)
	h.wantSheet(1, 1, "1-0 []")
	refused.press("+2")
	h.wantSheet(1, 1, "3-0 []")

	late := pad.again().form("+1")
	h.final(1, 21, 3)
	h.final(2, 5, 3)
	h.do(game.NextRound{})
	late.send().wantRefusal(http.StatusForbidden)
	h.wantSheet(1, 1, "21-3 [] won by 0")
	h.wantSheet(2, 1, "0-0 []")
}

func TestAPadCannotScoreAnotherTableOrSendNonsense(t *testing.T) {
	h := newSite(t).tallying("")
	pad, before := h.pad(1), h.everything()
	for sheet, status := range map[string]int{
		`{"round":1,"table":2,"points":[1,0]}`:                 http.StatusForbidden,
		`{"round":1,"table":1,"points":[1,0],"buncos":["p5"]}`: http.StatusConflict,
		`{"round":1,"table":1,"points":[-1,0]}`:                http.StatusUnprocessableEntity,
		`{"round":1,"table":1,"points":[1]}`:                   http.StatusUnprocessableEntity,
		`{"round":1,"table":1,"points":"many"}`:                http.StatusUnprocessableEntity,
		`{"round":1`:                                           http.StatusBadRequest,
	} {
		pad.form("+1").with("sheet", sheet).send().wantRefusal(status)
	}
	h.wantUnchanged(before)
}

func TestWeSatDifferently(t *testing.T) {
	h := newSite(t).tallying("")
	swap := h.pad(1).formSending("b", "p2")
	swap.send().want(http.StatusOK)
	swap.send().wantRefusal(http.StatusConflict)
	h.wantSeats("[[p1 p3 p2 p4] [p5 p6 p7 p8]]")
}

func TestPadsPickPartners(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, `, "partners": "chosen"`, eight)
	pad := h.pad(1).want(http.StatusOK, "when the host starts")
	h.do(game.NextRound{})
	pad.again().press("Dot").want(http.StatusOK, "Ann and Dot")
	h.pad(2).press("Flo").want(http.StatusOK, "The highest starts")
	h.wantSeats("[[p1 p2 p4 p3] [p5 p7 p6 p8]]")
}

func (h *hall) wantBell(want bool) {
	h.t.Helper()
	var rung bool
	h.look(func(v live.View) { rung = v.Game.Current().Bell != 0 })
	if rung != want {
		h.t.Fatalf("the bell has rung: %t", rung)
	}
}

func TestTheHeadTablesFinalRingsAForgottenBell(t *testing.T) {
	h := newSite(t).tallying("")
	pad := h.pad(1).press("Ann")
	h.wantBell(false)
	pad.press("Yes, Ann and Cyd won")
	h.wantBell(true)
}

func TestUndoingTheWinningRollTakesBackThePadsBellButNotTheHosts(t *testing.T) {
	h := newSite(t).tallying("")
	pad := h.pad(1).press("Ann").press("Ring the bell")
	h.wantBell(true)
	pad = pad.press("Undo")
	h.wantBell(false)
	pad = pad.press("Ann")
	h.do(game.Bell{})
	pad.again().press("Undo")
	h.wantBell(true)
}
