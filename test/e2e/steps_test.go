package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/server/web/ui"
)

// These tests hold the counts of steps that the README gives.

func (p *phone) wantSteps(job string, want int) {
	p.t.Helper()
	if p.steps != want {
		p.t.Errorf("%s took %d steps, want %d", job, p.steps, want)
	}
	p.steps = 0
}

// tapLarge presses the page's one large button, which must have the label.
func (p *phone) tapLarge(label string) {
	p.t.Helper()
	p.seeIn("main .button.big", label)
	p.tap(label)
}

// copy presses a button, and returns what it put on the clipboard.
func (p *phone) copy(label string) (text string) {
	p.t.Helper()
	before := ask[string](p, "copied")
	p.tap(label)
	p.waitTo("copy with "+label, func() bool {
		text = ask[string](p, "copied")
		return text != "" && text != before
	})
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(text)
}

// goTo opens one of the host's other pages from the Host page.
func (p *phone) goTo(label string) {
	p.t.Helper()
	p.tap("Everything else")
	p.tapIn("#everything-else", label)
}

// repair presses one of the Host page's ways to put something right.
func (p *phone) repair(label string) {
	p.t.Helper()
	p.see("Put something right")
	if !evaluate[bool](p, `document.getElementById("repairs").open`) {
		p.tap("Put something right")
	}
	p.tapIn("#repairs", label)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func (p *phone) planAParty() {
	p.t.Helper()
	p.tap("Host an event")
	p.pick("Which day?", "2099-03-07")
	p.pick("What time?", "19:00")
	p.fill("Where?", "Nora’s, 12 Elm Street")
	p.tap("Paper scorecards")
	p.tap("Create the event")
}

func TestFromTheHomePageToAnInvitationInSevenSteps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host := s.phone("the host").open("/")
	host.planAParty()
	host.seeIn("main .button.big", "Copy the invitation")
	host.see("can’t be reached from people’s homes")
	wantText(t, host.copy("Copy the invitation"), `You’re invited to Bunco night!
When: Saturday 7 March 2099, 7:00 pm
Where: Nora’s, 12 Elm Street

Please let me know if you can come, and who you’re bringing.`)
	host.wantSteps("an invitation", 7)

	e := s.eventOn(host)
	e.act(fields{"type": "import", "text": "Ann\nBea\nCy\nDi", "reply": "invited"})
	host.see("4 yet to reply")
	lastRow := func() float64 { return evaluate[float64](host, `document.getElementById("person-p4").offsetTop`) }
	before := lastRow()
	for _, tick := range []string{"Yes: Ann", "No: Bea", "Maybe: Cy", "Yes: Di"} {
		host.tap(tick)
		answer, _, _ := strings.Cut(tick, ":")
		host.seeIn(`[aria-pressed=true][aria-label="`+tick+`"]`, answer)
		if now := lastRow(); now != before {
			t.Errorf("after %s the rows have moved from %v to %v", tick, before, now)
		}
	}
	host.see("2 coming")
	host.tap("Yes: Di") // a slip
	host.see("1 coming, 1 maybe, 1 can’t, 1 yet to reply")
	wantText(t, host.copy("Copy the reminder"), `Don’t forget Bunco night!
When: Saturday 7 March 2099, 7:00 pm
Where: Nora’s, 12 Elm Street

Coming: Ann
Still to hear from: Cy and Di
3 more would fill the tables.

If your plans change, please let me know.`)

	host.goTo("Date and place")
	host.pick("Which day?", "2099-03-14")
	host.tap("Save the invitation")
	host.see("Tell them it has moved")
	wantText(t, host.copy("Copy the message"), `Change of plan! Bunco night has moved from Saturday 7 March 2099.
When: Saturday 14 March 2099, 7:00 pm
Where: Nora’s, 12 Elm Street

Please let me know if you can still come.`)

	host.see("Who’s coming?")
	host.goTo("Date and place")
	host.tap("Postpone it")
	host.tap("Yes, postpone it")
	host.see("Tell them it’s postponed")
	wantText(t, host.copy("Copy the message"), "Sorry, everyone: Bunco night, on Saturday 14 March 2099, is postponed. I’ll send the new date as soon as I have it.")

	host.goTo("Date and place")
	host.tap("Cancel it")
	host.tap("Yes, cancel it")
	host.see("It’s cancelled")
	wantText(t, host.copy("Copy the message"), "Sorry, everyone: Bunco night is cancelled. I hope we can play another time.")
	host.tap("It’s back on")
	host.see("Choose the new day")
}

func TestOnTheInternetTheInvitationsLinkTakesAReply(t *testing.T) {
	t.Parallel()
	s := newPublicSite(t)
	host := s.phone("the host").open("/")
	host.planAParty()
	words := strings.Fields(host.copy("Copy the invitation"))
	s.phone("a guest").open(words[len(words)-1]).sayYes("Ann", "")
	host.see("Who’s coming?", "Ann", "1 coming")
}

// A clubCard is what the nth of twelve has at the end of one of four games. Ann wins most.
func clubCard(nth, game int) (wins, losses, buncos int) {
	wins = (nth*5 + game) % 6
	if nth == 0 {
		wins = 6
	}
	return wins, 6 - wins, nth / 11
}

func TestAPaperNightOfTwelve(t *testing.T) {
	t.Parallel()
	// Each row of cards is typed for these games together.
	for name, night := range map[string]struct {
		typings [][]int
		presses int
	}{
		"with totals for the night": {[][]int{{1, 2, 3, 4}}, 8},
		"with a card for each game": {[][]int{{1}, {2}, {3}, {4}}, 12},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			people := crowd(12)
			e := s.create(fields{"title": "Bunco night", "preset": "classic", "dice": "cards", "players": people})
			host := s.laptop("the host").open(e.hostLink())

			host.tapLarge("Print everything for the night")
			host.waitTo("see the print window", func() bool { return ask[int](host, "printed") == 1 })
			host.seeIn(".paper-card bdi:first-child:not(h2 *)", people...)
			host.see("Table 3", "How we play", "Your way back in")
			host.tapLarge("Done: back to hosting")
			host.tapLarge("Start playing")
			host.tapLarge("Type the scores")
			host.see("12 cards still to type")
			host.seeIn(".entries > :first-child label", "Wins", "Losses", "Buncos")

			want := make([]record.Totals, len(people))
			for _, games := range night.typings {
				if len(games) == 1 {
					if games[0] == 1 {
						host.tap("Game 1")
					} else {
						host.tapLarge(fmt.Sprint("Next: the cards for game ", games[0]))
					}
					host.see(fmt.Sprint("Cards for game ", games[0]), "12 cards still to type")
				}
				host.tabTo("Ann Wins")
				for nth := range people {
					var typed record.Totals
					for _, game := range games {
						wins, losses, buncos := clubCard(nth, game)
						typed.Add(record.Totals{Wins: wins, Losses: losses, Buncos: buncos})
					}
					want[nth].Add(typed)
					host.press(ui.Number(typed.Wins), kb.Enter, ui.Number(typed.Losses), kb.Enter, ui.Number(typed.Buncos), kb.Enter)
				}
				host.see("Every card is in")
				host.settle()
			}

			host.glimpse("typed")
			host.tapIn("#finish", "Bea")
			host.tapLarge("Finish, and give out the prizes")
			host.tap("Start the prize-giving")
			host.see("Holding the Bear")
			host.tap("Show who won")
			host.seeIn(".winner strong", "Bea")
			host.wantSteps("a paper night", night.presses)

			got := ui.Map(e.replay().Standings(), func(p game.Standing) record.Totals { return p.Totals })
			if !slices.Equal(got, want) {
				t.Errorf("the record comes to %v, want %v", got, want)
			}
		})
	}
}

func TestAGuestTypesHerOwnCard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Bunco night", "preset": "classic", "dice": "cards", "players": crowd(4)})
	e.nextRound()
	host := s.phone("the host").open(e.hostLink())
	send := func(nth int, wins string) *phone {
		guest := s.phone("a guest").open(e.playerLink(nth))
		guest.fill("Wins", wins)
		guest.fill("Losses", "10")
		guest.fill("Buncos", "2")
		guest.tap("Send it to the host")
		guest.see("Sent, and waiting for the host")
		return guest
	}
	ann, bea := send(0, "14"), send(1, "41")
	send(2, "13")
	host.see("3 cards sent from phones", "51 wins and losses, but the night has 24 rounds")
	ann.inspect("own-card")
	host.inspect("handed-in")
	if got := e.replay().Standings()[0].Totals; got != (record.Totals{}) {
		t.Errorf("Ann’s card counts before it is accepted: %v", got)
	}
	host.tap("Accept the 2 with no warning")
	ann.see("The host has it: The whole night. Wins: 14, Losses: 10, Buncos: 2")
	host.see("1 card sent from phones", "2 cards still to type")
	host.tap("Send back: Bea")
	bea.seeNo("Sent, and waiting")

	// A game's card is never added to totals for the night.
	host.open(e.page("entry?game=1")).typeRow(".entries", 4, 2, 0)
	host.see("This takes away Ann’s totals for the whole night")
	wins := ui.Map(e.replay().Standings(), func(p game.Standing) int { return p.Wins })
	if !slices.Equal(wins, []int{14, 0, 13, 0}) {
		t.Errorf("the wins are %v", wins)
	}
	host.tap("It’s right")
	host.tap("Save")
	host.see("✓ Saved")
	if got := e.replay().Standings()[0].Wins; got != 4 {
		t.Errorf("Ann has %d wins, want her card’s 4", got)
	}
}
