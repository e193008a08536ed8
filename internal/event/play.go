package event

import (
	"cmp"

	"bunco/internal/bunco/game"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
)

// The engine's actions are commands as they are.
func init() {
	register(Spec{Who: host, Doc: "Starts play or the next round, or ends picking."}, startRound)
	register(Spec{Who: host, Doc: "Takes back the start of a round in which nothing is scored."}, play[game.Retract])
	register(Spec{Who: host, Doc: "Keeps the coming round from opening by itself."}, play[game.Hold])
	register(Spec{Who: host, Doc: "Ends a hold."}, play[game.Release])
	register(Spec{Who: anyScorer, Doc: "Picks a partner, which settles the table."}, play[game.Pick])
	register(Spec{Who: Who{access.Host, access.Pad}, Doc: "Puts a table's teams right, until it has a roll or a score."}, play[game.Repick])

	register(Spec{Who: anyScorer, Doc: "Rolls for whoever holds the dice at a table."}, play[game.Roll])
	register(Spec{Who: host, Doc: "Enters many typed rolls, or none of them."}, play[game.Rolls])
	register(Spec{Who: anyScorer, Doc: "Enters a typed die for each team of a level table."}, play[game.Tiebreak])
	register(Spec{Who: anyScorer, Doc: "Takes back a table's latest typed throw."}, correct[game.Undo])
	register(Spec{Who: anyScorer, Doc: "Enters a table's whole score for a round."}, correct[game.Sheet])
	register(Spec{Who: anyScorer, Doc: "Says that two players sat in each other's places."}, correct[game.Swap])
	register(Spec{Who: host, Doc: "Says where four people sat next, after their winner was corrected."}, play[game.ConfirmSeats])
	register(Spec{Who: host, Doc: "Enters one person's totals for one game."}, play[game.Card])
	register(Spec{Who: host, Doc: "Takes a card back."}, play[game.ClearCard])
	register(Spec{Who: host, Doc: "Enters one person's totals for the whole event, in place of their cards."}, play[game.NightCard])
	register(Spec{Who: host, Doc: "Takes back someone's totals for the whole event, so that their cards count again."}, play[game.ClearNightCard])

	register(Spec{Who: host, Doc: "Rings the bell."}, play[game.Bell])
	register(Spec{Who: anyScorer, Doc: "Rings the bell from a racing table."}, play[game.Ring])
	register(Spec{Who: host, Doc: "Stops the clocks."}, play[game.Pause])
	register(Spec{Who: host, Doc: "Starts the clocks again."}, play[game.Resume])
	register(Spec{Who: hostOrPlayer, Doc: "Hands a player's turns to their partner.", Counted: true}, play[game.Away])
	register(Spec{Who: hostOrPlayer, Doc: "Ends an absence.", Counted: true}, play[game.Back])
	register(Spec{Who: host, Doc: "Gives a seat to someone who has none, or to a new ghost."}, play[game.Replace])
	register(Spec{Who: host, Doc: "Says whose round it was at a seat."}, play[game.Credit])
	register(Spec{Who: host, Doc: "Hands the Bear to someone."}, play[game.Bear])

	register(Spec{Who: host, Doc: "Replaces the list of prizes, and any shares of the pot."}, setFixedPrizes)
	register(Spec{Who: host, Doc: "Names the winners of a named or draw prize, or draws them."}, play[game.Give])
	register(Spec{Who: host, Doc: "Orders people who are tied for a prize."}, play[game.Rolloff])
	register(Spec{Who: host, Doc: "Finishes the event.", Final: true}, func(c game.End, t *Tx) error { return t.act(t.by.Actor(), c) })
}

func play[A game.Action](action A, t *Tx) error {
	if err := t.checkRecordRoom(); err != nil {
		return err
	}
	return t.act(t.by.Actor(), action)
}

func startRound(action game.NextRound, t *Tx) error {
	if err := t.checkOn(); err != nil {
		return err
	}
	return play(action, t)
}

// correct runs an action that changes a score. Once prizes are being announced, only the host may.
func correct[A game.Action](action A, t *Tx) error {
	if t.Ceremony > 0 && t.Game.Finished() && t.by.Role != access.Host {
		return refusal.Finished.Say("The prizes are being given out. Only the host can change a score now.")
	}
	return play(action, t)
}

func setFixedPrizes(c game.Prizes, t *Tx) error {
	if err := cmp.Or(t.checkRecordRoom(), pot.CheckPrizes(c.Prizes.Prizes, guests.Max)); err != nil {
		return err
	}
	return t.usePrizes(c.Prizes.Prizes)
}
