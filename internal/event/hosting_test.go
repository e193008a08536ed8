package event_test

import (
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

func newPaperNight(t *testing.T) *party {
	p := create(t, event.Plan{Title: "Friday", Dice: rules.Cards, Rules: rules.Classic(), Players: strings.Fields("Ann Bea Cy")})
	p.start()
	return p
}

func wins(game, n int) record.Card {
	return record.Card{Player: "p1", Game: game, Totals: record.Totals{Wins: n}}
}

func (p *party) wantWins(want int) {
	p.t.Helper()
	p.reload()
	if got := p.Results().Players[0].Wins; got != want {
		p.t.Fatalf("Ann has %d wins, want %d", got, want)
	}
}

func TestTotalsForTheNightAreNeverAddedToCards(t *testing.T) {
	p := newPaperNight(t)
	p.do(p.host, game.SetCard(wins(1, 3)))
	p.do(p.host, game.SetCard(wins(2, 4)))
	p.wantWins(7)
	p.do(p.host, game.SetCard(wins(game.WholeNight, 15)))
	p.wantWins(15)
	p.do(p.host, game.ClearCardOf("p1", game.WholeNight))
	p.wantWins(7)
	p.do(p.host, game.End{})
	p.do(p.host, game.SetCard(wins(game.WholeNight, 16)))
	p.wantWins(16)
	p.do(p.host, game.SetCard(wins(3, 1)))
	p.wantWins(8)

	p.refused(p.host, game.SetCard(wins(game.WholeNight, 10_000)), refusal.Malformed)
	p.refused(p.host, game.Card{Card: wins(game.WholeNight, 1)}, refusal.NoSuchRound)
	p.refused(p.host, game.NightCard{NightCard: record.NightCard{Player: "ghost1"}}, refusal.NoSuchPlayer)
	tallied := newOneRound(t, "Ann")
	tallied.start()
	tallied.refused(tallied.host, game.SetCard(wins(game.WholeNight, 1)), refusal.WrongDice)
}

func TestACardCountsOnlyAsTheHostSawIt(t *testing.T) {
	p := newPaperNight(t)
	ann := caller(p.players[0])
	handIn := func(card record.Card) { p.do(ann, event.HandIn{Game: card.Game, Totals: card.Totals}) }
	accept := func(cards ...record.Card) event.Command { return event.AcceptCards{Cards: cards} }
	handIn(wins(1, 3))
	handIn(wins(2, 4))
	p.wantWins(0)
	handIn(wins(1, 6))
	p.refused(p.host, accept(wins(2, 4), wins(1, 3)), refusal.Stale)
	p.do(p.host, accept(wins(1, 6), wins(1, 6)))
	p.wantWins(6)
	p.refused(p.host, accept(wins(1, 6)), refusal.Stale)

	handIn(wins(game.WholeNight, 20))
	p.refused(p.host, accept(wins(2, 4)), refusal.Stale)
	p.do(p.host, event.DeclineCard{Card: wins(game.WholeNight, 20)})
	p.refused(p.host, accept(wins(game.WholeNight, 20)), refusal.Stale)
	p.wantWins(6)

	p.refused(ann, event.HandIn{Game: 5}, refusal.NoSuchRound)
	p.refused(ann, event.HandIn{Totals: record.Totals{Wins: -1}}, refusal.Malformed)
}

func TestGuestsAreToldWhichDayItMovedFrom(t *testing.T) {
	p := newInvitation(t, 0)
	move := func(day, wantWas string) {
		t.Helper()
		p.do(p.host, event.SetInvitation{Title: "Potluck", Typed: invitation.Typed{Day: day, Zone: "Europe/London"}})
		if got := p.Invitation.WhenItWas(); got != wantWas || p.HostsStage() != event.Inviting {
			t.Fatalf("on %q it was %q, at stage %s; want %q", day, got, p.HostsStage(), wantWas)
		}
	}
	sent := func() { p.do(p.host, event.SetStage{Stage: event.TakingReplies}) }
	move("2027-03-05", "")
	move("2027-03-06", "") // nobody has heard of the first
	sent()
	move("2027-03-13", "Saturday 6 March 2027")
	move("2027-03-20", "Saturday 6 March 2027")
	sent()
	move("", "Saturday 20 March 2027")
	move("2027-03-20", "")
}

func TestACancelledEventKeepsItsListAndCannotStart(t *testing.T) {
	p := newOneRound(t, "Ann Bea")
	p.do(p.host, event.CallOff{On: true})
	p.refused(p.host, game.NextRound{}, refusal.Closed)
	p.refused(event.Visitor, event.Join{Name: "Cy"}, refusal.Closed)
	p.refused(event.Visitor, event.FirstReply{Reply: replyOf(guests.Yes, "Cy")}, refusal.Closed)
	p.do(p.host, event.CallOff{})
	p.start()
	p.wantList("Ann Bea")
	p.refused(p.host, event.CallOff{On: true}, refusal.Started)
}

func TestTickingOffOnePersonLeavesTheRest(t *testing.T) {
	p := newInvitation(t, 3)
	party := p.reply(guests.Yes, "Ann Bea Cy")
	p.reply(guests.Yes, "Di")
	p.wantList("Ann Bea Cy Di:waits")
	p.do(p.host, event.TickOff{Player: party[0].ID, Reply: guests.No})
	p.wantList("Ann:no Bea Cy Di")
	if got := p.Guests.Get(party[2].ID).BroughtBy; got != party[1].ID {
		t.Errorf("Cy is with %q, want Bea", got)
	}
	p.do(p.host, event.TickOff{Player: party[0].ID, Reply: guests.Yes})
	p.wantList("Ann:waits Bea Cy Di")
}

func TestAStartIsTakenBackUntilSomethingIsScored(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di")
	p.refused(p.host, event.Unstart{}, refusal.NotStarted)
	p.start()
	p.do(p.host, game.Rename{Player: "p1", Name: "Annie"})
	p.do(p.host, event.AddPlayer{Name: "Ed"})
	p.do(p.host, game.Prizes{Prizes: record.Prizes{Prizes: rules.Classic().Prizes}})
	p.do(p.host, event.Unstart{})
	if p.reload(); p.Game.Started() || p.lines != "" || !p.Game.Rules.Prizes.Has(rules.HoldsBear) {
		t.Fatalf("the prizes are %v, and the record is %s", p.Game.Rules.Prizes, p.lines)
	}
	p.start()
	if got := p.Results().Players; len(got) != 5 || got[0].Name != "Annie" {
		t.Fatalf("the second start seats %v", got)
	}
	p.do(p.host, finalSheet(1, 21, 3))
	p.refused(p.host, event.Unstart{}, refusal.CannotUndo)

	paper := newPaperNight(t)
	paper.do(caller(paper.players[0]), event.HandIn{})
	paper.refused(paper.host, event.Unstart{}, refusal.CannotUndo)
	paper.do(paper.host, event.AcceptCards{Cards: []record.Card{wins(game.WholeNight, 0)}})
	paper.refused(paper.host, event.Unstart{}, refusal.CannotUndo)
	paper.do(paper.host, game.ClearCardOf("p1", game.WholeNight))
	paper.refused(paper.host, event.Unstart{}, refusal.CannotUndo)
}

func TestAScoreFromBeforeAStartWasTakenBackIsStale(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di Ed Flo Gus Hal")
	p.start()
	sheet := finalSheet(1, 21, 3)
	sheet.Seen = game.Saw(p.Game.Current().Table(1).Version)
	p.do(p.host, event.Unstart{})
	p.do(p.host, event.PlanSeats{Tables: [][]record.ID{{"p5", "p6", "p7", "p8"}, {"p1", "p2", "p3", "p4"}}})
	p.start()
	p.reload()
	p.refused(p.host, sheet, refusal.Stale)
	sheet.Seen = game.Saw(p.Game.Current().Table(1).Version)
	p.do(p.host, sheet)
}
