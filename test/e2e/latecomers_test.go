package e2e

import (
	"testing"

	"bunco/internal/bunco/record"
)

func (e *event) wantPointsOf(name string, want int) {
	e.site.t.Helper()
	for _, p := range e.replay().Results().Players {
		if p.Name == name && p.Points == want {
			return
		}
	}
	e.site.t.Errorf("%s should have %d points: %+v", name, want, e.replay().Results().Players)
}

// arrives signs someone up on a phone of their own.
func (e *event) arrives(name string) *phone {
	e.site.t.Helper()
	answer := decode[struct{ Player struct{ Token string } }](e.site.t,
		e.site.call("POST", "/events/"+e.id+"/actions", e.token, encode(e.site.t, fields{"type": "add-player", "name": name})))
	return e.site.phone(name).open("/go/" + e.id + "/" + answer.Player.Token)
}

func TestPeopleComeAndGoAtTheBell(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(11), fields{})
	e.nextRound()
	host := s.phone("the host").open(e.hostLink())
	host.tap("Ring the bell")
	host.see("Ring it again")

	host.open(e.page("people/p5")).see("round 1’s too")
	host.tap("Hand over the seat")
	host.see("Give Ed a seat")
	mo := e.arrives("Mo")
	host.open(e.page("host")).inspect("waiting-at-the-bell")
	host.see("the ghost that played at table 3")
	host.tap("Seat Mo from the next round")
	mo.see("You play from the next round")
	mo.inspect("joining")

	host.open(e.page("entry")).see("Ed and Gus", "and Ghost 1")
	host.typeRow(gridRow(1, 2), 30, 4)
	host.typeRow(gridRow(1, 3), 6, 25)
	e.wantPoints(3, 6, 25)
	mo.see("Go to the head table")
	mo.seeNo("won")
	e.wantPointsOf("Ed", 30)
	e.wantPointsOf("Mo", 0)

	pad := e.pad(host, 2)
	pad.tap("Undo")
	pad.seeNo("Won")
	pad.seeIn(".side h2", "Ed Gus", "Flo Hal")
	pad.score(0, "+2")
	pad.pressFinal()
	e.wantPoints(2, 32, 4)
	host.open(e.page("people/p1"))
	if got := host.value("Who takes the seat?"); got != "" {
		t.Errorf("%s is chosen to take a seat, with nobody waiting", got)
	}
	e.wantPointsOf("Ed", 32)

	host.open(e.page("seats")).wantAt(2, "Ed", "Flo", "Gus", "Hal")
	host.inspect("handed-over")
	host.choose("This person", "Ed (table 2)")
	host.choose("changes places with", "Jo (table 3)")
	host.tap("Swap them")
	host.wantAt(2, "Jo", "Flo", "Gus", "Hal")
	e.wantPointsOf("Ed", 25)
	e.wantPointsOf("Jo", 32)
	host.tap("Give it to Mo instead")
	host.see("This round is Mo’s now")
	e.wantPointsOf("Mo", 25)
}

func TestInMidRoundTheHostSaysWhoGetsIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.tallied(crowd(7), fields{})
	e.nextRound()
	host := s.phone("the host").open(e.hostLink()).open(e.playerLink(0))
	host.see("Your partner is Cy")
	e.act(fields{"type": "add-player", "name": "Mo"})
	host.tap("Mo is waiting for a seat")
	host.see("Does Mo get this round’s score?")
	host.inspect("waiting-in-mid-round")
	host.tap("Yes, Mo plays this round")
	host.wantAt(2, "Ed", "Flo", "Gus", "Mo")

	host.open(e.page("people/p2")).see("Who gets its score?")
	host.inspect("leaving-in-mid-round")
	host.tap("Bea does")
	host.see("Give Bea a seat")
	e.final(1, 1, 21, 8)
	e.final(1, 2, 3, 5)
	e.wantPointsOf("Bea", 8)
	e.wantPointsOf("Mo", 5)

	// A question about round 1 is no answer for round 2.
	host.open(e.page("people/p1")).see("Hand over the seat")
	e.nextRound()
	host.tap("Hand over the seat")
	host.see("Another round has begun", "Round 2 is being played")
}

func TestWithCardsALatecomerIsNotSentToRoundOnesTable(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Cards", "preset": "hall", "dice": "cards", "players": crowd(7)})
	e.nextRound()
	e.nextRound()
	mo := e.arrives("Mo")
	host := s.phone("the host").open(e.hostLink())
	host.tap("Seat Mo in place of a ghost")
	mo.see("You take the place of a ghost")
	host.open(e.page("people/p8")).seeIn("h1 + .note", "Playing")
	host.open(e.page("print/seating")).seeNo("Mo")
}

func TestOnlineATableIsAddedBetweenRounds(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Online", "dice": "rolled", "players": crowd(4), "rules": fields{"goal": 3, "turn_time": "0s", "roll_gap": "0s"}})
	e.nextRound()
	ann, mo := s.phone("Ann").open(e.playerLink(0)), e.arrives("Mo")
	host := s.phone("the host").open(e.hostLink())
	host.tap("Add a table before the next round")
	host.see("The next round will wait for you")
	for e.state().Phase == "playing" {
		e.act(fields{"type": "roll", "table": 1})
	}
	ann.see("The host is changing the seats")
	if _, opens := e.replay().NextRoundAt(); opens {
		t.Error("the round would start itself")
	}
	host.see("Without a seat: Mo")
	host.inspect("held")
	host.tap("Add a table")
	host.see("Table 2")
	host.tap("Start with these seats")
	mo.see("Table 2", "round 2")
	if g := e.replay(); g.Held || g.TableNumberOf(record.ID("p5")) != 2 {
		t.Errorf("the round is still held, or Mo has no seat: %v", g.Tables())
	}
}
