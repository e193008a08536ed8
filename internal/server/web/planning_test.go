package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
)

// planned is a hall with every part of an invitation, and an address from Ann and one for Bea from the host.
func (s *site) planned() *hall {
	s.t.Helper()
	h := s.hall(rules.Tallied, "", "Ann Bea Cyd Dot")
	for _, fields := range []string{
		"do=set-invitation&title=May&day=2040-05-04&time=19:00&zone=Europe/London&where=The+hall&capacity=8",
		"do=wanted&count-0=2&kind-0=mains", "do=bring&player=p1&name=Stew&course=mains&diets=vegan",
		"do=pot&buy-in=5&kept=10&kept-unit=percent&draw0.name=Flowers&prize=points&points.place=50&points.place-unit=percent", "do=mark-paid&player=p1&on=true",
		"do=reply&answer=yes&id-0=p2&name-0=Bea&email=bea@private.example",
	} {
		h.post(h.host, fields).want(http.StatusOK)
	}
	h.post(h.players["p1"], "do=reply&answer=yes&id-0=p1&name-0=Ann&email=ann@private.example&as="+access.AsPlayer("p1").Key()).want(http.StatusOK)
	return h
}

func (h *hall) post(v *visitor, query string) screen {
	h.t.Helper()
	fields, err := url.ParseQuery(query)
	must(h.t, err)
	return v.request(http.MethodPost, h.page("potluck"), fields)
}

func (h *hall) plans() (all string) {
	h.look(func(v live.View) {
		all = fmt.Sprint(v.Game.Rules, v.Invitation, v.Wanted, v.Pot, v.CheckIn)
		for _, g := range v.Guests.All {
			all += fmt.Sprintln(*g)
		}
	})
	return all
}

func TestOddPlanningFormsAreRefusedAndChangeNothing(t *testing.T) {
	h := newSite(t).planned()
	before := h.plans()
	for fields := range strings.FieldsSeq(`set-invitation set-invitation&title=A&capacity=-1 set-invitation&title=A&capacity=x reply reply&answer=yes
		reply&answer=yes&name-0=A&name-1=B&id-1=p1 reply&answer=yes&name-0=A&id-0=p9 reply&answer=yes&name-0=A&email=x wanted wanted&kind-0=pie
		bring bring&player=p1 bring&player=p1&course=soup unbring&player=p1&index=-1 unbring&player=p1&index=7 rules&games=0 preset
		upload-rules read-list import import&draft=[] pot&buy-in=5%25 pot&kept=1 pot&prize=wins&wins.place=x mark-paid check-in award forget again`) {
		if got := h.post(h.host, "do="+fields).status; got < http.StatusBadRequest || got >= http.StatusInternalServerError || h.plans() != before {
			t.Fatalf("%s answered %d, and left\n%s", fields, got, h.plans())
		}
	}
}

func TestThePayoutSheetShowsWhatWasPaidIn(t *testing.T) {
	h := newSite(t).planned()
	h.do(game.NextRound{})
	h.do(game.End{})
	h.host.open(h.page("print/payout")).want(http.StatusOK, "$5")
}
