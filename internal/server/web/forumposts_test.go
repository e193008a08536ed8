package web_test

import (
	"net/http"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

func TestTheGameMasterSeesWhoIsLate(t *testing.T) {
	h := newSite(t).hall(rules.Typed, `, "turn_time": "1ns", "missed_turns": 2`, "Ann Bea Cyd Dot")
	h.do(game.NextRound{})
	h.host.open(h.page("forum")).want(http.StatusOK, "Late at 1 table", " late", "may now roll for", "Deadline: was")
	h.do(game.Pause{})
	h.host.open(h.page("forum")).want(http.StatusOK, "Nobody is late").wantNo("Deadline")
}

func TestEveryKindOfEventHasItsPostsAtEveryMoment(t *testing.T) {
	for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Tallied, rules.Cards} {
		h := newSite(t).hall(kind, `, "partners": "chosen"`, "Ann Bea Cyd Dot Eve")
		h.host.open(h.page("forum")).want(http.StatusOK, "nothing to copy")
		for _, c := range []event.Command{game.NextRound{}, game.NextRound{}, game.Replace{Player: "p1"}, game.Bell{}, game.End{}} {
			h.do(c)
			h.host.open(h.page("forum")).want(http.StatusOK, "[b]", "Bea")
			h.players["p2"].open(h.page("copy?as=markdown")).want(http.StatusOK, "**", "Bea").wantNo("How the posts are written")
		}
	}
}

func TestThePostStyleIsSetWithoutScripts(t *testing.T) {
	h := newSite(t).hall(rules.Typed, `, "turn_time": "24h"`, "Ann Bea Cyd Dot Eve Fay Gus Hal")
	h.do(game.NextRound{})
	form := h.host.open(h.page("copy?as=markdown")).form("Write them this way").with("markup", "plain").with("table-2", "The Den")
	refused := form.with("zone", "Nowhere").send().want(http.StatusUnprocessableEntity, "is not a time zone")
	if got := refused.value("style-table-2"); got != "The Den" {
		t.Errorf("the refused form has %q for table 2", got)
	}
	form.with("zone", "Asia/Tokyo").send().want(http.StatusOK, "Head table – Game 1", "The Den – Game 1", "JST").wantNo("**Teams")
}
