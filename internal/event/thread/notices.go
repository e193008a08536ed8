package thread

import (
	"fmt"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// told is what the threads have already said of the current round.
type told struct {
	bell bool
	done map[int]bool
	bear record.ID
	over bool
}

// note is called after each entry is applied.
func (t *Threads) note(e record.Entry) {
	if r, opens := e.Fact.(record.Round); opens && r.Round == 1 {
		t.off = len(r.Tables) > maxTables && !t.game.ByPost()
	}
	if t.Kept() {
		n := narrator{t, t.game, e.At}
		n.fact(e.Fact)
		n.consequences()
		t.placeMessages()
	}
}

type narrator struct {
	*Threads
	g  *game.State
	at time.Time
}

func (n narrator) say(table int, format string, args ...any) {
	if table != 0 {
		n.posts[table] = append(n.posts[table], Post{At: n.at, Notice: fmt.Sprintf(format, args...)})
	}
}

func (n narrator) sayToAll(format string, args ...any) {
	for i := range n.g.Tables() {
		n.say(i+1, format, args...)
	}
}

func (n narrator) sayOf(id record.ID, what string) {
	n.say(n.g.TableNumberOf(id), "%s %s.", n.g.Names(id), what)
}

func (n narrator) fact(fact record.Fact) {
	g := n.g
	switch f := fact.(type) {
	case record.Round:
		n.told.bell, n.told.done = false, map[int]bool{}
		for i, seats := range f.Tables {
			n.say(i+1, "Round %d begins: roll for %ds. %s play %s. %s starts.", f.Round, f.Target, g.TeamName(seats, 0), g.TeamName(seats, 1), g.Names(seats[0]))
		}
	case record.Roll:
		r := g.Current()
		recent := r.Table(f.Table).Recent
		n.posts[f.Table] = append(n.posts[f.Table], Post{At: n.at, Roll: &Roll{Throw: recent[len(recent)-1], Target: r.Target, round: r.Number}})
	case record.Tiebreak:
		seats := g.Current().Table(f.Table).Seats
		n.say(f.Table, "Tie-break: %s throw %d, and %s throw %d.", g.TeamName(seats, 0), f.Dice[0], g.TeamName(seats, 1), f.Dice[1])
	case record.Undo:
		n.takeBack(f.Table)
		n.say(f.Table, "The last throw was taken back.")
	case record.Picking:
		for i, seats := range g.Tables() {
			n.say(i+1, "%s: pick your partners for round %d.", g.Names(seats[:]...), f.Round)
		}
	case record.Pick:
		n.sayOf(f.Player, "picked "+g.Names(f.Partner))
	case record.Repick:
		n.sayOf(f.Player, "plays with "+g.Names(f.Partner)+": the pick was put right")
	case record.Retract:
		n.sayToAll("The start of round %d is taken back.", f.Round)
		n.told.bell = g.Current().Bell != 0
		for _, t := range g.Current().Tables {
			n.told.done[t.Number] = true
		}
	case record.Replace:
		n.sayOf(f.With, "takes the seat of "+g.Names(f.Player))
	case record.Late:
		if f.Excused {
			n.sayOf(f.Player, "ran out of time while the site was down. It is not a missed turn, but a partner may roll")
		} else {
			n.sayOf(f.Player, "has run out of time, so a partner may roll"+n.lastChance(f.Player))
		}
	case record.Away:
		n.sayOf(f.Player, "is away, and hands the dice to a partner")
	case record.Back:
		n.sayOf(f.Player, "is back")
	case record.Pause:
		n.sayToAll("The clocks are paused.")
	case record.Resume:
		n.sayToAll("The clocks are running again.")
	}
}

func (n narrator) lastChance(id record.ID) string {
	if n.g.Player(id).Missed+1 == n.g.Rules.MissedTurns {
		return ". One more missed turn in a row costs the seat"
	}
	return ""
}

// consequences tells what has changed without an entry of its own.
func (n narrator) consequences() {
	g := n.g
	if g.Bear != n.told.bear && g.Bear != "" {
		n.sayToAll("%s has the Bear.", g.Names(g.Bear))
	}
	if r := g.Current(); r != nil {
		rung := r.Bell != 0
		if rung && !n.told.bell {
			n.sayToAll("The bell! This round is ending.")
		} else if !rung && n.told.bell {
			n.sayToAll("The bell is taken back. Play on.")
		}
		n.told.bell = rung
		for _, t := range r.Tables {
			if t.Done() && !n.told.done[t.Number] {
				n.say(t.Number, "%s.%s", g.Outcome(t), n.moves(r, t))
			}
			n.told.done[t.Number] = t.Done()
		}
	}
	if g.Finished() && !n.told.over {
		n.sayToAll("That’s the game! The prizes are on the results page.")
	}
	n.told.bear, n.told.over = g.Bear, g.Finished()
}

func (n narrator) moves(r *game.Round, t *game.Table) string {
	if r.Number == n.g.Rules.TotalRounds() || len(r.Tables) == 1 {
		return ""
	}
	goes := func(team record.Team) string {
		if to := n.g.NextTable(t, t.Seats[team]); to != t.Number {
			return "move to " + n.g.AtTable(to)
		}
		return "stay"
	}
	return fmt.Sprintf(" They %s, and %s %s.", goes(t.Winner), n.g.TeamName(t.Finishers, t.Winner.Other()), goes(t.Winner.Other()))
}
