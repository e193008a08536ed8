package web_test

import (
	"net/http"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

func TestWhatIsNotThere(t *testing.T) {
	h := newSite(t).tallying("")
	h.players["p1"].open(h.page("pad/2")).want(http.StatusOK, "not at table 2").wantNo("Undo")
	for _, path := range []string{
		"tables/3", "tables/x", "cards/p9", "people/p9", "pad/0", "pad/x", "pad/25001", "print/x", "download/results.pdf", "download/x.csv",
	} {
		h.host.open(h.page(path)).want(http.StatusNotFound)
	}
	for _, path := range []string{"/e/none/host", "/j/NONE", "/none"} {
		h.host.open(path).want(http.StatusNotFound)
	}
}

func TestNoPageBreaksWithGhostsOrWithNoRoundDone(t *testing.T) {
	pages := strings.Fields(`tables tables/1 standings cards/p1 results rules screen pad/1 pad/2 play/p1 people/p1 host people links entry seats
		reseat print print/tables print/scorecards?names print/tallies print/rules print/seating print/host print/results`)
	for _, c := range []struct {
		dice     rules.Dice
		settings string
	}{{rules.Tallied, ""}, {rules.Tallied, `, "partners": "chosen"`}, {rules.Cards, ""}, {rules.Typed, ""}} {
		h := newSite(t).hall(c.dice, c.settings, "Ann Bea Cyd Dot Eve")
		roles := h.roles()
		for _, next := range []event.Command{game.NextRound{}, game.End{}, nil} {
			for _, path := range pages {
				for _, role := range []string{"host", "ann", "pad"} {
					if got := roles[role].open(h.page(path)).status; got >= http.StatusInternalServerError {
						t.Errorf("%+v, before %T: %s as %s answered %d", c, next, path, role, got)
					}
				}
			}
			if next != nil {
				h.do(next)
			}
		}
	}
}
