package game_test

import (
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestTheRollerKeepsTheDiceWhileScoring(t *testing.T) {
	g := play(t, rules.Hall(), "ann bea cy di", target(4))
	g.rolls("412 441 222 123") // Ann: 1 + 2 + 6, then passes
	g.wantScore(9, 0)
	g.wantTurn("bea")
	g.wantCard("ann", card{Triples: 1})
}

func TestTheDiceGoRoundAndPartnersScoreTogether(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("412 123   442 123   432 123   544 123")
	g.wantScore(2, 4)
	g.wantTurn("ann")
}

func TestABuncoIsTheRollersAloneAndRollsAgain(t *testing.T) {
	g := play(t, house(t, `"bunco_points": 10`), oneTable)
	g.rolls("444")
	g.wantScore(10, 0)
	g.wantTurn("ann")
	g.wantCard("ann", card{Buncos: 1})
	g.wantCard("cy", card{})
}

func TestAForumTriplePassesTheDice(t *testing.T) {
	g := play(t, rules.Forum(), oneTable)
	g.rolls("555")
	g.wantScore(15, 0)
	g.wantTurn("bea")
}

func TestThreeOnes(t *testing.T) {
	t.Run("wipe out the team", func(t *testing.T) {
		g := play(t, house(t, `"wipeout": true`), oneTable)
		g.rolls("441 123   412 123   412 111")
		g.wantScore(0, 1)
		g.wantTurn("di")
		g.wantCard("cy", card{Wipeouts: 1})
	})
	t.Run("are a Bunco when rolling for ones", func(t *testing.T) {
		g := play(t, house(t, `"wipeout": true`), oneTable, target(1))
		g.rolls("111")
		g.wantCard("ann", card{Points: 21, Wins: 1, Buncos: 1})
	})
	t.Run("are a triple without wipe-outs", func(t *testing.T) {
		g := play(t, rules.Hall(), oneTable)
		g.rolls("111")
		g.wantScore(6, 0)
	})
}

func TestARollBelongsToTheSeatWhoeverPressed(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	out := g.do(host, game.Roll{Table: 1, Dice: new(faces("222"))})
	g.wantRoll(out.Entries, "ann", record.ByHost)
	g.wantCard("ann", card{Triples: 1})
}

func TestAGhostsMark(t *testing.T) {
	for _, c := range []struct {
		name, credit, seating string
		anns                  int
	}{
		{"goes to its partner", "partner", "ghost1 bea ann di", 1},
		{"or to nobody", "nobody", "ghost1 bea ann di", 0},
		{"and never to a ghost", "partner", "ghost1 ann ghost2 di", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := play(t, house(t, `"ghost_credit": "`+c.credit+`"`), c.seating)
			g.rolls("222")
			g.wantScore(6, 0)
			g.wantCard("ann", card{Triples: c.anns})
			g.want("marks", len(g.table(1).Marks), c.anns)
		})
	}
}

func TestIllegalRolls(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.illegal(record.Roll{Table: 1, Player: "bea", Dice: faces("123")}, refusal.NotYourTurn)
	g.illegal(record.Roll{Table: 2, Player: "ann", Dice: faces("123")}, refusal.NoSuchTable)
	g.illegal(g.roll(1, "447"), refusal.Malformed)
	g.illegal(g.roll(1, "044"), refusal.Malformed)
	g.rolls("444")
	g.illegal(g.roll(1, "123"), refusal.TableDone)
}

func TestServerDiceFollowFromTheSeedAlone(t *testing.T) {
	firstRoll := func(n int64, wait time.Duration) record.Fact {
		g := play(t, rules.Hall(), oneTable, with(rules.Rolled), seed(n))
		g.after(wait)
		return g.do(as("ann"), game.Roll{Table: 1}).Entries[0].Fact
	}
	if firstRoll(1, 0) != firstRoll(1, 7*time.Second) {
		t.Error("waiting changed the dice")
	}
	if firstRoll(1, 0) == firstRoll(2, 0) {
		t.Error("another seed gave the same dice")
	}
}

func TestATurnIsAddedUpHoweverLong(t *testing.T) {
	g := play(t, house(t, `"goal": 99`), oneTable)
	g.rolls("444 412 412 412 412 412 412 441 " + miss)
	g.want("the turn", g.table(1).Run, game.Run{Throws: 9, Points: 29, Bunco: 7})
	g.rolls("412")
	g.want("the next turn", g.table(1).Run, game.Run{Throws: 1, Points: 1})
}
