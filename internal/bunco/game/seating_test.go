package game_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestGhostsFillTheLastSeatsFromTheLastTableUpwards(t *testing.T) {
	for people, seating := range map[string]string{
		"a":                 "a ghost1 ghost2 ghost3",
		"a b":               "a b ghost1 ghost2",
		"a b c d":           "a b c d",
		"a b c d e":         "a b c ghost1 | d e ghost2 ghost3",
		"a b c d e f":       "a b c ghost1 | d e f ghost2",
		"a b c d e f g":     "a b c d | e f g ghost1",
		"a b c d e f g h i": "a b c ghost1 | d e f ghost2 | g h i ghost3",
	} {
		g := signup(t, house(t, `"seating": "signup"`), people, with(rules.Tallied))
		g.do(host, game.NextRound{})
		g.want("tables", g.Tables(), tables(seating))
	}
}

func TestPlayNeedsSomebody(t *testing.T) {
	signup(t, rules.Hall(), "").refused(host, game.NextRound{}, refusal.NoPlayers)
}

func TestRandomSeatingPutsAnyoneAnywhere(t *testing.T) {
	seen := map[int]bool{}
	for n := range int64(30) {
		g := signup(t, rules.Hall(), threeTables, seed(n))
		g.do(host, game.NextRound{})
		seen[g.Current().TableOf("ann").Number] = true
	}
	if len(seen) != 3 {
		t.Errorf("Ann only ever started at %v", seen)
	}
}

func TestSignupOrderIsCheckedBetweenTablesAndSkipsGhosts(t *testing.T) {
	g := declare(t, rules.Forum(), "ghost1 ann bea cy di left-out ed flo gus")
	g.illegal(g.round("ann bea cy ed | di flo gus ghost1"), refusal.WrongSeats)
	g.opens("di cy ann bea | gus ghost1 ed flo")
	g.want("people with cards", len(g.Results().Players), 7)
}

func TestTheHighestDieStartsAndThoseTiedForItRollAgain(t *testing.T) {
	again := 0
	for n := range int64(20) {
		g := signup(t, house(t, `"seating": "signup"`), oneTable, seed(n))
		g.do(host, game.NextRound{})
		g.wantPartners("ann", "cy")
		in := [4]bool{true, true, true, true}
		for i, throw := range g.table(1).DieOff {
			for seat, face := range throw {
				g.want("rolled", face.Valid(), in[seat])
				in[seat] = face == slices.Max(throw[:])
			}
			again += i
		}
		g.want("left with the highest die", in, [4]bool{true})
	}
	if again == 0 {
		t.Error("no seed gave a tie for highest")
	}
}

func TestMovement(t *testing.T) {
	// The winners are ann and cy, ed and gus, ivy and kit.
	for movement, seating := range map[string]string{
		"ring-up":   "ivy kit bea di | ann cy flo hal | ed gus jo lou",
		"ring-down": "ed gus bea di | ivy kit flo hal | ann cy jo lou",
		"drop":      "ann cy ed gus | ivy kit flo hal | bea di jo lou",
		"ladder":    "ann cy ed gus | ivy kit bea di | flo hal jo lou",
		"stay":      threeTables,
	} {
		t.Run(movement, func(t *testing.T) {
			for before, after := range map[string]string{threeTables: seating, oneTable: oneTable} {
				g := play(t, house(t, `"movement": "`+movement+`"`), before, with(rules.Tallied))
				g.firstTeamsWin()
				told := map[record.ID]int{}
				for _, id := range ids(before) {
					told[id] = g.NextTable(g.Current().TableOf(id), id)
				}
				g.do(host, game.NextRound{})
				g.wantTables(after)
				for id, table := range told {
					g.want("the table that "+string(id)+" was sent to", table, g.Current().TableOf(id).Number)
				}
			}
		})
	}
}

func TestNobodyKeepsAPartnerEvenAcrossABreak(t *testing.T) {
	g := play(t, house(t, `"rounds": 1`), oneTable, with(rules.Tallied))
	g.firstTeamsWin()
	g.want("at the break", g.AtBreak(), true)
	g.illegal(g.round("bea cy di ann"), refusal.SamePartner)
	g.opens("ann cy bea di")
}

func TestASubstituteInheritsTheSeatsLastPartner(t *testing.T) {
	g := play(t, rules.Hall(), oneTable, with(rules.Tallied))
	g.firstTeamsWin()
	g.replace("ann", "mo")
	g.illegal(g.round("mo bea cy di"), refusal.SamePartner)
	g.illegal(g.round("ann cy bea di"), refusal.WrongSeats)
	g.opens("mo cy bea di")
}

func TestAssignedPartnersAreNewWherePossible(t *testing.T) {
	g := play(t, rules.Hall(), oneTable, with(rules.Tallied))
	var partners []record.ID
	for range 3 {
		partners = append(partners, g.partnerOf("ann"))
		g.firstTeamsWin()
		g.do(host, game.NextRound{})
	}
	g.want("Ann’s partners", slices.Sorted(slices.Values(partners)), ids("bea cy di"))
}

func TestKeepingGhostsApartComesBeforeNewPartners(t *testing.T) {
	g := play(t, rules.Hall(), "ann bea ghost1 ghost2", with(rules.Tallied))
	for _, ghost := range ids("ghost2 ghost1 ghost2") {
		g.firstTeamsWin()
		g.do(host, game.NextRound{})
		g.wantPartners("ann", ghost)
	}
}

func TestOnlyReseatingByHandMayBreakTheMovement(t *testing.T) {
	g := play(t, rules.Classic(), twoTables, with(rules.Tallied))
	g.firstTeamsWin()
	g.illegal(g.round(twoTables), refusal.WrongSeats)
	byHand := g.round(oneTable)
	g.illegal(byHand, refusal.WrongSeats)
	byHand.Reseated, byHand.Target = true, 5
	g.illegal(byHand, refusal.WrongTarget)
	byHand.Target = 2
	g.enter(byHand)
	g.want("Ed is seated", g.Seated("ed"), false)
}

func TestEverySeatHoldsADifferentDeclaredPlayer(t *testing.T) {
	g := declare(t, rules.Hall(), oneTable)
	g.illegal(g.round("ann bea cy ann"), refusal.WrongSeats)
	g.illegal(g.round("ann bea cy zed"), refusal.NoSuchPlayer)
	g.illegal(g.round(""), refusal.Malformed)
}

// targets plays a whole event, and returns each round's number.
func targets(t *testing.T, settings string) (numbers []dice.Face) {
	g := signup(t, house(t, settings), oneTable, with(rules.Tallied))
	for !g.Finished() {
		g.do(host, game.NextRound{})
		numbers = append(numbers, g.Current().Target)
		g.firstTeamsWin()
	}
	return numbers
}

func TestTheOrderOfNumbersRepeatsAndRestartsWithEachGame(t *testing.T) {
	got := targets(t, `"target": "in-order", "target_order": [6, 2], "rounds": 3`)
	if want := []dice.Face{6, 2, 6, 6, 2, 6}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestANumberIsDrawnForEachRoundOrForEachGame(t *testing.T) {
	if got := targets(t, `"games": 1`); len(slices.Compact(got)) == 1 {
		t.Errorf("every round drew %d", got[0])
	}
	got := targets(t, `"target": "drawn-each-game", "games": 8, "rounds": 2`)
	for rounds := range slices.Chunk(got, 2) {
		if rounds[0] != rounds[1] {
			t.Errorf("one game had the numbers %v", rounds)
		}
	}
	if len(slices.Compact(got)) == 1 {
		t.Errorf("every game drew %d", got[0])
	}
}

func TestTheHostMayThrowForTheNumberOnlyWithRealDice(t *testing.T) {
	g := signup(t, rules.Hall(), oneTable, with(rules.Tallied))
	g.refused(host, game.NextRound{Target: 7}, refusal.Malformed)
	g.do(host, game.NextRound{Target: 5})
	g.want("number", g.Current().Target, dice.Face(5))

	signup(t, rules.Hall(), oneTable, with(rules.Rolled)).refused(host, game.NextRound{Target: 5}, refusal.Malformed)
	signup(t, rules.Classic(), oneTable).refused(host, game.NextRound{Target: 5}, refusal.WrongTarget)
}
