package e2e

import (
	"cmp"
	"fmt"
	"math"
	"testing"
)

// padTour shows a pad in every state.
func padTour(t *testing.T, people []string, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.create(fields{"title": title, "preset": "forum", "dice": "tallied", "players": people, "rules": fields{
		"rounds": 2, "wipeout": true, "target_order": []int{2}, "after_bell": "finish-turn", "tie": "lap",
	}})
	host := s.phone("the host").open(e.hostLink())
	pad, other := e.pad(host, 1), e.pad(host, 2)
	at.visit(pad, "idle", "This phone will keep")
	e.nextRound()
	at.visit(pad, "pick", "’s partner?")
	pad.tapIn("main", "")
	at.visit(pad, "picked", "when every table has picked")
	e.nextRound()
	at.visit(pad, "blank", "The highest starts")
	pad.score(1, "+2")
	at.visit(pad, "racing", "First to 21")
	other.score(0, "+1")
	at.visit(other, "following", "Head table: 2 of 21")
	pad.tap("Final")
	at.visit(pad, "too-soon", "Neither team has 21")
	pad.tap("Go back")
	pad.score(0, "+1")
	pad.score(0, "Bunco!")
	at.visit(pad, "who", "Who rolled the")
	pad.tapIn(sideOf(0)+" .pop", "")
	at.visit(pad, "goal", "Ring the bell", "Bunco: ")
	pad.tap("Ring the bell")
	at.visit(pad, "bell", "Stop rolling")
	pad.pressFinal()
	at.visit(pad, "final", "Stay here", "Go to table 2")

	other.see("mid-turn")
	other.goOffline()
	other.score(1, "+1")
	at.visit(other, "level-unsent", "If level", "1 tap not sent")
	other.tap("Final")
	at.visit(other, "tie", "won the tie")
	other.tap("Final")
	e.act(fields{"type": "sheet", "round": 1, "table": 2, "points": []int{3, 0}})
	other.goOnline()
	at.visit(other, "clash", "Another phone")
	e.final(1, 2, 3, 0)
	e.nextRound()
	e.nextRound()
	at.visit(other, "closed", "That round is closed")
	pad.see("The highest starts")
	pad.tap("We sat differently")
	at.visit(pad, "sat-differently", "belongs at another table")
	pad.tap("We sat differently")
	e.final(2, 1, 21, 0)
	e.final(2, 2, 3, 0)
	at.visit(pad, "over", "See who won")
	at.visit(s.phone("a player").open(e.playerLink(0)).open(e.page("pad/3")), "moved-on", "You’re not at table 3")
}

// deskTour shows the host's pages of a tallied night, and what a player sees of it.
func deskTour(t *testing.T, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.tallied(awkwardNames, fields{"games": 1, "rounds": 2, "bear": "bunco"})
	host, player := s.laptop("the host").open(e.hostLink()), s.phone("a player").open(e.playerLink(0))
	at.visit(host, "door", "Print everything")
	e.nextRound()
	e.act(fields{"type": "add-player", "name": "Late " + long})
	at.visit(host, "desk", "No score yet", "in place of a ghost")
	at.visit(player, "player", "Head table")
	at.visit(host.open(e.page("people/"+string(e.made.Players[0].ID))), "person", "the Bear")
	at.visit(host.open(e.page("reseat")), "reseat-later", "will be ready then")
	at.visit(host.open(e.page("entry")), "grid", "No score yet")
	host.tapIn(gridRow(1, 2), "Add Bunkos")
	host.typeRow(gridRow(1, 1), 12, 3, 5, 5)
	at.visit(host, "grid-questions", "Neither team reached", "won the tie-break")
	host.tap("It’s right")
	host.typeRow(gridRow(1, 2), 5, 6)
	host.see("Every table is in")
	at.visit(player, "player-moves", "table 2")
	at.visit(host.open(e.page("host")), "desk-between", "Every table is in")
	at.visit(host.open(e.page("reseat")), "reseat", "Without a seat")
	e.nextRound()
	e.final(1, 1, 3, 21)
	at.visit(host.open(e.page("seats")), "seats", "Where did they really sit next?")
	e.act(fields{"type": "end"})
	host.open(e.page("host")).tap("Break a tie")
	host.tap("Roll off for")
	at.visit(host, "roll-off", "Who came 1st")
	at.visit(host.open(e.page("print")), "print", "Results, for Excel")
	for _, sheet := range sheets {
		at.visit(host.open(e.page("print/"+sheet)), "print-"+sheet[:4], "Back to the list")
	}
}

// cardsTour shows what differs when people keep their own cards.
func cardsTour(t *testing.T, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.create(fields{"title": title, "dice": "cards", "players": awkwardNames, "rules": fields{"games": 2, "rounds": 1}})
	host := s.laptop("the host").open(e.hostLink())
	at.visit(host, "door", "Print everything")
	at.visit(host.open(e.page("print/night")), "print-night", "Circle W")
	host.open(e.page("host"))
	e.nextRound()
	e.act(fields{"type": "bell"})
	at.visit(host, "desk", "Type the cards for game 1")
	at.visit(host.open(e.page("screen")), "screen-cards-due", "Add up your card")
	host.open(e.page("entry")).typeRow(".entries", 4, 4, 4)
	at.visit(host, "grid", "It’s right")
	host.typeRow(".entries", 1, 0, 1)
	host.see("✓ Saved")
	e.nextRound()
	at.visit(host.open(e.page("screen")), "screen-number", "Roll for 1s")
	host.open(e.page("host")).repair("Finish the event now")
	at.visit(host, "finish", "Cards not typed yet")
}

// screenTour shows the big screen in every state, on the host's laptop, where it has most buttons.
func screenTour(t *testing.T, people []string, at stop) {
	t.Helper()
	s := newSite(t)
	e := s.tallied(people, fields{"games": 2, "rounds": 1, "bear": "bunco", "round_time": "50m", "prizes": []fields{
		{"for": "wins", "amounts": []int{1000, 800}}, {"for": "buncos", "amounts": []int{1500, 1200}},
		{"for": "points", "amounts": []int{50, 20, 10}}, {"for": "bear", "amounts": []int{200}}, {"for": "everyone", "amounts": []int{5}},
	}})
	tv := s.laptop("the TV").open(e.hostLink()).open(e.page("screen"))
	at.visit(tv, "welcome", "Scan to join")
	e.nextRound()
	at.visit(tv, "seats", "Find your table")
	tables := e.state().Tables
	e.act(fields{"type": "sheet", "round": 1, "table": 1, "points": []int{14, 9}})
	at.visit(tv, "race", "first to 21")
	finish := func(round int) {
		t.Helper()
		for table := 1; table <= len(tables); table++ {
			if round > 1 || table != 2 {
				e.final(round, table, 21+table%7, table%20)
			}
		}
	}
	e.act(fields{"type": "sheet", "round": 1, "table": 2, "points": []int{42, 21}, "buncos": tables[1].Seats[:3], "final": true})
	e.act(fields{"type": "bell"})
	tv.see("That’s the bell!")
	tv.waitTo("see the cheer end", func() bool { return len(tv.texts(".splash")) == 0 })
	at.visit(tv, "bell", "has the Bear")
	finish(1)
	at.visit(tv, "break", "Break after game 1", "Where you sit next")
	e.nextRound()
	at.visit(tv, "seats-again", "Find your table")
	finish(2)
	at.visit(tv, "ceremony", "That’s the game!")
	tv.tap("Start the prize-giving")
	tv.see("Prize 1 of")
	for step := 1; len(tv.texts("#ceremony-next")) > 0; step++ {
		at.visit(tv, fmt.Sprint("prize-", step))
		tv.tap(tv.texts("#ceremony-next")[0])
		tv.waitTo("go on", func() bool { return len(tv.texts(fmt.Sprintf(`#ceremony-back[value="%d"]`, step))) > 0 })
	}
	at.visit(tv, "prizes", "Most wins", "Everyone who played")
}

func TestThePadFitsASmallPhone(t *testing.T) {
	t.Parallel()
	keysAt := map[screen]float64{}
	padTour(t, guestList(8), func(p *phone, name string) {
		wanted := ".key, .pad-bar .button, .prompt .button, .go, .unsent:not(:empty), .clash .button"
		if len(p.texts(".pop")) > 0 {
			wanted = ".pop > *"
		}
		for _, size := range []screen{narrowest, small} {
			p.resize(size)
			evaluate[bool](p, `scrollTo({ top: 0, behavior: "instant" }), true`)
			p.glimpse(name)
			if hidden := ask[[]string](p, "outOfSight", wanted); len(hidden) > 0 {
				t.Errorf("%s: at %v, it takes scrolling to reach %q", name, size, hidden)
			}
			top := evaluate[float64](p, `document.querySelector(".plus")?.getBoundingClientRect().top ?? 0`)
			if keysAt[size] = cmp.Or(keysAt[size], top); top != 0 && math.Abs(top-keysAt[size]) > 4 {
				t.Errorf("%s: at %v, the keys have moved from %v to %v", name, size, keysAt[size], top)
			}
		}
		p.resize(handheld)
	})
}
