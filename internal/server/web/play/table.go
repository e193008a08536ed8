package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/live"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A tableContext is a [ui.Context] for one table in one round, as a player there or
// a watcher sees it. No view may keep it.
type tableContext struct {
	*ui.Context
	round *game.Round
	table *game.Table
	me    record.ID // empty for a watcher
}

func seatedAt(c *ui.Context, id record.ID) tableContext {
	r := c.Game.Seating()
	return tableContext{c, r, r.TableOf(id), id}
}

func (tc tableContext) changed() live.Changed {
	return shared.TableChanged(tc.Context, tc.round, tc.table)
}

// mySeat is the seat drawn nearest the viewer.
func (tc tableContext) mySeat() int { return max(tc.table.Lineup().Of(tc.me), 0) }

// teams returns the viewer's team, then the other.
func (tc tableContext) teams() [2]record.Team {
	ours := record.TeamOf(tc.mySeat())
	return [2]record.Team{ours, ours.Other()}
}

func (tc tableContext) teamLabel(team record.Team) string {
	switch {
	case tc.me == "":
		return tc.Game.TeamName(tc.table.Lineup(), team)
	case team == tc.teams()[0]:
		return "Us"
	}
	return "Them"
}

func (tc tableContext) rolling() bool {
	return tc.Game.Dice.ByRoll() && !tc.table.Done() && !tc.Game.Ended
}

func (tc tableContext) mayRoll() bool {
	return tc.rolling() && tc.me != "" && tc.Game.MayRoll(tc.table, game.Actor{Player: tc.me})
}

func (tc tableContext) lastThrow() (game.Throw, bool) {
	if n := len(tc.table.Recent); n > 0 {
		return tc.table.Recent[n-1], true
	}
	return game.Throw{}, false
}

func (tc tableContext) starter() string {
	first := tc.table.Lineup()[0]
	how := "threw highest"
	if len(tc.table.DieOff) > 1 {
		how = "won after a tie"
	}
	if first != tc.table.AtOpening()[0] {
		return tc.Name(first) + " has the seat that starts."
	}
	if first == tc.me {
		return "You " + how + ", so you start."
	}
	return tc.Name(first) + " " + how + ", and starts."
}

// alert says why a table that has not finished is stopping, and who may still roll there.
func (tc tableContext) alert() string {
	t := tc.table
	if t.Stage == game.Open || t.Done() {
		return ""
	}
	words := []string{cmp.Or(tc.Game.BellCause(tc.round), "The bell!")}
	if tc.round.Bell == 0 {
		words[0] = "That’s " + ui.Number(tc.Rules.Goal) + "!"
	}
	switch {
	case t.Stage == game.BreakingTie:
		words = append(words, "It was a tie, so "+tc.Rules.TieWords())
	case t.Stage == game.FinishingTurn && t.Holder() == tc.me:
		words = append(words, "Finish your turn.")
	case t.Stage == game.FinishingTurn:
		words = append(words, tc.Name(t.Holder())+" finishes this turn.")
	}
	if owed := tc.Game.Owed(t); slices.Contains(owed, tc.me) {
		words = append(words, "You still get your turn.")
	} else if len(owed) > 0 {
		words = append(words, tc.Game.OwedWords(t))
	}
	return strings.Join(words, " ")
}

// outcome says who won a done table.
func (tc tableContext) outcome() string {
	t, ours, score := tc.table, tc.teams()[0], tc.table.Margin()
	switch {
	case tc.me == "":
		return tc.Game.Outcome(t)
	case t.Winner == ours:
		return "You won, " + score + "!"
	}
	return "They won, " + score
}

func (tc tableContext) oneTapTurns() bool { return tc.Game.ByPost() && tc.Game.RollsWholeTurns() }

// turn says whose roll it is, and is the label of the Roll button.
func (tc tableContext) turn() string {
	holder := tc.table.Holder()
	last, _ := tc.lastThrow()
	switch {
	case !tc.table.TurnKnown():
	case holder == tc.me && tc.oneTapTurns():
		return "Play your turn!"
	case holder == tc.me && last.Player == tc.me && last.KeepsTurn:
		return "Roll again!"
	case holder == tc.me:
		return "Your turn. Roll!"
	case tc.mayRoll():
		return "Roll for " + tc.Name(holder)
	}
	return tc.Game.WaitingFor(tc.table)
}

// say is the table's news for a screen reader.
func (tc tableContext) say() string {
	news := ""
	if t, ok := tc.lastThrow(); ok {
		news = fmt.Sprintf("%s: %d, %d, %d. %s. ", rolledBy(tc.Context, t, tc.me), t.Dice[0], t.Dice[1], t.Dice[2], shared.Worth(tc.Context, t, tc.round.Target))
	}
	switch {
	case tc.table.Done():
		return news + tc.outcome()
	case tc.rolling():
		return news + tc.alert() + " " + tc.turn()
	}
	return ""
}

// rolledBy says who threw, as the viewer would.
func rolledBy(c *ui.Context, t game.Throw, me record.ID) string {
	name := func(id record.ID, you string) string {
		if id == me {
			return you
		}
		return c.Name(id)
	}
	switch {
	case t.By == "" || t.By == record.ByHost && c.Game.Dice == rules.Typed:
		return name(t.Player, "You")
	case t.By == record.ByHouse || t.By == record.ByHost:
		return "Rolled for " + name(t.Player, "you")
	}
	return name(t.By, "You") + ", for " + name(t.Player, "you")
}
