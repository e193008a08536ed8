package web_test

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"bunco/internal/access"
	"bunco/internal/game"
	"bunco/internal/live"
	"bunco/internal/rules"
)

var whoMaySeePlans = map[string]string{
	"potluck": everyone, "download/rules.toml": everyone, "reply/p1": "host ann",
	"invitation": "host", "reply": "host", "house-rules": "host", "money": "host", "import": "host", "again": "host", "hand-over": "host",
	"print/invitation": "host", "print/potluck": "host", "print/labels": "host", "download/guests.csv": "host", "download/guests.xlsx": "host",
}

// planned is a hall with every part of an invitation, and an address from Ann and one for Bea from the host.
func (s *site) planned() *hall {
	s.t.Helper()
	h := s.hall(rules.Tallied, "", "Ann Bea Cyd Dot")
	for _, fields := range []string{
		"do=invitation&title=May&day=2040-05-04&time=7pm&zone=Europe/London&where=The+hall&capacity=8",
		"do=wanted&wanted=2+mains", "do=bring&player=p1&dish=Stew&course=mains&diet=vegan",
		"do=pot&buy-in=$5&kept=10%25&door-name=Flowers&prize=points&points.place=50%25", "do=paid&player=p1&on=",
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
		all = fmt.Sprint(v.Game.Rules, v.Invitation(), v.Wanted(), v.Pot(), v.CheckingIn())
		for _, g := range v.Guests.All {
			all += fmt.Sprintln(*g)
		}
	})
	return all
}

// source returns all that an address sends or, for a stream, its first view.
func (v *visitor) source(path, accept string) string {
	v.t.Helper()
	r, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.url+path, nil)
	must(v.t, err)
	r.Header.Set("Accept", accept)
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	if answer.StatusCode >= http.StatusInternalServerError {
		v.t.Errorf("%s answered %d", path, answer.StatusCode)
	}
	if !strings.HasPrefix(answer.Header.Get("Content-Type"), "text/event-stream") {
		all, err := io.ReadAll(answer.Body)
		must(v.t, err)
		return string(all)
	}
	var view strings.Builder
	for lines := bufio.NewReader(answer.Body); ; {
		line, err := lines.ReadString('\n')
		if must(v.t, err); line == "\n" && strings.Contains(view.String(), "event: view") {
			return view.String()
		}
		view.WriteString(line)
	}
}

func TestEachPlanningPageAsEachRole(t *testing.T) {
	h := newSite(t).planned()
	roles := h.roles()
	for path, allowed := range whoMaySeePlans {
		for role, v := range roles {
			want := http.StatusForbidden
			if slices.Contains(strings.Fields(allowed), role) {
				want = http.StatusOK
			}
			if got := v.open(h.page(path)).status; got != want {
				t.Errorf("%s as %s answered %d, want %d", path, role, got, want)
			}
		}
		h.visitor().open(h.page(path)).want(http.StatusUnauthorized)
	}
}

func TestPlanningFormsAreRefusedToOthers(t *testing.T) {
	h := newSite(t).planned()
	before, roles := h.plans(), h.roles()
	const fields = "&title=June&player=p1&id-0=p1&name-0=Mo&answer=no&dish=Stew&on=&preset=forum&games=3&text=Mo&people=[]&wanted=1+soup"
	for do := range strings.FieldsSeq(`invitation reply wanted bring unbring rules preset read-list import pot paid
		check-in use-check-in draw forget again delete set-tables`) {
		for role, own := range map[string]access.Identity{
			"bea": access.AsPlayer("p2"), "pad": access.AsPad(1), "screen": {Role: access.Screen}, "watcher": {Role: access.Watcher},
		} {
			for _, as := range []string{"", "&as=" + h.asHost.Key(), "&as=" + own.Key()} {
				if got := h.post(roles[role], "do="+do+fields+as).status; got != http.StatusForbidden {
					t.Errorf("%s%s from %s answered %d", do, as, role, got)
				}
			}
		}
	}
	if after := h.plans(); after != before {
		t.Errorf("the plans changed from\n%s\nto\n%s", before, after)
	}
}

func TestOddPlanningFormsAreRefusedAndChangeNothing(t *testing.T) {
	h := newSite(t).planned()
	before := h.plans()
	for fields := range strings.FieldsSeq(`invitation invitation&title=A&capacity=-1 invitation&title=A&capacity=x reply reply&answer=yes
		reply&answer=yes&name-0=A&name-1=B&id-1=p1 reply&answer=yes&name-0=A&id-0=p9 reply&answer=yes&name-0=A&email=x wanted&wanted=pie
		bring bring&player=p1 bring&player=p1&course=soup unbring&player=p1&index=-1 unbring&player=p1&index=7 rules&games=0 preset
		upload-rules read-list import import&people=[{}] pot&buy-in=5%25 pot&kept=1 pot&prize=wins&wins.place=x paid check-in draw forget again`) {
		if got := h.post(h.host, "do="+fields).status; got < http.StatusBadRequest || got >= http.StatusInternalServerError || h.plans() != before {
			t.Fatalf("%s answered %d, and left\n%s", fields, got, h.plans())
		}
	}
}

func TestOnlyTheHostAndWhoeverGaveItSeeAnAddress(t *testing.T) {
	h := newSite(t).planned()
	roles := h.roles()
	if list := h.host.source(h.page("download/guests.csv"), ""); strings.Count(list, "@private.example") != 2 {
		t.Fatalf("the host's list is %s", list)
	}
	delete(roles, "host")
	roles["stranger"] = h.visitor()
	var paths []string
	h.look(func(v live.View) {
		code := string(v.JoinCode())
		paths = []string{"/", "/i/" + code, "/i/" + code + "/bunco.ics", "/j/" + code}
	})
	others := strings.Fields("play/p2 people/p2 reply/p2 print/payout download/results.csv download/scorecards.csv")
	for _, path := range slices.Concat(slices.Collect(maps.Keys(whoMaySee)), slices.Collect(maps.Keys(whoMaySeePlans)), others) {
		paths = append(paths, h.page(path))
	}
	for _, next := range []live.Action{game.NextRound{}, game.End{}, nil} {
		for role, v := range roles {
			for _, path := range paths {
				sent := v.source(path, "") + v.source(path, "text/event-stream")
				if strings.Contains(sent, "bea@") || role != "ann" && strings.Contains(sent, "ann@") {
					t.Errorf("before %T, %s shows %s an address", next, path, role)
				}
			}
		}
		if next != nil {
			h.do(next)
		}
	}
	h.host.open(h.page("print/payout")).want(http.StatusOK, "$5")
}
