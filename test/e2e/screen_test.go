package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// guestList has names of the length that people really have.
func guestList(n int) []string {
	family := []string{"Okafor", "Li", "Featherstonehaugh", "García Márquez", "Nguyễn", "O’Brien", "Kowalska"}
	people := crowd(n)
	for i := range people {
		people[i] += " " + family[i%len(family)]
	}
	return people
}

func (p *phone) find(name string) {
	p.t.Helper()
	p.fill("Find a name", name)
	p.press(kb.Enter)
	p.see("Show everyone")
}

func TestTheBigScreenNeedsNoScrolling(t *testing.T) {
	t.Parallel()
	for _, n := range []int{13, 80, 2000} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			screenTour(t, guestList(n), func(p *phone, name string) {
				for _, size := range []screen{bigTV, smallTV, projector} {
					p.resize(size)
					evaluate[float64](p, "new Promise(requestAnimationFrame)")
					p.glimpse(name)
					if page := evaluate[[]int64](p, "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"); page[0] > size.width || page[1] > size.height {
						t.Errorf("%s takes %v of a screen of %v", name, page, size)
					}
				}
			})
		})
	}
}

func TestFindingANameInABigHall(t *testing.T) {
	t.Parallel()
	for _, n := range []int{80, 2000} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			s := newSite(t)
			e := s.tallied(append(guestList(n-1), "Zoë Ångström"), fields{})
			e.nextRound()
			host, table := s.laptop("the host").open(e.hostLink()), fmt.Sprint("Table ", n/4)
			for _, page := range []struct {
				path, selector string
				want           []string
			}{
				{"tables", ".glance h2 a", []string{table}},
				{"entry", ".entries h2", []string{table}},
				{"people", ".list li", []string{"Zoë Ångström " + table}},
				{"screen", ".seating li > :is(b, strong)", []string{table, "Zoë Ångström"}},
			} {
				host.open(e.page(page.path)).glimpse(page.path)
				host.find("angstrom")
				host.seeIn(page.selector, page.want...)
				host.glimpse(page.path + "-found")
			}
			host.open(e.page("entry")).find("angstrom")
			host.typeRow(gridRow(1, n/4), 12, 7)
			e.wantPoints(n/4, 12, 7)
		})
	}
}

func TestTheBigScreenPagesByItself(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	people := crowd(40)
	e := s.tallied(people, fields{})
	e.nextRound()
	tv := s.laptop("the TV").open(e.watchLink()).open(e.page("screen"))
	tv.waitTo("see every name", func() bool {
		shown := tv.texts(".seating strong")
		people = slices.DeleteFunc(people, func(name string) bool { return slices.Contains(shown, name) })
		return len(people) == 0
	})
}

func TestTheBigScreenCountsDownToTheBell(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	begin := func(length string) *phone {
		e := s.tallied(crowd(4), fields{"round_ends": "timer", "round_time": length})
		tv := s.laptop("the TV").open(e.watchLink()).open(e.page("screen"))
		e.nextRound()
		e.act(fields{"type": "sheet", "round": 1, "table": 1, "points": []int{2, 0}})
		return tv
	}
	tv := begin("50m")
	tv.see("The bell rings in 4")
	first := tv.texts(".countdown")[0]
	tv.waitTo("see the time go down", func() bool { return tv.texts(".countdown")[0] < first })

	tv = begin("2s")
	tv.see("That’s the bell!", "Waiting for table 1")
}

func TestTheBigScreenRingsAloud(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	tv := e.site.laptop("the TV").open(e.watchLink()).open(e.page("screen"))
	evaluate[bool](tv, `{
		window.tones = 0;
		const { start } = OscillatorNode.prototype;
		OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
		true }`)
	tv.tap("Sound is off")
	tv.see("Test the bell")
	check := evaluate[int](tv, "tones")
	host.tap("Ring the bell")
	tv.see("That’s the bell!")
	if all := evaluate[int](tv, "tones"); check == 0 || all != 2*check {
		t.Errorf("the sound check had %d tones, and the bell %d", check, all-check)
	}
}
