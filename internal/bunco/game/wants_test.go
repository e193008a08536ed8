package game_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

func (g *event) want(what string, got, want any) {
	g.t.Helper()
	if !reflect.DeepEqual(got, want) {
		g.t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func (g *event) wantScore(us, them int) {
	g.t.Helper()
	g.wantScoreAt(1, us, them)
}

func (g *event) wantScoreAt(table, us, them int) {
	g.t.Helper()
	g.want("score", g.table(table).Points, [2]int{us, them})
}

// wantTurn checks that someone holds the dice, at a table that is not done.
func (g *event) wantTurn(id record.ID) {
	g.t.Helper()
	t := g.Seating().TableOf(id)
	g.want("table done", t.Done(), false)
	g.want("turn", t.Holder(), id)
}

func (g *event) wantWinners(table int, pair string) {
	g.t.Helper()
	t := g.table(table)
	g.want("table done", t.Done(), true)
	g.want("winners", t.Finishers.Pair(t.Winner), [2]record.ID(ids(pair)))
}

func (g *event) wantPhase(p game.Phase) {
	g.t.Helper()
	g.want("phase", g.Phase(), p)
}

func (g *event) wantBear(id record.ID) {
	g.t.Helper()
	g.want("the Bear", g.Bear, id)
}

type card = record.Totals

func (g *event) wantCard(id record.ID, want card) {
	g.t.Helper()
	for _, p := range g.Results().Players {
		if p.ID == id {
			g.want(string(id)+"’s card", p.Totals, want)
			return
		}
	}
	g.t.Fatalf("%s has no card", id)
}

// wantTables checks who is at each table, in any order within it.
func (g *event) wantTables(seating string) {
	g.t.Helper()
	got, want := g.Tables(), tables(seating)
	for _, list := range [][]record.Seats{got, want} {
		for i := range list {
			slices.Sort(list[i][:])
		}
	}
	g.want("tables", got, want)
}

func (g *event) wantPartners(a, b record.ID) {
	g.t.Helper()
	g.want(string(a)+"’s partner", g.partnerOf(a), b)
}

// wantAwards takes them as "wins ann 10, wins bea 5".
func (g *event) wantAwards(want string) {
	g.t.Helper()
	var got []string
	for _, a := range g.Results().Awards {
		amount, _ := a.Amount.MarshalJSON()
		got = append(got, fmt.Sprintf("%s %s %s", a.For, a.Player, amount))
	}
	g.want("awards", strings.Join(got, ", "), want)
}

// wantEntries takes their types, as "late replace".
func (g *event) wantEntries(entries []record.Entry, want string) {
	g.t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, string(e.Fact.Type()))
	}
	g.want("entries", strings.Join(got, " "), want)
}

// wantRoll checks whose roll the first of some entries is, and who pressed.
func (g *event) wantRoll(entries []record.Entry, seat, by record.ID) {
	g.t.Helper()
	if len(entries) == 0 {
		g.t.Fatalf("nobody rolled")
	}
	roll, _ := entries[0].Fact.(record.Roll)
	g.want("roller, and who pressed", [2]record.ID{roll.Player, roll.By}, [2]record.ID{seat, by})
}

func (g *event) wantDeadlineIn(d time.Duration) {
	g.t.Helper()
	at, running := g.deadline()
	g.want("a clock runs", running, true)
	g.want("time to the deadline", at.Sub(g.env.Now), d)
}

func (g *event) wantNoDeadline() {
	g.t.Helper()
	_, running := g.deadline()
	g.want("a clock runs", running, false)
}
