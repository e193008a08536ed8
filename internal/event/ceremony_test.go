package event_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/refusal"
)

func TestTheCeremonyIsTheHostsAndIsNotInTheRecord(t *testing.T) {
	p := newParty(t, "")
	p.start()
	p.refused(p.host, event.Ceremony{Step: 1}, refusal.NotFinished)
	p.do(p.host, game.End{})
	p.refused(caller(p.players[0]), event.Ceremony{Step: 1}, refusal.NotYours)
	p.refused(p.host, event.Ceremony{Step: -1}, refusal.Malformed)
	before := p.lines
	p.do(p.host, event.Ceremony{Step: 2})
	if p.Ceremony != 2 || p.lines != before {
		t.Errorf("it is at step %d, and the record gained %q", p.Ceremony, p.lines[len(before):])
	}
}

func TestOnlyTheHostChangesAScoreOnceTheCeremonyHasBegun(t *testing.T) {
	p := newOneRound(t, "Ann Bea Cy Di")
	p.start()
	p.do(caller(p.players[0]), finalSheet(1, 21, 3))
	p.do(caller(p.players[0]), finalSheet(1, 21, 4))
	p.do(p.host, event.Ceremony{Step: 1})
	p.refused(caller(p.players[0]), finalSheet(1, 21, 5), refusal.Finished)
	p.refused(caller(p.players[0]), game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{p.players[0].ID, p.players[1].ID}}}, refusal.Finished)
	p.do(p.host, finalSheet(1, 21, 5))
}
