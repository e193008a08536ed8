package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestANightOfTwentyTwoOnCardsByKeyboard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host := s.laptop("the host").open("/")
	enter := func(label string, then ...string) {
		t.Helper()
		host.tabTo(label)
		host.press(kb.Enter)
		host.see(then...)
	}
	enter("Host an event", "How do you play?")
	host.tabTo("Paper scorecards")
	host.press(" ")
	enter("Its name and rules")
	host.tabTo("The usual")
	host.press(kb.ArrowDown, kb.ArrowDown)
	enter("Create the event", "Who’s playing?")
	enter("I’ll add them as they arrive", "Add someone")
	people := crowd(22)
	host.tabTo("Add someone")
	for i, name := range people {
		host.press(name, kb.Enter)
		host.see(fmt.Sprint(i+1, " playing"))
		host.waitTo("see the field emptied", func() bool { return host.value("Add someone") == "" })
	}
	host.see("6 tables with 2 ghosts")
	enter("Big screen", "Leave the big screen")
	enter("Start playing", "Find your first table")
	if seated := host.texts(".seating strong"); !slices.Equal(seated, people) {
		t.Errorf("the big screen seats %q", seated)
	}

	totals := make([]int, len(people))
	for game := 1; game <= 2; game++ {
		for round := 1; round <= 10; round++ {
			if game+round > 2 {
				host.see(fmt.Sprintf("Game %d, round %d of 10", game, round), "Roll for")
			}
			if enter("Ring the bell", "Ring it again"); round < 10 {
				host.see("That’s the bell!")
				enter(fmt.Sprint("Start round ", round+1))
			}
		}
		host.see(fmt.Sprint("That’s the end of game ", game))
		enter("Type the cards", "22 cards still to type")
		host.tabTo("Ann Points")
		// The host types on without waiting for the page.
		for i := range people {
			points := 60 + (i*37+game*53)%101
			totals[i] += points
			host.press(strconv.Itoa(points), kb.Enter)
		}
		host.see("Every card is in")
		host.settle()
		if game == 1 {
			enter("On with the game", "Put something right")
			enter("Big screen", "Leave the big screen")
			enter("Start game 2")
		}
	}
	enter("Finish, and give out the prizes", "That’s the game!")
	enter("Start the prize-giving", "And it goes to")
	host.press(kb.Enter)
	best := slices.Max(totals)
	host.seeIn(".winner", fmt.Sprintf("%s %d points", people[slices.Index(totals, best)], best))

	var rows []string
	for i, name := range people {
		rows = append(rows, fmt.Sprint(name, " ", totals[i]))
	}
	host.wantStandings(s.eventOn(host), rows...)
}

func TestADoubtfulCardIsQuestioned(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Cards", "preset": "hall", "dice": "cards", "players": crowd(4)})
	e.nextRound()
	host := s.laptop("the host").open(e.hostLink()).open(e.page("entry"))
	host.tap("Game 1")
	host.see("Cards for game 1")
	host.typeRow(".entries", 1200, "l2", 95, 80)
	host.see("1200 is a huge score", "“l2” is not a whole number", "2 rows not saved", "2 cards still to type")
	if got := strings.Join(host.boxes(".entries"), " "); got != "1200 l2 95 80" {
		t.Errorf("the boxes hold %s", got)
	}
	host.tap("It’s right")
	host.typeRow(".entries > :nth-child(2)", 12)
	host.see("Every card is in")
	host.wantStandings(e, "Ann 1200", "Bea 12", "Cy 95", "Di 80")
}
