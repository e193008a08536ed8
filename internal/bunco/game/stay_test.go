package game_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func stay(id record.ID, on bool) game.Stay { return game.Stay{Stay: record.Stay{Player: id, On: on}} }

func (g *event) stay(people string) {
	g.t.Helper()
	for _, id := range ids(people) {
		g.do(host, stay(id, true))
	}
}

// next opens the coming round as the product seats it, and reports whether it is reseated.
func (g *event) next() bool {
	g.t.Helper()
	for {
		for _, e := range g.do(host, game.NextRound{}).Entries {
			if opened, ok := e.Fact.(record.Round); ok {
				return opened.Reseated
			}
		}
	}
}

func TestWhoStandsInForSomeoneWhoStaysPut(t *testing.T) {
	// The winners are ann and cy, ed and gus, ivy and kit.
	for _, c := range []struct {
		name, movement, before, staying, after string
		reseated                               bool
	}{
		{"not due to move", "ring-up", threeTables, "bea", afterFirstTeamsWin, false},
		{"the shortest walk", "ladder", threeTables, "ivy", "ann cy ed gus | flo kit bea di | ivy hal jo lou", true},
		{"two that cancel", "ladder", threeTables, "ivy flo", "ann cy ed gus | flo kit bea di | ivy hal jo lou", true},
		{"a whole ring that cancels", "ring-up", threeTables, "ann ed ivy", "ann kit bea di | ed cy flo hal | ivy gus jo lou", true},
		{"a ghost first", "ring-up", "ann bea cy di | ed flo ghost1 hal", "ann", "ann ed bea di | ghost1 cy flo hal", true},
		{"one table", "ring-up", oneTable, oneTable, oneTable, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := play(t, house(t, `"movement": "`+c.movement+`"`), c.before, with(rules.Tallied))
			g.stay(c.staying)
			g.firstTeamsWin()
			g.want("reseated", g.next(), c.reseated)
			g.wantTables(c.after)
		})
	}
}

// fewestDisturbed tries every way to seat those who may move, and returns the fewest
// who then miss the table that they are due at: people first, and then ghosts.
func fewestDisturbed(g *event, free []record.ID, due map[record.ID]int, room []int, memo map[string][2]int) [2]int {
	key := fmt.Sprint(room)
	if best, seen := memo[key]; seen || len(free) == 0 {
		return best
	}
	best := [2]int{1000}
	for i := range room {
		if room[i] == 0 {
			continue
		}
		room[i]--
		cost := fewestDisturbed(g, free[1:], due, room, memo)
		room[i]++
		if due[free[0]] != i+1 {
			cost[g.kindOf(free[0])]++
		}
		if slices.Compare(cost[:], best[:]) < 0 {
			best = cost
		}
	}
	memo[key] = best
	return best
}

func (g *event) kindOf(id record.ID) int {
	if g.Player(id).Ghost {
		return 1
	}
	return 0
}

func TestStayingPutDisturbsTheFewestAndNobodyIsToldWrongly(t *testing.T) {
	for _, movement := range []string{"ring-up", "ring-down", "drop", "ladder", "losers-down", "stay"} {
		r := house(t, `"movement": "`+movement+`"`)
		t.Run(movement, rapid.MakeCheck(func(t *rapid.T) {
			r.GroupTables, r.HeadKeepsPartners = rapid.SampledFrom([]int{0, 0, 2, 3}).Draw(t, "group"), rapid.Bool().Draw(t, "keeps")
			g, n := newEvent(t, r, with(rules.Tallied)), rapid.IntRange(1, 5).Draw(t, "tables")
			g.enter(g.plan)
			var seating, staying []string
			for i := range 4 * n {
				kind := rapid.SampledFrom([]string{"p", "p", "p", "ghost", "stays", "stays"}).Draw(t, "kind")
				id := fmt.Sprint(kind, i+1)
				g.enter(player(record.ID(id)))
				if seating = append(seating, id); i%4 == 3 && i < 4*n-1 {
					seating = append(seating, "|")
				}
				if kind == "stays" {
					staying = append(staying, id)
				}
			}
			g.opens(strings.Join(seating, " "))
			g.stay(strings.Join(staying, " "))
			for range 3 {
				playRoundWithStayers(t, g)
			}
			g.wantSameAsReplay()
		}))
	}
}

func playRoundWithStayers(t *rapid.T, g *event) {
	before := g.Current()
	n := len(before.Tables)
	told, shown := map[record.ID]int{}, map[int]record.Seats{}
	tell := func(id record.ID, table int) {
		if earlier := told[id]; earlier != 0 {
			g.want("the table that "+string(id)+" is told", table, earlier)
		}
		told[id] = table
	}
	for _, table := range rapid.Permutation(before.Tables).Draw(t, "finishing") {
		winner := record.Team(rapid.IntRange(0, 1).Draw(t, "winner"))
		for _, id := range table.Seats { // as a pad says before its score has arrived
			tell(id, g.NextTableIf(table, winner, id))
		}
		g.enter(g.final(table.Number, 1-int(winner), int(winner)))
		for _, other := range before.Tables {
			for _, id := range other.Seats {
				if other.Done() {
					tell(id, g.NextTable(other, id))
				}
			}
			if seats, known := g.AssignedAt(other.Number); known && shown[other.Number] == (record.Seats{}) {
				shown[other.Number] = seats
			}
		}
	}
	reseated, after := g.next(), g.Current()

	due, room, held := map[record.ID]int{}, slices.Repeat([]int{4}, n), false
	var free []record.ID
	var disturbed [2]int
	for _, table := range before.Tables {
		g.want("the seats that were shown", shown[table.Number], after.Table(table.Number).Seats)
		winners, losers := g.Rules.Next(table.Number, n)
		for seat, id := range table.Seats {
			if due[id] = losers; record.TeamOf(seat) == table.Winner {
				due[id] = winners
			}
			now := after.TableOf(id)
			g.want("the table that "+string(id)+" was told", told[id], now.Number)
			old := table.Seats.PartnerOf(id)
			g.want(string(id)+" has the same partner", now.Seats.PartnerOf(id) == old, g.Rules.KeepsPartners(now.Number) && now.Seats.Of(old) >= 0)
			if g.Player(id).Stays {
				g.want("the table of "+string(id), now.Number, table.Number)
				room[table.Number-1]--
				held = held || due[id] != table.Number
			} else if free = append(free, id); now.Number != due[id] {
				disturbed[g.kindOf(id)]++
			}
		}
	}
	g.want("people and ghosts disturbed", disturbed, fewestDisturbed(g, free, due, room, map[string][2]int{}))
	g.want("reseated", reseated, held)
}

func TestTheSamePersonDoesNotAlwaysStandIn(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	g.stay("ann")
	times := map[record.ID]int{}
	for range 12 {
		for _, table := range g.Current().Tables {
			winner := max(table.Seats.Of("ann"), 0) % 2
			g.enter(g.final(table.Number, 1-winner, winner))
		}
		before := g.Current()
		g.next()
		for _, table := range before.Tables {
			for seat, id := range table.Seats {
				if moved := g.Current().TableOf(id).Number != table.Number; id != "ann" && moved != (record.TeamOf(seat) == table.Winner) {
					times[id]++
				}
			}
		}
	}
	if most := slices.Max(slices.Collect(maps.Values(times))); most > 3 {
		t.Errorf("seven people shared twelve turns as %v", times)
	}
}

func TestTablesAwayFromSomeoneWhoStaysAreToldAtOnce(t *testing.T) {
	g := play(t, rules.Hall(), threeTables, with(rules.Tallied))
	g.stay("ann")
	g.enter(g.final(2, 21, 10))
	g.want("Ed’s table", g.NextTable(g.table(2), "ed"), 3)
	g.enter(g.final(1, 21, 10))
	g.want("Ann’s, Cy’s and Bea’s", []int{g.NextTable(g.table(1), "ann"), g.NextTable(g.table(1), "cy"), g.NextTable(g.table(1), "bea")}, []int{1, 2, 0})
}

func TestStayingPutIsThePersonsAndOutlastsCorrections(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	g.stay("ann")
	g.firstTeamsWin()
	g.next()
	g.do(host, retract(2))
	g.want("reseated after a retraction", g.next(), true)
	g.do(host, retract(2))
	g.replace("ann", "mo")
	g.want("reseated for a substitute", g.next(), false)

	g = play(t, rules.Hall(), twoTables)
	g.rolls("412")
	g.stay("ann")
	g.enter(record.Undo{Table: 1})
	g.want("Ann stays after an undo", g.Player("ann").Stays, true)
}

func TestOnlyTheHostSaysThatAPersonStays(t *testing.T) {
	g := play(t, rules.Hall(), "ann bea cy ghost1")
	g.refused(as("ann"), stay("ann", true), refusal.NotYours)
	g.refused(host, stay("ghost1", true), refusal.NoSuchPlayer)
	g.refused(host, stay("zed", true), refusal.NoSuchPlayer)
	g.do(host, game.End{})
	g.refused(host, stay("ann", true), refusal.Finished)
}

func TestAPickCannotLeaveOldPartnersTogether(t *testing.T) {
	g := play(t, house(t, `"partners": "chosen"`), "ann bea cy di | ed flo ghost1 hal", with(rules.Tallied))
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.want("Ann’s table", g.TableNumberOf("ann"), 2)
	g.stay("ann")
	g.want("Ann’s table", g.TableNumberOf("ann"), 1)

	// Ann and Ed have come alone, and Bea and Di as a pair.
	g.want("Ann may pick Ed", g.MayPick(g.Tables()[0], "ann", "ed"), false)
	g.refused(as("ann"), game.Pick{Partner: "ed"}, refusal.SamePartner)
	g.do(as("ann"), game.Pick{Partner: "di"})
	g.refused(host, repick("ann", "ed"), refusal.SamePartner)
	g.want("reseated", g.next(), true)
	g.refused(host, repick("ann", "ed"), refusal.SamePartner)
	g.wantPartners("ann", "di")
}

func TestACorrectedWinnerNeverSendsAwaySomeoneWhoStaysPut(t *testing.T) {
	g, correction := secondRound(t)
	g.stay("flo")
	g.next()
	g.enter(correction)
	g.wantMixups("")
	inDoubt := func() bool { return g.SeatsInDoubt(g.Rounds[0], g.Rounds[0].Table(2)) }
	g.want("in doubt", inDoubt(), true)
	g.refused(host, answer(true), refusal.Stale)
	g.do(host, answer(false))
	g.want("in doubt", inDoubt(), false)
}
