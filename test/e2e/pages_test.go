package e2e

import (
	"strings"
	"testing"

	"bunco/internal/text/names"
)

// Every name ends in a word too long for a phone, so that whomever the dice
// put in a sentence, it has to wrap.
const (
	long   = "WWWWWWWWWWWWWWWWWWWWWWWW"
	markup = `<i class=forged>"Al" & Co</i>` + long
	title  = `</title><i class=forged>Night</i>`
)

var awkwardNames = []string{
	markup, "李小龍 " + long, "فاطمة " + long, "Zoë 🎲 " + long,
	"<script>throw 1</script>" + long, "देवी " + long, strings.Repeat("W", names.MaxName),
}

// onlineTour plays a short event with awkward names, and calls stop on every page and
// in every state of a player's page.
func onlineTour(t *testing.T, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.create(fields{"title": title, "preset": "forum", "dice": "rolled", "players": awkwardNames, "rules": fields{
		"games": 2, "rounds": 1, "goal": 100, "turn_time": "0s", "missed_turns": 0, "tie": "high-die",
	}})
	visit := at.visit
	roll := func(times int) {
		t.Helper()
		for range times {
			e.act(fields{"type": "roll", "table": 1})
			e.act(fields{"type": "roll", "table": 2})
		}
	}
	first := string(e.made.Players[0].ID)
	host, player, guest := s.phone("the host"), s.phone("a player"), s.phone("a guest")

	visit(guest.open("/"), "home", "Try it now")
	visit(guest.open("/join?code=WRONG"), "wrong-code", "No event has that code")
	visit(guest.open("/new"), "new", "Host an event")
	visit(guest.open("/nowhere"), "trouble", "There is no page")
	visit(guest.open(e.joinLink()), "join", title)
	visit(host.open(e.hostLink()), "door", awkwardNames...)
	visit(player.open(e.playerLink(0)), "lobby", awkwardNames...)
	visit(guest.open(e.watchLink()), "tables-before", awkwardNames...)
	visit(guest.open(e.page("rules")), "rules", "How we play")

	e.act(fields{"type": "next-round"})
	visit(player, "pick", "Pick your partner", "李小龍", "فاطمة")
	player.tap("فاطمة")
	visit(player, "picked", "Your partner is فاطمة")
	e.act(fields{"type": "next-round"})
	visit(player, "die-off", "start", markup, "Zoë 🎲")
	roll(3)
	visit(player, "playing", "Latest rolls", markup)
	visit(host, "desk", awkwardNames...)
	visit(guest.open(e.page("tables")), "tables", awkwardNames...)
	visit(guest.open(e.page("tables/2")), "table", awkwardNames[4:]...)
	guest.open(e.joinLink()).fill("Your name", "<b>Late</b>")
	guest.tap("Join")
	visit(guest, "waiting", "Waiting for a seat")
	visit(host.open(e.page("people")), "people", awkwardNames...)
	visit(host.open(e.page("people/"+first)), "person", markup)
	host.tap("Show a link for")
	visit(host, "person-link", "play as "+markup)
	host.open(e.page("links")).tap("Show the host’s link")
	visit(host, "links", "Anyone who has either")
	host.tap("Make a link for a co-host")
	visit(host, "co-host-link", "Whoever opens this")

	e.act(fields{"type": "bell"})
	visit(player, "break", "Time for a break", markup)
	e.act(fields{"type": "next-round"})
	e.act(fields{"type": "next-round"})
	e.act(fields{"type": "bell"})
	visit(player, "finale", "You finished with")
	visit(player.open(e.page("results")), "results", "winners")
	visit(player.open(e.page("standings")), "standings", awkwardNames...)
	visit(player.open(e.page("cards/"+first)), "scorecard", markup, "with فاطمة")
	visit(player.open(e.page("people/"+first)), "own-link", markup)
	visit(player.open(e.joinLink()), "join-after", "Carry on as "+markup)
	visit(player.open("/"), "home-with-events", title, "Playing as "+markup)

	host.resize(laptop)
	visit(host.open(e.page("host")), "desk-laptop", "Finished")
	visit(host.open(e.page("standings")), "standings-laptop", awkwardNames...)
}

// A stop is what a tour does at each of its pages and states.
type stop func(p *phone, name string)

// visit stops once the page shows some texts.
func (stop stop) visit(p *phone, name string, texts ...string) {
	p.t.Helper()
	p.see(texts...)
	stop(p, name)
}

func (p *phone) wantNamesAsText(name string) {
	p.t.Helper()
	if n := evaluate[int](p, `document.querySelectorAll(".forged, body script:not([src])").length`); n > 0 {
		p.t.Errorf("%s: a name became %d elements", name, n)
	}
	if text := p.text(); strings.Contains(text, "&amp;") || strings.Contains(text, "&lt;") {
		p.t.Errorf("%s: a name was escaped twice: %s", name, text)
	}
}

func TestEveryPageIsAccessibleAndFitsAndKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	needAxe(t)
	for name, tour := range map[string]func(*testing.T, stop){
		"online": func(t *testing.T, at stop) {
			onlineTour(t, func(p *phone, name string) {
				at(p, name)
				p.wantWholeWordsInLargeText(name)
			})
		},
		"pad":      func(t *testing.T, at stop) { padTour(t, awkwardNames, at) },
		"desk":     deskTour,
		"cards":    cardsTour,
		"planning": planningTour,
		"club":     clubTour,
		"screen":   func(t *testing.T, at stop) { screenTour(t, awkwardNames, at) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tour(t, func(p *phone, name string) {
				p.t.Helper()
				p.wantNamesAsText(name)
				p.inspect(name)
			})
		})
	}
}
