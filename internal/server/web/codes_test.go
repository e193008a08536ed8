package web_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/server/qrcode"
)

// typeCode is a new phone on the home page.
func (s *site) typeCode(code string) screen {
	s.t.Helper()
	return s.visitor().open("/").form("Join").with("code", code).send()
}

func (s screen) wantAt(address string) screen {
	s.t.Helper()
	if s.want(http.StatusOK); s.address != address {
		s.t.Fatalf("it led to %s, want %s", s.address, address)
	}
	return s
}

func (h *hall) padCodes() []string {
	return regexp.MustCompile(`[A-Z]{4} [A-Z]{4} \d+ [A-Z]{4} [A-Z]{2}`).FindAllString(h.host.open(h.page("print/tables")).text(), -1)
}

func TestATablesCardOpensItsPad(t *testing.T) {
	h := newSiteAt(t, "192.168.1.20:2121").tallying("")
	code := h.padCodes()[1]
	h.typeCode(strings.ToLower(code)).wantAt(h.page("pad/2")).press("+1")
	h.wantSheet(1, 2, "1-0 []")
	wrong := code[:len(code)-1] + "A"
	if got := h.typeCode(wrong).wantRefusal(http.StatusNotFound).value("code"); got != wrong {
		t.Errorf("the field holds %q", got)
	}

	var link string
	h.look(func(v live.View) { link = access.LinkPath(v.ID, v.SharedKey.Token(access.AsPad(2))) })
	drawing, _, err := qrcode.Path("http://192.168.1.20:2121" + link)
	must(t, err)
	if got := slices.Index(h.host.open(h.page("print/tables")).qrCodes(), drawing); got != 1 {
		t.Errorf("table 2’s QR code is on card %d", got+1)
	}
}

func (h *hall) roles() map[string]*visitor {
	return map[string]*visitor{
		"host": h.host, "ann": h.players["p1"], "bea": h.players["p2"], "pad": h.scan(access.AsPad(1)).visitor,
		"screen": h.scan(access.Identity{Role: access.Screen}).visitor, "watcher": h.watcher(),
	}
}

func TestCancellingTheSharedLinks(t *testing.T) {
	h := newSite(t).tallying("")
	roles, tap := h.roles(), h.pad(1).form("+1")
	links := h.host.open(h.page("links"))
	links.press("Yes, make new ones")
	for role, v := range roles {
		shared := slices.Contains([]string{"pad", "screen", "watcher"}, role)
		if cancelled := v.open(h.page("tables")).status == http.StatusUnauthorized; cancelled != shared {
			t.Errorf("%s is cancelled: %t", role, cancelled)
		}
	}
	tap.send().want(http.StatusUnauthorized)
	h.visitor().open(links.value("screen-link")).want(http.StatusUnauthorized, "no longer works")
	h.typeCode(h.padCodes()[0]).wantAt(h.page("pad/1"))
	h.wantSheet(1, 1, "0-0 []")
}

func TestTheRecoveryCodeMakesAnyPhoneTheHosts(t *testing.T) {
	h := newSite(t).tallying("")
	phone := h.host
	for range 2 { // the second phone dies too
		code := phone.open(h.page("print/host")).textAt("recovery-code")
		h.typeCode(code[:len(code)-1]).wantRefusal(http.StatusNotFound)
		phone = h.typeCode(code).wantAt(h.page("host")).visitor
	}
	phone.open(h.page("host")).press("Ring the bell").want(http.StatusOK, "Ring it again")
}

func TestACoHostCanCancelEveryOtherHost(t *testing.T) {
	h := newSite(t).tallying("")
	links := h.host.open(h.page("links")).press("Make a link for a co-host")
	cohost := h.visitor().open(links.value("co-host-link")).wantAt(h.page("host"))
	h.host.open(h.page("host")).want(http.StatusOK)

	after := cohost.open(h.page("links")).press("Yes, cancel them").want(http.StatusOK, "Only this device")
	h.host.open(h.page("host")).want(http.StatusUnauthorized)
	h.visitor().open(links.value("co-host-link")).want(http.StatusUnauthorized)
	h.typeCode(links.value("recovery")).wantRefusal(http.StatusNotFound)
	h.typeCode(after.value("recovery")).wantAt(h.page("host"))
	h.players["p1"].open(h.page("play/p1")).want(http.StatusOK)
}
