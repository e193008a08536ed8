package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// byHand takes "-" for a seat that is left to a new ghost.
func byHand(seating string) game.NextRound {
	plan := tables(seating)
	for i := range plan {
		for seat, id := range plan[i] {
			if id == "-" {
				plan[i][seat] = ""
			}
		}
	}
	return game.NextRound{Tables: plan}
}

func TestTheFirstRoundByHandIgnoresSignUpOrderAndSkipsPicking(t *testing.T) {
	g := signup(t, rules.Forum(), twoTables, with(rules.Tallied))
	action := byHand("gus flo ed - | di cy bea ann")
	g.do(host, action)
	g.wantPhase(game.Playing)
	g.want("tables", g.Tables(), tables("gus flo ed ghost1 | di cy bea ann"))
	g.want("waiting", g.waiting(), []record.Player{player("hal")})
	g.want("the action afterwards", action, byHand("gus flo ed - | di cy bea ann"))
}

func TestSeatsByHandAddAndFoldTables(t *testing.T) {
	g := tallied(t, "ann bea cy ghost1")
	g.firstTeamsWin()
	g.join("mo")
	g.wantEntries(g.do(host, byHand("ann bea cy ghost1 | mo - - -")).Entries, "player player player player round")
	g.want("tables", g.Tables(), tables("ann bea cy ghost1 | mo ghost2 ghost3 ghost4"))
	g.firstTeamsWin()
	g.do(host, byHand("mo bea cy -"))
	g.firstTeamsWin()
	g.wantCard("ann", card{Points: 42, Wins: 2})
	g.wantCard("bea", card{Points: 30, Losses: 3})
	g.wantCard("mo", card{Points: 42, Wins: 2})
}

func TestRefusedSeatsByHandLeaveNothingBehind(t *testing.T) {
	g := signup(t, rules.Classic(), oneTable, with(rules.Tallied))
	g.refused(as("ann"), byHand(oneTable), refusal.NotYours)
	g.refused(host, byHand("ann bea cy - | ann - - -"), refusal.WrongSeats)
	g.refused(host, byHand("ann bea cy nobody"), refusal.NoSuchPlayer)
	g.refused(host, byHand("- - - -"), refusal.NoPlayers)
	g.refused(host, game.NextRound{Tables: make([]record.Seats, game.MaxTables+1)}, refusal.Full)
	g.refused(host, game.NextRound{Target: 6, Tables: tables(oneTable)}, refusal.WrongTarget)
	g.wantPhase(game.Signup)
	g.do(host, byHand(oneTable))
	g.refused(host, byHand(oneTable), refusal.StillPlaying)
}

func TestWithCardsOnlyTheFirstRoundIsSeatedByHand(t *testing.T) {
	g := signup(t, rules.Hall(), oneTable, with(rules.Cards))
	g.do(host, byHand(oneTable))
	g.refused(host, byHand(oneTable), refusal.WrongSeats)
}

func TestSeatsByHandKeepANumberRolledBeforePicking(t *testing.T) {
	for _, face := range faces("123") {
		g := signup(t, house(t, `"partners": "chosen"`), oneTable, with(rules.Tallied))
		g.do(host, game.NextRound{Target: face})
		g.do(host, byHand(oneTable))
		g.want("the number", g.Current().Target, face)
	}
}

func TestTheProposedSeatsAreThoseThatTheRulesThenGive(t *testing.T) {
	g := signup(t, rules.Hall(), threeTables, with(rules.Tallied))
	for range 3 {
		proposed := g.Proposed(g.env)
		g.do(host, game.NextRound{})
		g.want("tables", g.Tables(), proposed)
		g.firstTeamsWin()
	}
}

func TestATablesNextFourAreKnownOnceBothPairsAreDone(t *testing.T) {
	g := play(t, rules.Hall(), threeTables, with(rules.Tallied))
	known := func() (numbers []int) {
		for table := range 6 {
			if _, ok := g.AssignedAt(table); ok {
				numbers = append(numbers, table)
			}
		}
		return numbers
	}
	g.enter(g.final(1, 21, 10))
	g.want("known", known(), []int(nil))
	g.enter(g.final(2, 3, 10))
	g.want("known", known(), []int{2})
	early, _ := g.AssignedAt(2)
	g.enter(g.final(3, 3, 10))
	g.want("known", known(), []int{1, 2, 3})
	g.do(host, game.NextRound{})
	g.want("table 2", g.table(2).Seats, early)
	g.wantTables("bea di jo lou | ann cy ed gus | flo hal ivy kit")
}

func TestTheHostsSwapIsStaleOnlyIfOneOfItsTablesHasChanged(t *testing.T) {
	for _, other := range ids("bea ed") {
		for changed, stale := range map[int]bool{1: true, 2: other == "ed", 3: false} {
			g := tallied(t, threeTables)
			g.enter(g.sheet(3, 1, 0))
			action := game.Swap{Swap: swap(1, "ann", other), Seen: game.Saw(g.Length)}
			g.enter(g.sheet(changed, 2, 0))
			if !stale {
				g.do(host, action)
			}
			g.refused(host, action, refusal.Stale)
			action.Seen = game.Saw(g.Length + 1)
			g.refused(host, action, refusal.Stale)
		}
	}
}
