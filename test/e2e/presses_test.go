package e2e

import (
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// oneTable starts a tallied night for four, and opens its pad on the host's phone.
func oneTable(t *testing.T) (*event, *phone) {
	t.Helper()
	s := newSite(t)
	e := s.tallied(crowd(4), fields{})
	e.nextRound()
	return e, s.phone("the host").open(e.hostLink()).open(e.page("pad/1"))
}

func (e *event) wantRounds(want int) {
	e.site.t.Helper()
	if got := len(e.replay().Rounds); got != want {
		e.site.t.Fatalf("%d rounds have started, want %d", got, want)
	}
}

func TestDoubleTapsOnAPad(t *testing.T) {
	t.Parallel()
	e, pad := oneTable(t)
	pad.withEachHand(func(h *hand) {
		for seat, name := range crowd(4) {
			team := seat % 2
			h.twice(pad.place(sideOf(team), "Bunko!"))
			h.twice(pad.place(sideOf(team), name))
			pad.seeTally(21*(1-team), 21*team)
			pad.tap("Undo")
			pad.seeTally(0, 0)
		}

		one := pad.place(sideOf(0), "+1")
		h.first(one)
		for range 4 {
			h.again(one)
		}
		h.again(pad.place(sideOf(0), "+2"))
		pad.seeTally(7, 0)
		h.twice(pad.place(".pad", "Undo"))
		pad.seeTally(5, 0)
		h.twice(pad.place(sideOf(1), "Triple"))
		pad.seeTally(5, 6)

		for _, size := range []screen{{360, 640}, {390, 664}, {412, 780}} {
			pad.resize(size)
			pad.tap("Final")
			h.twice(pad.place(".pad", "Yes,"))
			pad.see("Won", "Lost")
			pad.tap("Undo")
			pad.seeNo("Won")
			pad.seeTally(5, 6)
		}
		pad.seeNo("The page changed")
		for range 6 {
			pad.tap("Undo")
		}
		pad.seeTally(0, 0)
		e.wantPoints(1, 0, 0)
	})
}

func TestADoubleTapStartsOneRound(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Cards", "preset": "hall", "dice": "cards", "players": crowd(4)})
	e.nextRound()
	e.nextRound()
	host, rounds := s.phone("the host").open(e.hostLink()), 2
	// started waits until the page offers the round after, under the same finger.
	started := func() {
		host.t.Helper()
		rounds++
		host.see("Start round " + strconv.Itoa(rounds+1))
		host.settle()
	}
	host.withEachHand(func(h *hand) {
		start := host.place("main", "Start round")
		h.first(start)
		started()
		h.again(start)
		host.settle()
		e.wantRounds(rounds)
	})

	host.tabTo("Start round")
	began := time.Now()
	host.press(kb.Enter)
	started()
	host.pressAt(began.Add(120*time.Millisecond), '\r')
	host.settle()
	e.wantRounds(rounds)

	// A co-host starts the round between this host's finger going down and coming up.
	h, start := &hand{phone: host, clock: time.Now()}, host.place("main", "Start round")
	h.down(start)
	e.nextRound()
	started()
	h.up(host.place("main", "Start round"))
	host.see("The page changed just as you pressed")
	host.settle()
	e.wantRounds(rounds)
}

func TestADoubleTapStaysOnThePageThatItOpened(t *testing.T) {
	t.Parallel()
	e, host := oneTable(t)
	host.withEachHand(func(h *hand) {
		// A link that fills the screen is sure to be where +1 will be.
		at := host.open(e.page("pad/1")).place(sideOf(0), "+1")
		host.open(e.page("rules"))
		evaluate[bool](host, `!!document.body.appendChild(Object.assign(document.createElement("a"), { href: "pad/1", style: "position: fixed; inset: 0" }))`)
		h.clock, h.count = time.Now(), 0
		h.down(at)
		h.up(at)
		host.seeTally(0, 0)
		host.see("Final")
		h.again(at)
		host.score(1, "+2")
		host.seeTally(0, 2)
		host.tap("Undo")
		e.wantPoints(1, 0, 0)
	})
}

func TestRollingAgainQuicklyCounts(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried("Ann", "Bea", "Cyd", "Dot"))
	e.nextRound()
	p := s.phone("the roller")
	p.withEachHand(func(h *hand) {
		// Two rolls in five score, and keep the dice.
		for {
			holder, rolls := *e.state().Tables[0].Turn, len(e.rolls())
			p.open(e.holdersLink())
			h.first(p.place(".roll-bar", ""))
			p.waitTo("roll", func() bool { return len(e.rolls()) == rolls+1 })
			if *e.state().Tables[0].Turn == holder {
				h.again(p.place(".roll-bar", "Roll again"))
				p.waitTo("roll again", func() bool { return len(e.rolls()) == rolls+2 })
				return
			}
		}
	})
}

func TestAQueuedFormIsSentAsItWasPressed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e, w := s.tallied(crowd(4), fields{}), s.wifi()
	host := s.phone("the host").open(e.hostLink())
	host.open(w.url + host.address())
	func() {
		w.jam.Lock()
		defer w.jam.Unlock()
		for _, name := range []string{"Yan", "Zoe"} {
			host.fill("Add someone", name)
			host.press(kb.Enter)
		}
		host.fill("Add someone", "Half a na")
	}()
	host.see("6 playing", "Yan", "Zoe")
	host.wantValue("Add someone", "Half a na")
}

func TestARefusedTapIsNotSentAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e, w := s.tallied(crowd(4), fields{"games": 1, "rounds": 1}), s.wifi()
	e.nextRound()
	e.final(1, 1, 21, 3)
	host := s.laptop("the host").open(e.hostLink())
	pad := e.pad(host, 1).open(w.url + e.page("pad/1"))
	host.tap("Give out the prizes")
	host.tap("Start the prize-giving")
	host.see("And it goes to")

	pad.tap("Undo")
	pad.see("That was not saved")
	pad.seeIn("#clash-mine, #clash-theirs", "Ann and Cy: 21 Bea and Di: 3", "Ann and Cy: 21 Bea and Di: 3 Final")
	host.tap("Back")
	host.see("Start the prize-giving")
	pad.open(w.url + e.page("pad/1")).see("That was not saved")
	pad.settle()
	if sent := w.forms.Load(); sent != 1 || !e.replay().Finished() {
		t.Errorf("the Undo was sent %d times, and the event is %s", sent, e.replay().Phase())
	}

	pad.tap("Try this phone’s score again")
	pad.waitTo("have the score reopened", func() bool { return !e.state().Tables[0].Done })
	e.wantPoints(1, 21, 3)
}

func TestANewQuestionComesIntoView(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(32), fields{})
	e.nextRound()
	for table := 1; table <= 8; table++ {
		e.final(1, table, 21, 3)
	}
	e.nextRound()
	host := s.phone("the host").open(e.hostLink()).open(e.page("entry?round=1"))
	inSight := func(selector string) {
		t.Helper()
		host.waitTo("have "+selector+" in sight", func() bool {
			return len(host.texts(selector)) == 1 && len(ask[[]string](host, "outOfSight", selector)) == 0
		})
	}
	host.typeRow(gridRow(1, 7), 3, 21)
	inSight(".clash h2")

	host.tapIn(gridRow(1, 1), "")
	host.press("x")
	host.typeRow(gridRow(1, 8), 21)
	typing := host.focused()
	evaluate[bool](host, `!document.getElementById("save").click()`)
	inSight(".problem .warn")
	if got := host.focused(); got != typing {
		t.Errorf("the keyboard went from %q to %q", typing, got)
	}
}
