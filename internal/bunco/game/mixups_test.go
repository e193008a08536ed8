package game_test

import (
	"fmt"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

const afterFirstTeamsWin = "bea di ivy kit | ann cy flo hal | ed gus jo lou"

// secondRound has had round 1 won by the first teams, and returns the sheet that overturns table 2.
func secondRound(t *testing.T) (*event, record.Sheet) {
	g := play(t, rules.Hall(), threeTables, with(rules.Tallied))
	correction := g.final(2, 10, 21)
	g.firstTeamsWin()
	return g, correction
}

func (g *event) wantMixups(want string) {
	g.t.Helper()
	got := ""
	for _, m := range g.Mixups() {
		got += fmt.Sprint(m.Winners, " to ", m.WinnersTo, ", ", m.Losers, " to ", m.LosersTo)
	}
	g.want("mix-ups", got, want)
}

func answer(moved bool) game.ConfirmSeats {
	return game.ConfirmSeats{ConfirmSeats: record.ConfirmSeats{Round: 1, Table: 2}, Moved: moved}
}

func TestACorrectedWinnerIsAskedAboutUntilTheHostAnswers(t *testing.T) {
	for moved, seating := range map[bool]string{false: afterFirstTeamsWin, true: "bea di ivy kit | ann cy ed gus | flo hal jo lou"} {
		g, correction := secondRound(t)
		g.opens(afterFirstTeamsWin)
		g.wantMixups("")
		g.refused(host, answer(moved), refusal.Stale)
		g.enter(correction)
		g.wantMixups("[flo hal] to 3, [ed gus] to 2")
		g.refused(pad(2), answer(moved), refusal.NotYours)
		g.do(host, answer(moved))
		g.wantMixups("")
		g.refused(host, answer(moved), refusal.Stale)
		g.want("the seats", g.Tables(), tables(seating))
	}
}

func TestCorrectingItBackOrSwappingByHandAnswersToo(t *testing.T) {
	g, correction := secondRound(t)
	first := g.final(2, 21, 10)
	g.opens(afterFirstTeamsWin)
	g.enter(correction, first)
	g.wantMixups("")
	g.enter(correction, swap(2, "flo", "ed"), swap(2, "hal", "gus"))
	g.wantMixups("")
}

func TestItIsAskedThoughOneOfTheFourHasLeft(t *testing.T) {
	leave := func(g *event) { g.join("mo"); g.do(host, game.Replace{Player: "flo", With: "mo"}) }
	for name, c := range map[string]struct {
		play   func(*event)
		played record.ID // in Flo's seat, in round 2
	}{
		"between the rounds": {func(g *event) {
			leave(g)
			g.opens("bea di ivy kit | ann cy mo hal | ed gus jo lou")
		}, "mo"},
		"by hand": {func(g *event) {
			g.join("mo")
			g.do(host, game.NextRound{Tables: tables("bea di ivy kit | ann cy mo hal | ed gus jo lou")})
		}, "mo"},
		"during the next": {func(g *event) { g.opens(afterFirstTeamsWin); leave(g) }, "mo"},
		"after the next": {func(g *event) {
			g.opens(afterFirstTeamsWin)
			g.firstTeamsWin()
			leave(g)
		}, "flo"},
	} {
		t.Run(name, func(t *testing.T) {
			g, correction := secondRound(t)
			c.play(g)
			g.enter(correction)
			g.wantMixups("[flo hal] to 3, [ed gus] to 2")
			g.do(host, answer(true))
			g.want("Flo’s seat", g.Current().PlayedAt(c.played).Number, 3)
			g.want("Mo’s table", g.TableNumberOf("mo"), 3)
			g.want("the tables of Ed, Gus and Hal", []int{g.TableNumberOf("ed"), g.TableNumberOf("gus"), g.TableNumberOf("hal")}, []int{2, 2, 3})
		})
	}
}
