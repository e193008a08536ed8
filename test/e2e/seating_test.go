package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
)

// drag holds the mouse down on one element, and lets go over another.
func (p *phone) drag(from, to string) {
	p.t.Helper()
	middle := func(selector string) point {
		return evaluate[point](p, fmt.Sprintf(`(b => ({x: b.x + b.width / 2, y: b.y + b.height / 2}))(document.querySelector(%q).getBoundingClientRect())`, selector))
	}
	a, b := middle(from), middle(to)
	send := func(kind input.DispatchMouseEventType, at point) {
		command(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1})
	}
	send(input.DispatchMouseEventTypeMousePressed, a)
	send(input.DispatchMouseEventTypeMouseMoved, point{X: a.X + 12, Y: a.Y})
	p.waitTo("drag over "+to, func() bool {
		send(input.DispatchMouseEventTypeMouseMoved, b)
		return evaluate[bool](p, `document.querySelector(".drop-here") !== null`)
	})
	send(input.DispatchMouseEventTypeMouseReleased, b)
}

func TestTwelveAreSeatedByTapping(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Friday", "preset": "classic", "dice": "cards", "players": []string{"Ann", "Bea", "Cyd", "Dot", "Eve", "Flo", "Gus", "Hal", "Ida"}})
	e.act(fields{"type": "reply", "answer": "yes", "people": []fields{{"name": "Nora"}, {"name": "Olga"}, {"name": "Pia"}}})
	host := s.phone("the host").open(e.hostLink()).open(e.page("seating"))
	cohost := s.laptop("the co-host").open(e.hostLink()).open(e.page("seating"))

	host.tap("Olga")
	host.see("Olga and 2 others: tap a table")
	host.inspect("seating-chosen")
	cohost.drag(`[data-person="p1"]`, "#table-2 h2")
	host.seeIn("#table-2 bdi", "Ann")
	host.tap("Table 2")
	host.seeNo("tap a table")
	cohost.seeIn("#table-2 bdi", "Ann", "Olga", "Nora", "Pia")
	cohost.drag(`[data-person="p2"]`, `[data-person="p1"]`)
	host.seeIn("#table-2 bdi", "Olga", "Nora", "Pia", "Bea")

	host.resize(narrowest)
	host.tap("Bea")
	host.see("Bea: tap a table")
	host.waitTo("keep its place", func() bool { return evaluate[float64](host, "scrollY") > 0 })
	host.glimpse("seating-bar")
	host.tap("Bea stays put")
	host.seeIn("#table-2 .note", "Nora’s party", "Nora’s party", "stays put")
	host.resize(common)
	host.tap("Fill the rest at random")
	host.see("Everyone has a table")
	host.inspect("seating-full")
	cohost.wantPrinted(e, "tables", 2)
	cohost.see("Bea stays at this table.")

	e.nextRound()
	host.see("Who stays put", "Bea at table 2")
	host.inspect("seating-in-play")
}

func TestAFundraisersPlanPrintsWhole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": longTitle, "preset": "hall", "dice": "tallied", "players": append(guestList(114), worldNames...)})
	e.act(fields{"type": "plan-seats", "tables": [][]string{{"p115", "p116", "p1"}, {}, {"p2", "p3", "p4", "p117"}}})
	for _, id := range []string{"p115", "p1", "p2"} {
		e.act(fields{"type": "stay", "player": id, "on": true})
	}
	host := s.laptop("the host").open(e.hostLink()).open(e.page("seating"))
	host.glimpse("seating-120")
	host.tap("Fill the rest at random")
	host.see("Everyone has a table")
	host.glimpse("seating-120-full")
	host.wantPrinted(e, "places", 20)
	host.wantPrinted(e, "seating", 3)
	host.wantPrinted(e, "tables", 15)
}
