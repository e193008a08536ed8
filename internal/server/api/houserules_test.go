package api_test

import (
	"strings"
	"testing"
)

func TestTheStateSaysWhoIsOwedATurn(t *testing.T) {
	p := start(t).party("typed", 4, `"everyone_rolls":true`).next()
	seats := p.table(1).Seats
	roll := func(dice string) { p.do(p.Host, `{"type":"roll","table":1,"dice":[%s]}`, dice) }
	wantOwed := func(when string, ids []string) {
		t.Helper()
		got := decode[struct{ Tables []struct{ Owed []string } }](t, p.get(""))
		equal(t, "owed "+when, strings.Join(got.Tables[0].Owed, " "), strings.Join(ids, " "))
	}
	roll("1,2,3")
	wantOwed("before the bell", nil)
	p.do(p.Host, `{"type":"bell"}`)
	wantOwed("while the first turn is finished", seats[1:])
	for seat := 1; seat <= 4; seat++ {
		roll("2,3,4")
		wantOwed("after a miss", seats[seat:])
	}
	equal(t, "done", p.table(1).Done, true)
}

func TestFixedTeamsPlayOnWithNoPick(t *testing.T) {
	p := start(t).party("typed", 4, `"partners":"chosen","head_keeps_partners":true`).next()
	p.do(p.Players[0].Token, `{"type":"pick","partner":"p2"}`)
	p.do(p.Host, `{"type":"roll","table":1,"dice":[1,1,1]}`)
	p.next()
	equal(t, "round 2 is in play", p.do(p.Host, `{"type":"roll","table":1,"dice":[1,3,4]}`).added(), "roll")
	seats := p.table(1).Seats
	equal(t, "Ann and Bea are partners in "+strings.Join(seats[:], " "), seats[0] <= "p2", seats[2] <= "p2")
}
