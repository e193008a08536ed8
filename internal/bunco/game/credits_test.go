package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func (g *event) handOver(out, in record.ID, from game.From) {
	g.t.Helper()
	if in != "" && g.Player(in) == nil {
		g.join(string(in))
	}
	g.do(host, game.Replace{Player: out, With: in, From: from})
}

func TestPeopleComeAndGoAtTheBellBeforeThePaperIsTyped(t *testing.T) {
	g := tallied(t, twoTables+" | ivy ghost1 kit lou")
	g.bell()
	g.handOver("ed", "", game.NextRoundOn)
	g.handOver("ghost1", "mo", game.NextRoundOn)
	g.illegal(g.final(3, 6, 25, "mo"), refusal.BadSheet)
	g.enter(g.final(1, 21, 3), g.final(2, 30, 4, "ed"), g.final(3, 6, 25))
	g.wantCard("ed", card{Points: 30, Wins: 1, Buncos: 1})
	g.wantCard("mo", card{})
	g.wantBear("") // Ed has gone home

	g.do(host, game.NextRound{})
	g.want("the tables of Ed, his ghost and Mo", []int{g.TableNumberOf("ed"), g.TableNumberOf("ghost2"), g.TableNumberOf("mo")}, []int{0, 1, 2})
	g.enter(g.final(2, 7, 7+1))
	g.want("Mo’s rounds", len(g.Scorecard("mo")), 1)
}

func TestTheRoundStaysTheLeaversHoweverOftenItsSheetIsEntered(t *testing.T) {
	for _, doneFirst := range []bool{false, true} {
		g := tallied(t, twoTables)
		if doneFirst {
			g.enter(g.final(2, 9, 4))
		}
		g.handOver("ed", "mo", game.NextRoundOn)
		g.enter(g.sheet(2, 9, 4))
		g.illegal(g.sheet(2, 30, 4, "mo"), refusal.BadSheet)
		g.enter(g.final(2, 9, 4), g.sheet(2, 9, 5))
		g.replace("mo", "nan")
		late := g.final(2, 12, 30)
		g.enter(g.final(2, 11, 5), g.final(1, 21, 0))
		g.wantCard("ed", card{Points: 11, Wins: 1})
		g.do(host, game.NextRound{})
		g.enter(late)
		g.wantCard("ed", card{Points: 12, Losses: 1})
		g.wantCard("mo", card{})
		g.wantCard("nan", card{})
	}
}

func TestTheSubstituteCanBeGivenARoundThatIsOver(t *testing.T) {
	g := tallied(t, twoTables)
	g.enter(g.final(2, 9, 4))
	g.handOver("ed", "mo", game.ThisRound)
	g.wantCard("ed", card{})
	g.wantCard("mo", card{Points: 9, Wins: 1})

	g.handOver("ann", "", game.NextRoundOn)
	g.handOver("ghost1", "nan", game.ThisRound)
	g.enter(g.final(1, 21, 4, "nan"))
	g.wantCard("ann", card{})
	g.wantCard("nan", card{Points: 21, Wins: 1, Buncos: 1})
}

func TestNobodyIsGivenTwoSeatsInOneRound(t *testing.T) {
	g := tallied(t, twoTables)
	g.handOver("ed", "", game.NextRoundOn)
	g.refused(host, game.Replace{Player: "ann", With: "ed", From: game.ThisRound}, refusal.AlreadySeated)
	g.illegal(record.Credit{Round: 1, Table: 1, Seat: 0, Player: "ed"}, refusal.AlreadySeated)
	g.handOver("ghost1", "ed", game.ThisRound) // he has changed his mind
	g.want("the seats", g.Tables(), tables(twoTables))
}

func TestAHandOverIsRefusedWhereItHasNoMeaning(t *testing.T) {
	g := tallied(t, oneTable)
	g.refused(host, game.Replace{Player: "ann", From: "tomorrow"}, refusal.Malformed)
	g.refused(host, game.Replace{Player: "ann", From: game.NextRoundOn, Round: 2}, refusal.Stale)
	g.refused(host, game.Replace{Player: "zed", From: game.NextRoundOn}, refusal.NoSuchPlayer)
	g.refused(as("ann"), game.Replace{Player: "ann", From: game.NextRoundOn}, refusal.NotYours)
	g.enter(player("mo"))
	g.illegal(record.Credit{Round: 1, Table: 1, Seat: 4, Player: "ann"}, refusal.Malformed)
	g.illegal(record.Credit{Round: 1, Table: 1, Player: "mo"}, refusal.NotSeated)
	g.illegal(record.Credit{Round: 2, Table: 1, Player: "ann"}, refusal.NoSuchRound)
	for _, kind := range []rules.Dice{rules.Rolled, rules.Typed, rules.Cards} {
		play(t, rules.Classic(), oneTable, with(kind)).refused(host, game.Replace{Player: "ann", From: game.NextRoundOn}, refusal.WrongDice)
	}
}

func TestARoundGivenToTheWrongOneOfTwoIsPutRight(t *testing.T) {
	g := tallied(t, twoTables)
	g.handOver("ed", "mo", "")
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	for _, has := range ids("ed mo") {
		seat := g.Rounds[0].Handovers()[0]
		g.want("choices", len(seat.Instead), 1)
		g.do(host, game.Credit{Credit: seat.Instead[0]})
		g.wantCard(has, card{Points: 21, Wins: 1})
		g.wantCard(seat.Has, card{})
		g.want("Mo keeps the seat", g.Seated("mo"), true)
	}
}

func TestASwapNamesTheLeaverAndTakesTheSubstituteAlong(t *testing.T) {
	for _, from := range []game.From{game.NextRoundOn, ""} {
		g := tallied(t, twoTables)
		g.enter(g.final(1, 21, 3), g.final(2, 9, 4))
		g.handOver("ed", "mo", from)
		if from == game.NextRoundOn {
			g.illegal(swap(1, "mo", "bea"), refusal.NotSeated)
		} else {
			g.refused(host, game.Swap{Swap: swap(1, "ed", "bea")}, refusal.NotSeated)
		}
		g.do(host, game.Swap{Swap: swap(1, "ed", "bea"), AsPlayed: true})
		g.enter(g.sheet(1, 21, 3), g.final(1, 21, 3))
		g.wantCard("ed", card{Points: 3, Losses: 1})
		g.wantCard("bea", card{Points: 9, Wins: 1})
		g.wantCard("mo", card{})
		g.want("the seats", g.Tables(), tables("ann mo cy di | bea flo gus hal"))
	}
}

func TestSomeoneWhoChangesSidesTakesTheirBuncoAlong(t *testing.T) {
	g := tallied(t, oneTable)
	g.enter(g.sheet(1, 23, 0, "cy"), g.sheet(1, 23, 4, "cy"))
	g.wantEntries(g.do(pad(1), game.Swap{Swap: swap(1, "cy", "bea"), MovePoints: true}).Entries, "sheet swap")
	g.wantScore(2, 25)
	g.want("what Undo goes back through", g.table(1).Earlier, []record.Sheet{g.sheet(1, 0, 0), g.sheet(1, 2, 21, "cy")})
	g.wantEntries(g.do(pad(1), game.Swap{Swap: swap(1, "cy", "di"), MovePoints: true}).Entries, "swap") // partners
	g.wantEntries(g.do(pad(1), game.Swap{Swap: swap(1, "cy", "ann")}).Entries, "swap")
	g.wantScore(2, 25)
}

func TestASeatThatChangedHandsTwiceCanGoBackToAnyOfTheThree(t *testing.T) {
	g := tallied(t, twoTables)
	g.handOver("ed", "", game.NextRoundOn)
	g.handOver("ghost1", "mo", game.ThisRound)
	seat := g.Current().Handovers()[0]
	g.want("who has it, and who could", []record.ID{seat.Has, seat.Instead[0].Player, seat.Instead[1].Player}, ids("mo ed ghost1"))
}

func TestALeaverWhoComesBackElsewhereStartsWithTheNextRound(t *testing.T) {
	g := tallied(t, twoTables)
	g.handOver("ed", "mo", game.NextRoundOn)
	g.handOver("ann", "ed", "")
	g.enter(g.final(1, 21, 3), g.final(2, 9, 4))
	g.wantCard("ed", card{Points: 9, Wins: 1})
	g.wantCard("ann", card{Points: 21, Wins: 1})
}

func TestASwapNeverTakesARoundFromAThirdPerson(t *testing.T) {
	g := tallied(t, twoTables)
	g.enter(g.final(1, 21, 3), g.final(2, 9, 4))
	g.handOver("ed", "mo", "")
	g.refused(pad(2), game.Swap{Swap: swap(1, "ed", "mo"), AsPlayed: true}, refusal.NotYours)
	g.refused(host, game.Swap{Swap: swap(1, "ed", "mo"), AsPlayed: true}, refusal.NotSeated)

	g.handOver("ann", "ed", "")
	g.do(pad(2), game.Swap{Swap: swap(1, "ed", "flo"), AsPlayed: true})
	g.wantCard("ed", card{Points: 4, Losses: 1})
	g.wantCard("flo", card{Points: 9, Wins: 1})

	g.handOver("cy", "nan", "")
	g.illegal(swap(1, "ed", "nan"), refusal.NotSeated)
	g.wantCard("ann", card{Points: 21, Wins: 1})
	g.wantCard("cy", card{Points: 21, Wins: 1})
}

func TestAHandOverMeantForMidRoundIsRefusedOnceTheRoundHasEnded(t *testing.T) {
	for _, ending := range []record.Fact{record.Bell{}, record.Sheet{Round: 1, Table: 2, Points: [2]int{30, 4}, Final: true}} {
		g := tallied(t, twoTables)
		now := game.Replace{Player: "ed", From: game.ThisRound, Seen: game.Saw(g.Length)}
		g.enter(g.sheet(2, 1, 0), ending)
		g.refused(host, now, refusal.Stale)
	}
}

func TestALeaverKeepsScoreUntilTheirRoundIsOver(t *testing.T) {
	g := tallied(t, twoTables)
	g.handOver("ed", "mo", game.NextRoundOn)
	g.refused(as("ed"), game.Sheet{Sheet: g.final(1, 21, 4)}, refusal.NotYours)
	g.do(as("ed"), game.Sheet{Sheet: g.final(2, 9, 4)})
	g.enter(g.final(1, 21, 4))
	g.do(host, game.NextRound{})
	g.refused(as("ed"), game.Sheet{Sheet: g.sheet(2, 1, 0)}, refusal.NotYours)
}
