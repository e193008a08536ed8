package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// atTheFloor takes away what Safari 15.0 or Chrome 90 lacks, by MDN's compatibility data.
const atTheFloor = `
	delete AbortSignal.timeout;
	delete AbortSignal.any;
	delete Array.prototype.at;
	delete Array.prototype.findLast;
	delete Array.prototype.toSorted;
	delete String.prototype.at;
	delete Object.hasOwn;
	delete Intl.supportedValuesOf;
	delete HTMLFormElement.prototype.requestSubmit;
	delete SubmitEvent.prototype.submitter;
	delete Element.prototype.moveBefore;
	delete Navigator.prototype.vibrate;
	delete URLSearchParams.prototype.size;
	delete window.structuredClone;`

func TestTheOldestSupportedBrowsersCanPlay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	p := s.phone("Ann")
	p.preload(atTheFloor)

	hall := s.tallied(crowd(8), fields{})
	hall.nextRound()
	loaded := p.open(hall.hostLink()).open(hall.page("pad/2")).loadedAt()
	p.score(0, "+2", "+1")
	p.score(1, "Bunko!", "Hal")
	hall.wantPoints(2, 3, 21)
	p.tap("Undo")
	hall.wantPoints(2, 3, 0)
	p.pressFinal()
	p.seeNo("Refresh to see")
	if p.loadedAt() != loaded {
		t.Error("the pad's taps loaded the page again")
	}

	p.open(hall.page("entry")).typeRow(gridRow(1, 1), 21, 4)
	hall.wantPoints(1, 21, 4)
	p.see("✓ Saved")

	online := s.create(unhurried("Ann", "Bea", "Cyd", "Dot"))
	p.open(online.hostLink()).open(online.page("invitation"))
	if evaluate[string](p, `document.getElementById("zone").value`) == "" {
		t.Error("the editor does not offer the phone's time zone")
	}
	p.writeInvitation("The hall", "Bring a pen", "12")

	online.nextRound()
	p.open(online.holdersLink()).tap("Your turn")
	p.see("Latest rolls")
	p.seeNo("can’t reach")
}

// holdersLink returns the personal link of whoever has the dice at the head table.
func (e *event) holdersLink() string {
	e.site.t.Helper()
	holder := *e.state().Tables[0].Turn
	for i, player := range e.made.Players {
		if player.ID == holder {
			return e.playerLink(i)
		}
	}
	e.site.t.Fatalf("%s has no link", holder)
	return ""
}

func TestAnOlderBrowserPlaysWithoutScripts(t *testing.T) {
	t.Parallel()
	for lack, script := range map[string]string{
		"an API": "delete window.FormDataEvent",
		// A script that cannot be parsed defines nothing.
		"some syntax": `Object.defineProperty(window, "Idiomorph", { get() {}, set() {} })`,
	} {
		t.Run(lack, func(t *testing.T) {
			s := newSite(t)
			p := s.phone("Ann")
			p.preload(script + `; window.fetch = () => console.error("a script ran")`)
			e := s.tallied(crowd(8), fields{})
			p.open(e.hostLink()).tap("No need to print")
			p.tap("Start playing")
			p.see("Ring the bell")

			p.open(e.page("pad/2")).score(0, "+2")
			p.seeTally(2, 0)
			e.wantPoints(2, 2, 0)
			e.final(1, 2, 6, 4)
			p.tap("Refresh to see what’s new")
			p.seeTally(6, 4)

			p.open(e.page("entry")).tapIn(gridRow(1, 1), "")
			p.press("21", kb.Tab, "4", kb.Enter)
			e.wantPoints(1, 21, 4)
		})
	}
}
