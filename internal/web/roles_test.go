package web_test

import (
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

const everyone = "host ann bea pad screen watcher"

var whoMaySee = map[string]string{
	"tables": everyone, "tables/1": everyone, "standings": everyone, "cards/p1": everyone, "results": everyone,
	"rules": everyone, "screen": everyone, "pad/1": "host ann bea pad", "pad/2": "host ann bea",
	"play/p1": "ann", "people/p1": "host ann", "host": "host", "people": "host", "links": "host",
	"entry": "host", "seats": "host", "reseat": "host", "print": "host", "move": "host", "moved": "host",
	"print/tables": "host", "print/scorecards?names": "host", "print/tallies": "host", "print/rules": "host",
	"print/seating": "host", "print/host": "host", "print/results": "host",
}

func (h *hall) roles() map[string]*visitor {
	return map[string]*visitor{
		"host": h.host, "ann": h.players["p1"], "bea": h.players["p2"], "pad": h.scan(access.AsPad(1)).visitor,
		"screen": h.scan(access.Identity{Role: access.Screen}).visitor, "watcher": h.watcher(),
	}
}

func TestEachPageAsEachRole(t *testing.T) {
	h := newSite(t).tallying("")
	roles, strangers := h.roles(), []*visitor{h.visitor(), h.site.party().host}
	for path, allowed := range whoMaySee {
		for role, v := range roles {
			want := http.StatusForbidden
			if slices.Contains(strings.Fields(allowed), role) {
				want = http.StatusOK
			}
			if got := v.open(h.page(path)).status; got != want {
				t.Errorf("%s as %s answered %d, want %d", path, role, got, want)
			}
		}
		for _, v := range strangers {
			v.open(h.page(path)).want(http.StatusUnauthorized)
		}
	}
	h.visitor().open(h.page("download/results.csv")).want(http.StatusUnauthorized)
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

func TestNoPageBreaksOrOpensUpAtAnyStageOfANight(t *testing.T) {
	for _, c := range []struct {
		dice     rules.Dice
		settings string
	}{{rules.Tallied, ""}, {rules.Tallied, `, "partners": "chosen"`}, {rules.Cards, ""}, {rules.Typed, ""}} {
		h := newSite(t).hall(c.dice, c.settings, "Ann Bea Cyd Dot Eve")
		roles := h.roles()
		for _, next := range []live.Action{game.NextRound{}, game.End{}, nil} {
			for path, allowed := range whoMaySee {
				for _, role := range []string{"host", "ann", "pad"} {
					got := roles[role].open(h.page(path)).status
					if got >= http.StatusInternalServerError || got == http.StatusOK && !strings.Contains(allowed, role) {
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

func TestOnlyTheHostsScreenAndTheTVShowHowToJoin(t *testing.T) {
	h := newSite(t).hall(rules.Tallied, "", eight)
	code := h.host.open(h.page("host")).textAt("join-code")
	for role, v := range h.roles() {
		if shown := strings.Contains(v.open(h.page("screen")).want(http.StatusOK).text(), code); shown != (role == "host" || role == "screen") {
			t.Errorf("the join code is shown to %s: %t", role, shown)
		}
	}
}

func TestTheHostsButtonsAreRefusedToOthers(t *testing.T) {
	h := newSite(t).tallying("")
	before, roles := h.everything(), h.roles()
	for do := range strings.FieldsSeq(`next-round bell pause resume end add-player rename replace remove bear ceremony
		swap roll-off sheets cards new-link new-host-link cancel-shared`) {
		for role, own := range map[string]access.Identity{
			"ann": access.AsPlayer("p1"), "pad": access.AsPad(1), "screen": {Role: access.Screen}, "watcher": {Role: access.Watcher},
		} {
			for _, as := range [][]string{nil, {h.asHost.Key()}, {own.Key()}} {
				fields := url.Values{"do": {do}, "as": as, "player": {"p2"}, "name": {"Mo"}, "round": {"1"}, "a": {"p1"}, "b": {"p5"}, "chance": {""}}
				if got := roles[role].request(http.MethodPost, h.page("tables"), fields).status; got != http.StatusForbidden {
					t.Errorf("%s from %s answered %d", fields.Encode(), role, got)
				}
			}
		}
	}
	h.wantUnchanged(before)
}
