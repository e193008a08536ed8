package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func tallied(t *testing.T, seating string) *event {
	t.Helper()
	return play(t, rules.Classic(), seating, with(rules.Tallied))
}

func swap(round int, a, b record.ID) record.Swap {
	return record.Swap{Round: round, Players: [2]record.ID{a, b}}
}

func TestASheetReplacesTheOneBeforeAndIsTakenAsGiven(t *testing.T) {
	g := tallied(t, oneTable)
	g.enter(g.sheet(1, 99, 0, "ann", "bea", "bea"))
	g.wantCard("bea", card{Buncos: 2}) // marks count at once, points when done
	g.wantPhase(game.Playing)
	sheet := g.final(1, 3, 2, "ann")
	sheet.Triples, sheet.Wipeouts = ids("ann ann"), ids("bea")
	g.enter(sheet, sheet)
	g.wantCard("ann", card{Points: 3, Wins: 1, Buncos: 1, Triples: 2})
	g.wantCard("bea", card{Points: 2, Losses: 1, Wipeouts: 1})
}

func TestAFinalSheetNeedsAWinnerThatFitsItsPoints(t *testing.T) {
	g := tallied(t, oneTable)
	g.illegal(g.final(1, 10000, 0), refusal.Malformed)
	g.illegal(g.final(1, 0, -1), refusal.Malformed)
	sheet := g.final(1, 7, 7)
	g.illegal(sheet, refusal.BadSheet)
	sheet.Winner = new(record.Team(2))
	g.illegal(sheet, refusal.Malformed)
	sheet.Winner = new(record.Team(1))
	g.enter(sheet)
	g.wantWinners(1, "bea di")
	sheet.Points[0]++
	g.illegal(sheet, refusal.BadSheet)
}

func TestAMarkGoesToAPersonWhoSatThereWhileTheTableWasOpen(t *testing.T) {
	g := tallied(t, "ann bea cy ghost1 | ed flo gus hal")
	g.illegal(g.sheet(1, 21, 0, "ghost1"), refusal.NoSuchPlayer)
	g.illegal(g.sheet(1, 21, 0, "ed"), refusal.BadSheet)
	g.replace("ann", "mo")
	g.enter(g.final(1, 42, 0, "ann", "mo"))
	g.replace("bea", "nan")
	g.illegal(g.final(1, 42, 21, "nan"), refusal.BadSheet)
	g.enter(g.sheet(1, 42, 21, "nan"))
}

func TestACorrectionKeepsTheFinishersButReopeningDoesNot(t *testing.T) {
	g := tallied(t, oneTable)
	g.firstTeamsWin()
	g.replace("ann", "mo")
	g.enter(g.final(1, 22, 10))
	g.wantWinners(1, "ann cy")
	g.enter(g.sheet(1, 22, 10))
	g.wantCard("ann", card{})
	g.enter(g.final(1, 22, 10))
	g.wantWinners(1, "mo cy")
}

func TestAPastRoundsSheetChangesCardsAndNeverSeats(t *testing.T) {
	g := tallied(t, twoTables)
	open, correction := g.sheet(1, 4, 21), g.final(1, 4, 21)
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	seats := g.Tables()
	g.illegal(open, refusal.BadSheet)
	g.enter(correction)
	g.wantCard("ann", card{Points: 4, Losses: 1})
	g.want("seats", g.Tables(), seats)
	correction.Round = 3
	g.illegal(correction, refusal.NoSuchRound)
}

func TestAReopenedSheetUnfinishesTheEvent(t *testing.T) {
	g := play(t, house(t, `"games": 1, "rounds": 1`), oneTable, with(rules.Tallied))
	g.firstTeamsWin()
	g.wantPhase(game.Finished)
	g.enter(g.sheet(1, 20, 10))
	g.wantPhase(game.Playing)
}

func TestASwapMovesSeatsAndScoresButNotMarks(t *testing.T) {
	g := tallied(t, twoTables)
	g.enter(g.final(1, 21, 3, "ann"), g.final(2, 9, 5), swap(1, "ann", "flo"))
	g.wantCard("ann", card{Points: 5, Losses: 1, Buncos: 1})
	g.wantCard("flo", card{Points: 21, Wins: 1})
	g.enter(g.final(1, 21, 3, "flo"))
	g.do(host, game.NextRound{})
	g.wantTables("flo cy ed gus | bea di ann hal")
}

func TestASwapInAPastRoundLeavesLaterRoundsAlone(t *testing.T) {
	g := tallied(t, "ann bea cy ghost1")
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.replace("bea", "mo")
	seats := g.Tables()
	g.illegal(swap(1, "ann", "mo"), refusal.NotSeated)
	g.illegal(swap(1, "ann", "ann"), refusal.WrongSeats)
	g.enter(swap(1, "ann", "ghost1"))
	g.want("seats", g.Tables(), seats)
	g.enter(record.End{}, swap(1, "bea", "cy"))
	g.wantCard("ann", card{Points: 10, Losses: 1})
	g.wantCard("bea", card{Points: 21, Wins: 1})
}

func TestWithCardsRoundsHaveNoTablesAndOnlyTheHostFinishes(t *testing.T) {
	g := play(t, house(t, `"games": 1, "rounds": 2`), oneTable, with(rules.Cards))
	g.illegal(g.round("ann cy bea di"), refusal.WrongSeats)
	g.opens("")
	g.illegal(g.round(""), refusal.NoSuchRound)
	g.wantPhase(game.Playing)
	g.enter(record.End{})
	g.want("rounds", g.Results().Rounds, 2)
}

func TestACardReplacesOneGamesTotals(t *testing.T) {
	g := play(t, rules.Hall(), "ann bea cy ghost1", with(rules.Cards))
	g.enter(
		player("mo"),
		record.Card{Player: "ann", Game: 1, Totals: card{Points: 50, Buncos: 2}},
		record.Card{Player: "ann", Game: 2, Totals: card{Points: 7, Wins: 1}},
		record.End{},
		record.Card{Player: "ann", Game: 1, Totals: card{Points: 100}},
	)
	g.wantCard("ann", card{Points: 107, Wins: 1})
	g.illegal(record.Card{Player: "ann", Game: 3}, refusal.NoSuchRound)
	g.illegal(record.Card{Player: "ann", Game: 1, Totals: card{Wins: 10000}}, refusal.Malformed)
	g.illegal(record.Card{Player: "mo", Game: 1}, refusal.NotSeated)
	g.illegal(record.Card{Player: "ghost1", Game: 1}, refusal.NoSuchPlayer)
}
