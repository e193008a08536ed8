package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
)

// These tests copy and paste for real. The browser has one clipboard, so they do not run in parallel.

// A thread is one table's page on a forum.
type thread struct {
	players [4]string // in the order that they roll
	posts   []string
}

func (th *thread) post(author, html string) {
	n := len(th.posts) + 1
	th.posts = append(th.posts, fmt.Sprintf(`<article><h4><a href="/members">%s</a></h4><h5>Well-known member</h5>
<dl><dt>Messages</dt><dd>14%d</dd></dl><header><time>Nov %d, 2026</time> <a href="/posts">#%d</a></header>
<div>%s</div><aside class="message-signature">Best roll ever: 6 6 6</aside><footer>Like Reply</footer></article>`, author, n, n, n, html))
}

// pictures are dice as a forum's roller shows them.
func pictures(faces string) (html string) {
	for _, face := range faces {
		html += fmt.Sprintf(`<img alt="%c" src="data:,">`, face)
	}
	return html
}

// edit gives one of the browser's editing commands, as its shortcut does.
func (p *phone) edit(commands ...string) {
	p.t.Helper()
	command(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: commands})
	command(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp"})
}

// pasteThread is two steps: copy the whole page, and paste it on the game master's.
func (p *phone) pasteThread(e *event, th *thread) {
	p.t.Helper()
	html := "<h1>Spring Bunco</h1><nav>1 2 3 Next</nav>" + strings.Join(th.posts, "")
	command(p, page.Navigate, page.NavigateParams{URL: "data:text/html;charset=utf-8," + url.PathEscape(html)})
	p.see("Like Reply")
	p.edit("selectAll", "copy")
	p.steps++
	p.open(e.page("forum")).fill("Paste the thread here", "")
	p.edit("paste")
}

// forumStage opens stage 1 at three tables, and returns their threads, from the High Table down.
func forumStage(s *site) (e *event, threads [3]*thread) {
	people := strings.Fields("Ann Bea Cy Di Eve Fay Gus Hal Ida Jo Kit Lu")
	e = s.create(fields{"title": "Spring Bunco", "preset": "forum", "dice": "typed", "players": people})
	e.act(fields{"type": "next-round"})
	e.act(fields{"type": "next-round"})
	g := e.replay()
	for i, table := range g.Current().Tables {
		threads[i] = &thread{}
		for turn := range threads[i].players {
			threads[i].players[turn] = g.Names(table.Seats[(table.Seats.Of(table.Holder())+turn)%4])
		}
		threads[i].post("Gwen", "Stage 1 is open. We want ones, and 1 1 1 is a Bunco!")
	}
	return e, threads
}

// wantRolls checks the whole record, as in "Ann 142".
func (e *event) wantRolls(want ...string) {
	e.site.t.Helper()
	g := e.replay()
	var got []string
	for _, roll := range e.rolls() {
		got = append(got, fmt.Sprintf("%s %d%d%d", g.Names(roll.Player), roll.Dice[0], roll.Dice[1], roll.Dice[2]))
	}
	wantText(e.site.t, strings.Join(got, ", "), strings.Join(want, ", "))
}

func TestAStageFromPastedPagesInFiveStepsAVisit(t *testing.T) {
	needAxe(t)
	s := newSite(t)
	e, threads := forumStage(s)
	high, medium, low := threads[0], threads[1], threads[2]
	h, m, l := high.players, medium.players, low.players
	host := s.phone("the game master").open(e.hostLink())

	low.post(l[0], "Come on, ones!<br>1 4 2 (1), 1 4 2 (1), 2 3 5 (0)")
	low.post(l[1], "<blockquote>"+l[0]+" said:<br>1 4 2 (1), 1 4 2 (1), 2 3 5 (0)</blockquote>Nice. I rolled 3, 4, 6")
	host.pasteThread(e, low)
	host.see("4 new rolls", "Low Table, now 2–0")
	host.inspect("preview")
	host.tap("Save 4 rolls")
	host.wantToCopy("turn-3", "@"+l[2])
	host.wantSteps("a visit with a quote", 4)

	medium.post("xX_Roller_Xx", "xX_Roller_Xx threw 3 6-faced dice. Total: 6<br>"+pictures("114"))
	medium.post("xX_Roller_Xx", "xX_Roller_Xx threw 3 6-faced dice. Total: 12<br>"+pictures("246"))
	host.pasteThread(e, medium)
	host.see("1 question for you", "Nobody at the tables is called xX_Roller_Xx")
	host.inspect("handle")
	host.tap(m[0])
	host.tap("Save 2 rolls")
	host.wantToCopy("turn-2", "@"+m[1])
	host.wantSteps("a visit with pictures and a new handle", 5)

	low.post(l[0], "No sign of her, so here goes.<br>1 5 6<br>4 4 5")
	low.post(l[3], "2 2 6")
	host.pasteThread(e, low)
	host.see("4 saved already")
	host.inspect("late-partner")
	host.tap("It was for their partner, " + l[2])
	host.tap("Save 3 rolls")
	host.wantToCopy("turn-3", "@"+l[0])
	host.wantSteps("a visit with a late partner", 5)

	medium.post(m[1], "2 3 3 5")
	medium.post(m[2], "Rolled 3d6 : 4, 5, 6, total 15")
	host.pasteThread(e, medium)
	host.see("A roll is three dice, and this has 4", "2 saved already")
	host.inspect("typo")
	host.fill("What do the dice show?", "235")
	host.press("\r")
	host.tap("Save 2 rolls")
	host.wantToCopy("turn-2", "@"+m[3])
	host.wantSteps("a visit with a typo", 5)

	host.resize(laptop)
	high.post(h[0], "2 4 6")
	high.post(h[1], pictures("111")+" BUNCO!")
	host.pasteThread(e, high)
	host.see("This rings the bell")
	host.inspect("bell")
	host.tap("Yes, save and ring the bell")
	host.see("Stage 1 is over", "Did you leave out some rolls?")
	host.wantToCopy("round-over-1", "The end of stage 1")
	host.wantSteps("the last visit", 4)

	e.wantRolls(l[0]+" 142", l[0]+" 142", l[0]+" 235", l[1]+" 346", m[0]+" 114", m[0]+" 246",
		l[2]+" 156", l[2]+" 445", l[3]+" 226", m[1]+" 235", m[2]+" 456", h[0]+" 246", h[1]+" 111")
}

func TestAClumsyPasteSavesEachRollOnce(t *testing.T) {
	needAxe(t)
	s := newSite(t)
	e, threads := forumStage(s)
	low := threads[2]
	first := low.players[0]
	mobile, desk := s.phone("her phone").open(e.hostLink()), s.laptop("her laptop").open(e.hostLink())

	// She taps the same dice in on both, and the roll would keep the turn.
	low.post(first, strings.Repeat(`<img class="dice" src="data:," width="20" height="20">`, 3))
	for _, p := range []*phone{mobile, desk} {
		p.pasteThread(e, low)
		p.see("The dice can’t be seen")
		p.inspect(fmt.Sprint("unseen-", p.screen.width))
		for _, face := range []string{"1", "4", "2"} {
			p.waitTo("tap a "+face, func() bool {
				return p.touch(ask[*point](p, "controlAt", `.in-doubt .faces [value="`+face+`"]`))
			})
		}
		p.see("1 new roll")
	}
	mobile.tap("Save 1 roll")
	mobile.see("1 roll saved")
	desk.tap("Save 1 roll")
	desk.see("The game has moved on", "No new rolls", "1 saved already")
	desk.screenshot("moved-on")
	desk.tap("Done")
	desk.see("Stage 1 of")

	// A thread from some other game saves nothing, and asks about its names.
	other := &thread{}
	other.post("Mo", "1 1 1")
	mobile.pasteThread(e, other)
	mobile.tap("Not a player")
	mobile.see("No new rolls")
	mobile.tap("Done")
	mobile.see("Stage 1 of")
	e.wantRolls(first + " 142")
}

func TestAMissingRollAndANicknameAreSettledInThePreview(t *testing.T) {
	needAxe(t)
	s := newSite(t)
	e, threads := forumStage(s)
	l := threads[2].players
	host := s.phone("the game master").open(e.hostLink()).open(e.page("forum"))

	host.fill("Paste the thread here", "Sunshine: 2 3 5\n"+l[2]+": 2 2 4\n"+l[3]+": 5 5 6")
	host.tap("See how it reads")
	host.tap(l[0])
	host.see("Is a roll missing before this one?")
	host.inspect("missing")
	host.fill("What did "+l[1]+" roll?", "346")
	host.press("\r")
	host.tap("Save 4 rolls")
	host.wantToCopy("turn-3", "@"+l[0]) // and not the nickname, which would call nobody
	e.wantRolls(l[0]+" 235", l[1]+" 346", l[2]+" 224", l[3]+" 556")

	host.tap("Forum names that are remembered")
	host.see("Sunshine is " + l[0])
}
