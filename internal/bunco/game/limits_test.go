package game_test

import (
	"fmt"
	"slices"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestASheetTakesFiveHundredOfAMark(t *testing.T) {
	g := play(t, rules.Hall(), "ann bea cy di", with(rules.Tallied))
	g.do(host, game.Sheet{Sheet: g.sheet(1, 0, 0, slices.Repeat(ids("ann"), 500)...)})
	g.refused(host, game.Sheet{Sheet: g.sheet(1, 0, 0, slices.Repeat(ids("ann"), 501)...)}, refusal.Malformed)
}

func TestAnEventTakesTenThousandGhosts(t *testing.T) {
	g := signup(t, rules.Hall(), "ann bea cy di", with(rules.Tallied))
	seated := tables("ann bea cy di")
	g.refused(host, game.NextRound{Tables: append(seated, make([]record.Seats, 2501)...)}, refusal.Full)
	g.do(host, game.NextRound{Tables: append(seated, make([]record.Seats, 2500)...)})
	g.refused(host, game.Replace{Player: "ann"}, refusal.Full)
}

func TestRollOffsNameAHundredThousandPeopleInAll(t *testing.T) {
	g := signup(t, rules.Hall(), "", with(rules.Cards))
	var people []record.ID
	for i := range 650 {
		people = append(people, record.ID(fmt.Sprint("p", i)))
		g.join(string(people[i]))
	}
	g.do(host, game.NextRound{})
	g.do(host, game.End{})
	rollOff := func(order []record.ID) game.Rolloff {
		return game.Rolloff{Rolloff: record.Rolloff{For: rules.MostWins, Order: order}}
	}
	for i := range 250 {
		g.do(host, rollOff(people[i:i+400]))
	}
	g.refused(host, rollOff(people[:2]), refusal.Full)
	g.do(host, rollOff(people[:400])) // the same people again take no more room
}
