package event_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func TestOnePressPlaysAWholeTurn(t *testing.T) {
	p := newParty(t, `"roll_gap":"0s"`)
	p.start()
	for turns := 1; turns <= 20; turns++ {
		by := p.holder()
		entries := p.do(by, game.Roll{Table: 1, WholeTurn: true}).Entries
		g := p.Game
		for i, e := range entries {
			roll, _ := e.Fact.(record.Roll)
			if keeps := g.Rules.Score(1, roll.Dice).KeepsTurn; roll.Player != by.Player || keeps == (i == len(entries)-1) {
				t.Fatalf("%s's turn was %+v", by.Player, entries)
			}
		}
		if got := g.Current().Table(1).Turns; got != turns {
			t.Fatalf("%d presses played %d turns", turns, got)
		}
	}
}

func TestAWholeTurnCannotBeatTheGapBetweenRolls(t *testing.T) {
	p := newParty(t, "")
	p.start()
	p.refused(p.holder(), game.Roll{Table: 1, WholeTurn: true}, refusal.WrongDice)
}
