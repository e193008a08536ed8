package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/event/look"
)

func (p *phone) wantHeader(colour string) {
	p.t.Helper()
	p.waitTo("see the header turn "+colour, func() bool {
		return evaluate[string](p, `getComputedStyle(document.querySelector(".top")).backgroundColor`) == colour
	})
}

func (p *phone) seeImage(selector string, width int) {
	p.t.Helper()
	p.waitTo(fmt.Sprint("see ", selector, ", ", width, " wide"), func() bool {
		return evaluate[int](p, "document.querySelector("+encode(p.t, selector)+")?.naturalWidth ?? 0") == width
	})
}

// choosePhoto puts a JPEG in the page's file field, as the phone's own chooser would.
func (p *phone) choosePhoto(width, height int) {
	p.t.Helper()
	evaluate[bool](p, fmt.Sprintf(`new Promise((done) => Object.assign(document.createElement("canvas"), { width: %d, height: %d }).toBlob((jpeg) => {
		const [field, chosen] = [document.getElementById("file"), new DataTransfer()];
		chosen.items.add(new File([jpeg], "photo.jpg"));
		field.files = chosen.files;
		done(field.dispatchEvent(new Event("change", { bubbles: true })));
	}, "image/jpeg"))`, width, height))
}

func TestAThemeAndAPictureReachEveryPage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": longTitle, "dice": "tallied", "players": worldNames})
	e.act(fields{"type": "set-invitation", "title": longTitle, "day": "2027-03-06", "time": "19:00", "zone": "UTC", "where": "The Lower Hall"})
	host, player := s.phone("the host").open(e.hostLink()).open(e.page("look")), s.phone("a player").open(e.playerLink(1))
	loaded := player.loadedAt()
	host.tap("Winter")
	player.wantHeader("rgb(24, 42, 98)")

	host.attach("Choose a photo", "notes.txt", "Not a picture")
	host.tap("Use this picture")
	host.see("That file is not a picture")
	host.choosePhoto(2800, 700)
	player.seeImage(".own-picture", 1400)
	host.see("Choose another picture")
	host.inspect("look")
	player.inspect("lobby")

	guest := s.phone("a guest").open(e.joinLink())
	guest.see("Sat 6 March", "The Lower Hall")
	guest.seeImage(".own-picture", 1400)
	guest.inspect("join")
	guest.tap("Not here yet?")
	guest.see("6 people going")
	if html := evaluate[string](guest, "document.documentElement.outerHTML"); strings.Contains(html, "李") || !strings.Contains(html, `/picture?v=`) {
		t.Errorf("the invitation names a guest, or lacks the picture: %s", html)
	}
	for _, theme := range look.Themes() {
		e.act(fields{"type": "set-look", "theme": theme})
		guest.open("/i/" + string(e.made.JoinCode)).inspect(string(theme))
	}

	host.tap("Remove the picture")
	host.tap("Yes, remove it")
	player.seeImage(".own-picture", 0)
	if player.loadedAt() != loaded {
		t.Error("the player’s page was loaded again")
	}
}

func TestTheLobbyGreetsEachArrivalOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	people := crowd(8)
	e := s.tallied(people, fields{})
	e.act(fields{"type": "use-check-in", "on": true})
	e.act(fields{"type": "plan-seats", "tables": [][]string{{"p1", "p2", "p3", "p4"}, {"p5", "p6"}}})
	arrive := func(n int) { e.act(fields{"type": "check-in", "player": fmt.Sprint("p", n), "on": true}) }
	arrive(1)
	tv := s.laptop("the TV").open(e.hostLink()).open(e.page("screen"))
	tv.see("1 of 8 here")
	evaluate[bool](tv, `window.greeted = [], new MutationObserver((changes) => {
		for (const card of changes.flatMap((change) => [...change.addedNodes])) if (card.matches?.(".greetings p")) greeted.push(card.textContent.trim());
	}).observe(document.body, { childList: true, subtree: true }), true`)
	for _, n := range []int{5, 2, 8} {
		arrive(n)
	}
	s.call(http.MethodPost, "/join", "", encode(t, fields{"code": e.made.JoinCode, "name": "Zoë"}))
	tv.see("5 of 9 here")
	want := []string{"Welcome, " + people[1] + " Table 1", "Welcome, " + people[4] + " Table 2", "Welcome, " + people[7] + " Table 2", "Welcome, Zoë"}
	tv.waitTo("greet four people, and stop", func() bool { return evaluate[int](tv, "greeted.length") >= 4 && len(tv.texts(".greetings p")) == 0 })
	if got := slices.Sorted(slices.Values(evaluate[[]string](tv, "greeted"))); !slices.Equal(got, want) {
		t.Errorf("it greeted %q, want %q", got, want)
	}
	if taken := tv.texts(".sitter.taken"); len(taken) != 5 {
		t.Errorf("the chairs that are taken are %q", taken)
	}
	tv.inspect("lobby")
	s.phone("a player").open(e.playerLink(4)).see("You start at table 2")

	e.act(fields{"type": "use-check-in"})
	tv.see("9 people here")
	if got := evaluate[[]string](tv, "greeted"); len(got) != len(want) {
		t.Errorf("giving up checking in greeted %q", got)
	}
	s.call(http.MethodPost, "/join", "", encode(t, fields{"code": e.made.JoinCode, "name": "<b>Mo"}))
	tv.waitTo("greet Mo", func() bool { return slices.Contains(evaluate[[]string](tv, "greeted"), "Welcome, <b>Mo") })
}

func TestAClickerRunsThePrizeGivingToItsPicture(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": longTitle, "dice": "cards", "players": worldNames, "rules": fields{
		"games": 1, "rounds": 1, "prizes": []fields{{"for": "points", "amounts": []int{50, 20, 10, 5, 2, 1}}},
	}})
	e.nextRound()
	for i, points := range []int{90, 80, 80, 60, 50, 40} {
		e.act(fields{"type": "card", "player": fmt.Sprint("p", i+1), "game": 1, "points": points})
	}
	e.act(fields{"type": "end"})
	tv, winner := s.laptop("the TV").open(e.hostLink()).open(e.page("screen")), s.phone("the winner").open(e.playerLink(0))
	const nextButton = `JSON.stringify(document.querySelector(".go-on").getBoundingClientRect())`
	evaluate[bool](tv, "document.fonts.ready.then(() => true)")
	place := evaluate[string](tv, nextButton)
	for i, step := range []struct{ key, shows, withholds string }{
		{" ", "First, the runners-up", "Людмила"},
		{kb.ArrowRight, "Людмила", "देवी"},
		{kb.PageDown, "देवी", "李小龍"},
		{" ", "李小龍", "Maria"},
		{" ", "Maria", "And in"},
		{kb.ArrowLeft, "And in 1st place", "Maria"},
		{" ", "Maria", "And in"},
		{" ", "Save the picture", "The top prize"},
	} {
		tv.press(step.key)
		tv.see(step.shows)
		tv.seeNo(step.withholds)
		tv.glimpse(fmt.Sprint("step-", i))
		if now := evaluate[string](tv, nextButton); now != place {
			t.Errorf("at %q the button has moved from %s to %s", step.shows, place, now)
		}
		if i == 4 {
			winner.see("That’s you! You won:")
			winner.inspect("cheer")
			tv.inspect("podium")
		}
	}
	tv.waitTo("offer the picture", func() bool { return len(tv.texts(`#keepsake-save[href^="blob:"][download$=".png"]`)) == 1 })
	tv.inspect("keepsake")
	winner.tap("See the results picture")
	winner.seeImage("#keepsake-image", 1080)
	winner.inspect("results")
}

func TestAListedGuestIsExpectedAndACancelledEventSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(1), fields{})
	e.act(fields{"type": "import", "text": "Mo\nJo", "reply": "yes"})
	tv := s.laptop("the TV").open(e.hostLink()).open(e.page("screen"))
	tv.see("3 people expected", "You’ll get your table when play starts")
	tv.seeNo("Table 1")

	e.act(fields{"type": "set-invitation", "title": "Friday", "day": "2027-03-06", "zone": "UTC"})
	player := s.phone("a player").open(e.playerLink(0))
	player.see("Add it to my calendar")
	e.act(fields{"type": "call-off", "on": true})
	for _, p := range []*phone{tv, player, s.phone("a guest").open("/i/" + string(e.made.JoinCode)), s.phone("a late guest").open(e.joinLink())} {
		p.see("This event is cancelled.")
		for _, offer := range []string{"calendar", "Can you come", "Change your reply", "to join"} {
			p.seeNo(offer)
		}
	}
	player.inspect("cancelled")
}
