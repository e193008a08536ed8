package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bunco/internal/bunco/game"
	"bunco/internal/server/api"
)

// unhurried is a classic event with no clocks, whose one round no roll is likely to end.
func unhurried(players ...string) fields {
	return fields{"title": "Bunco night", "dice": "rolled", "players": players, "rules": fields{
		"seating": "signup", "games": 1, "rounds": 1, "goal": 100, "turn_time": "0s", "roll_gap": "0s",
	}}
}

func TestTwoGuestsWithOneName(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried("Bea", "Cyd"))
	host := s.phone("the host").open(e.hostLink())
	first := s.phone("Ann").open(e.joinLink()).join("Ann")
	second := s.phone("the other Ann").open(e.joinLink())
	second.fill("Your name", "Ann")
	second.tap("Join")
	second.tap("No, I’m someone else")
	second.see("You’re in, Ann (2)", "Someone else here has your name")
	first.see("You’re in, Ann!", "Ann (2)")
	host.see("4 playing", "Ann (2)")

	host.tap("Start playing")
	first.see("Head table", "Ann you")
	second.see("Head table", "Ann (2) you")

	second.tap("Your name and link")
	second.fill("Name", "Ann B")
	second.tap("Save")
	first.see("Ann B")
	first.seeNo("Ann (2)")
}

func TestACoupleOnOnePhone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried())
	couple := s.phone("the couple").open(e.joinLink()).join("Ann")
	couple.open(e.joinLink()).see("Carry on as Ann")
	couple.fill("Someone else sharing this phone?", "Bob")
	couple.tap("Join")
	couple.see("You’re in, Bob")
	others := e.party(s.phone("Cyd").open(e.joinLink()).join("Cyd"), s.phone("Dot").open(e.joinLink()).join("Dot"))
	e.act(fields{"type": "next-round"})

	for rollers := map[string]bool{}; len(rollers) < 2; {
		now := others.playUntil("the couple’s turn", func(now api.State) bool { return others.phones[*now.Tables[0].Turn] == nil })
		holder, rolled := e.replay().Player(*now.Tables[0].Turn), len(e.rolls())
		if !strings.HasSuffix(couple.address(), string(holder.ID)) {
			couple.tap(holder.Name + "’s turn!")
		}
		couple.see(holder.Name + " you")
		e.party(couple).playUntil("a roll", func(api.State) bool { return len(e.rolls()) > rolled })
		if roll := e.rolls()[rolled]; roll.Player != holder.ID || roll.By != "" {
			t.Fatalf("%s’s roll was saved as %+v", holder.Name, roll)
		}
		rollers[holder.Name] = true
	}
	couple.open("/").see("Playing as Bob and Ann")
}

func TestTheWatchingLink(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried("Ann", "Bea", "Cyd", "Dot"))
	watcher := s.phone("a watcher").open(watchingLink(s, e))
	watcher.see("Not started yet", "Ann", "Dot")
	if got, want := watcher.address(), e.page("tables"); got != want {
		t.Errorf("the address bar shows %s, want %s", got, want)
	}

	e.act(fields{"type": "next-round"})
	watcher.tap("Head table")
	watcher.see("’s turn")
	e.act(fields{"type": "roll", "table": 1})
	watcher.see("Latest rolls", "Rolled for "+e.replay().Player(e.rolls()[0].Player).Name)
	if buttons := watcher.texts("button"); len(buttons) > 0 {
		t.Errorf("a watcher can press %q", buttons)
	}
	watcher.open(e.page("host")).see("This page is for the host")
}

func TestAPhoneThatLosesTheWiFi(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried("Ann", "Bea", "Cyd", "Dot"))
	e.act(fields{"type": "next-round"})
	holder := e.replay().Player(*e.state().Tables[0].Turn)
	p := s.phone(holder.Name).open(e.playerLink(slices.Index([]string{"Ann", "Bea", "Cyd", "Dot"}, holder.Name)))

	p.goOffline()
	p.tap("Your turn")
	p.see("We can’t reach the game", "Reconnecting")
	e.act(fields{"type": "roll", "table": 1})
	p.goOnline()
	p.see("Rolled for you")
	p.seeNo("Reconnecting")
	if rolls := e.rolls(); len(rolls) != 1 {
		t.Errorf("the record has %+v, want the host’s roll alone", rolls)
	}
}

func TestArrivalsLeaveTheHostsTypingAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried())
	host := s.phone("the host").open(e.hostLink())
	host.tap("Add someone else")
	host.fill("Add someone", "Marg")
	s.phone("Bea").open(e.joinLink()).join("Bea")
	host.see("1 playing")
	host.press("aret", kb.Enter)
	host.see("2 playing", "Margaret")
	host.waitTo("see the field emptied", func() bool { return host.value("Add someone") == "" })
}

func TestALatecomerTakesASeat(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(unhurried("Ann", "Bea", "Cyd", "Dot"))
	e.act(fields{"type": "next-round"})
	ann, eve := s.phone("Ann").open(e.playerLink(0)), s.phone("Eve").open(e.joinLink())
	eve.fill("Your name", "Eve")
	eve.tap("Join")
	eve.see("Waiting for a seat", "1st in line")

	host := s.phone("the host").open(e.hostLink())
	host.see("1 person waiting")
	host.tap("hand over someone’s seat")
	host.tap("Ann")
	host.choose("Who takes the seat?", "Eve")
	host.tap("Hand over the seat")
	eve.see("Head table", "Eve you")
	ann.see("Sitting out")
	if now := e.state(); now.Phase != game.Playing || now.Tables[0].Seats.Of(e.made.Players[0].ID) >= 0 {
		t.Errorf("Ann is still seated: %s", encode(t, now))
	}
}
