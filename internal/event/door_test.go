package event_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func TestTheTableLimitDecidesWhoWaits(t *testing.T) {
	p := newParty(t, "")
	p.refused(caller(p.players[0]), event.SetTables{Tables: 1}, refusal.NotYours)
	p.refused(p.host, event.SetTables{Tables: -1}, refusal.Malformed)
	p.do(p.host, event.SetTables{Tables: 1})
	for _, name := range []string{"Mo", "Nell", "Oz"} {
		p.do(p.host, event.AddPlayer{Name: name})
	}
	p.wantList("Ann Bea Cy Di Mo:waits Nell:waits Oz:waits")
	p.do(p.host, event.SetTables{Tables: 2})
	p.wantList("Ann Bea Cy Di Mo Nell Oz")
	p.do(p.host, event.SetTables{Tables: 1})
	p.do(p.host, event.RemovePlayer{Player: "p2"})
	p.reload()
	p.wantList("Ann Cy Di Mo Nell:waits Oz:waits")
	p.start()
	if g := p.load().Game; len(g.Tables()) != 1 || !g.Seated("p5") || len(g.Players) != 4 {
		t.Errorf("the tables are %v, want one, with Mo", g.Tables())
	}
	p.refused(p.host, event.SetTables{Tables: 2}, refusal.Started)
}

func TestOnlyThosePresentAreSeatedAndALateYesBumpsNobody(t *testing.T) {
	p := newInvitation(t, 2)
	maybe, couple := p.reply(guests.Maybe, "Ann"), p.reply(guests.Yes, "Bea Cy")
	p.do(p.host, event.UseCheckIn{On: true})
	p.do(p.host, event.CheckIn{Player: maybe[0].ID, On: true})
	p.wantList("Ann Bea Cy")
	p.do(p.host, event.CheckIn{Player: couple[0].ID, On: true})
	p.do(p.host, event.AddPlayer{Name: "Di"})
	p.start()
	p.do(p.host, event.CheckIn{Player: couple[1].ID, On: true})
	var seated []string
	for _, row := range p.Results().Players {
		seated = append(seated, row.Name)
	}
	if slices.Sort(seated); strings.Join(seated, " ") != "Ann Bea Di" {
		t.Errorf("%v are seated", seated)
	}
	if waiting := p.Waiting(); len(waiting) != 1 || waiting[0].Name != "Cy" {
		t.Errorf("%v wait for a seat, want the latecomer", waiting)
	}
}
