package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"bunco/internal/server/qrcode"
)

func TestOpeningALinkChangesNothingAndHidesItsToken(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot")
	p.start()
	links, before := p.host.open(p.page("links")), p.everything()
	for link, landing := range map[string]string{
		links.value("host-link"):   "host",
		links.value("watch-link"):  "tables",
		links.value("screen-link"): "screen",
		p.players["p2"].open(p.page("people/p2")).value("personal-link"): "play/p2",
	} {
		// A chat app's preview comes first, and must not use the link up.
		for range 2 {
			if got := p.visitor().open(link).want(http.StatusOK).address; got != p.page(landing) {
				t.Errorf("the address bar shows %s, want %s", got, p.page(landing))
			}
		}
		p.visitor().open(link[:len(link)-1]).want(http.StatusUnauthorized, "no longer works")
	}
	p.visitor().open(p.joinLink + "?name=Eve").want(http.StatusOK)
	p.host.open(p.page("host?do=end")).want(http.StatusOK)
	p.wantUnchanged(before)
}

func TestAPlayerWhoOpensTheWatchingLinkIsStillAPlayer(t *testing.T) {
	p := newSite(t).party("Ann")
	ann := p.players["p1"]
	ann.open(p.host.open(p.page("links")).value("watch-link"))
	if got := ann.open("/e/" + string(p.event.ID)).want(http.StatusOK).address; got != p.page("play/p1") {
		t.Errorf("Ann comes back to %s", got)
	}
}

func TestCancellingLinks(t *testing.T) {
	p := newSite(t).party("Ann")
	link := p.host.open(p.page("people/p1")).form("Cancel their old links").send().value("personal-link")
	p.players["p1"].open(p.page("play/p1")).want(http.StatusUnauthorized)
	p.visitor().open(link).want(http.StatusOK, "Ann")
}

func TestLinksNameAnAddressThatPhonesCanOpen(t *testing.T) {
	const onWiFi = "192.168.1.20:2121"
	for _, c := range []struct{ name, listening, typed, want string }{
		{"localhost", onWiFi, "localhost:2121", onWiFi},
		{"loopback", onWiFi, "127.0.0.1:2121", onWiFi},
		{"a public name", onWiFi, "bunco.example.org", "bunco.example.org"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newSiteAt(t, c.listening).party()
			p.host.open(p.page("host")).form("I’m in").with("name", "Hal").send()
			p.hostTypes(c.typed)
			for path, fields := range map[string][]string{
				"host": {"join-link"}, "links": {"join-link", "watch-link", "co-host-link"}, "people/p1": {"personal-link"},
			} {
				on := p.host.open(p.page(path)).want(http.StatusOK)
				if path == "links" {
					on = on.form("Make a link for a co-host").send().want(http.StatusOK)
				}
				var want []string
				for _, id := range fields {
					drawing, _, err := qrcode.Path(on.value(id))
					must(t, err)
					want = append(want, drawing)
				}
				if !slices.Equal(on.qrCodes(), want) {
					t.Errorf("the QR codes on %s are not those of its links", path)
				}
				on.wantLinksTo(c.want)
				if text := on.text(); strings.Contains(text, "localhost") || strings.Contains(text, "127.0.0.1") {
					t.Errorf("%s says: %s", path, text)
				}
			}
		})
	}
}

func TestWithNoOtherAddressThereIsAWarningAndNoQRCode(t *testing.T) {
	p := newSite(t).party()
	if codes := p.host.open(p.page("links")).want(http.StatusOK, "Only this computer").qrCodes(); len(codes) > 0 {
		t.Errorf("there are %d QR codes that no phone could open", len(codes))
	}
}

// hostTypes moves the host to another name for the same site.
func (p *party) hostTypes(name string) {
	p.t.Helper()
	link := p.host.open(p.page("links")).value("host-link")
	own := p.host.open(p.page("people/p1")).value("personal-link")
	p.host.host = name
	p.host.open(link)
	p.host.open(own)
}

func (s screen) wantLinksTo(host string) {
	s.t.Helper()
	for _, input := range elements(s.root, "input") {
		id, link := attrOf(input, "id"), attrOf(input, "value")
		if strings.HasSuffix(id, "-link") && !strings.HasPrefix(link, "http://"+host+"/") {
			s.t.Errorf("%s on %s is %s", id, s.address, link)
		}
	}
}

func (s screen) qrCodes() (drawings []string) {
	for _, svg := range elements(s.root, "svg") {
		if attrOf(svg, "class") == "qr" {
			drawings = append(drawings, attrOf(elements(svg, "path")[0], "d"))
		}
	}
	return drawings
}

func TestALaptopWithAPublicAddressIsWarnedAboutItsLinks(t *testing.T) {
	const warning = "may not open from people’s homes"
	p := newSiteAt(t, "203.0.113.9:2121").party()
	p.host.open(p.page("invitation")).form("Save the invitation").with("where", "The hall").send()
	for _, path := range []string{p.page("invitation"), p.page("host"), "/new"} {
		p.host.open(path).want(http.StatusOK, warning)
	}
	if link := p.host.open(p.page("invitation")).value("invitation-link"); !strings.HasPrefix(link, "http://203.0.113.9:2121/") {
		t.Errorf("the link, which may well work, is %s", link)
	}

	p.host.open(p.page("host")).form("I’m in").with("name", "Hal").send()
	p.hostTypes("bunco.example.org")
	p.host.open(p.page("invitation")).want(http.StatusOK).wantNo(warning)
}
