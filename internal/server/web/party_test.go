package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/live"
)

// A party is an event made and joined through the site's own forms.
type party struct {
	*site
	event    *live.Event
	host     *visitor
	players  map[record.ID]*visitor
	joinLink string
}

// party makes a classic event over days, so that no clock acts during a test.
func (s *site) party(guests ...string) *party {
	s.t.Helper()
	p := &party{site: s, host: s.visitor(), players: map[record.ID]*visitor{}}
	door := p.host.open("/new").form("Create").with("title", "Spring Bunco").with("way", "days").with("rules", "classic").send().want(http.StatusOK)
	var err error
	p.event, err = s.events.Event(access.EventID(strings.Split(door.address, "/")[2]))
	must(s.t, err)
	p.joinLink = door.value("join-link")
	for _, name := range guests {
		v := s.visitor()
		lobby := v.open(p.joinLink).form("Join").with("name", name).send().want(http.StatusOK, name)
		p.players[record.ID(strings.TrimPrefix(lobby.address, p.page("play/")))] = v
	}
	return p
}

func (p *party) page(path string) string { return "/e/" + string(p.event.ID) + "/" + path }

func (p *party) start() {
	p.t.Helper()
	p.host.request(http.MethodPost, p.page("host"), url.Values{"do": {"set-stage"}, "stage": {"door"}}).form("Start playing").send().want(http.StatusOK, "Put something right")
}

func (p *party) watcher() *visitor {
	p.t.Helper()
	v := p.visitor()
	v.open(p.host.open(p.page("links")).value("watch-link")).want(http.StatusOK)
	return v
}

func (p *party) look(see func(live.View)) {
	p.t.Helper()
	must(p.t, p.event.Read(see))
}

func (p *party) guestList() string {
	p.t.Helper()
	var labels []string
	p.look(func(v live.View) {
		for _, g := range v.Guests.All {
			labels = append(labels, g.Label)
		}
	})
	return strings.Join(labels, ", ")
}

func (p *party) wantGuests(want string) {
	p.t.Helper()
	if got := p.guestList(); got != want {
		p.t.Errorf("the guests are %q, want %q", got, want)
	}
}

// everything returns the guest list and the record, to tell whether anything changed.
func (p *party) everything() string {
	p.t.Helper()
	var lines bytes.Buffer
	must(p.t, p.event.WriteRecord(p.t.Context(), &lines))
	return fmt.Sprintln(p.guestList(), &lines)
}

func (p *party) wantUnchanged(before string) {
	p.t.Helper()
	if after := p.everything(); after != before {
		p.t.Errorf("the event changed from\n%s\nto\n%s", before, after)
	}
}

// headTable returns who holds the dice there, and how many rolls there have been.
func (p *party) headTable() (holder record.ID, rolls int) {
	p.t.Helper()
	p.look(func(v live.View) {
		table := v.Game.Current().Table(1)
		holder, rolls = table.Holder(), table.Rolls
	})
	return holder, rolls
}
