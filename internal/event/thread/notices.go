package thread

import (
	"fmt"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// announced is what the threads have already said of the current round.
type announced struct {
	bell bool
	done map[int]bool
	bear record.ID
	over bool
}

// onApply is called after each entry is applied.
func (t *Threads) onApply(e record.Entry) {
	if r, opens := e.Fact.(record.Round); opens && r.Round == 1 {
		t.disabled = len(r.Tables) > maxTables && !t.game.ByPost()
	}
	if t.Kept() {
		n := announcer{t, t.game, e.At}
		n.fact(e.Fact)
		n.consequences()
		t.placeMessages()
	}
}

type announcer struct {
	*Threads
	g  *game.State
	at time.Time
}

func (n announcer) announce(table int, format string, args ...any) {
	if table != 0 {
		n.posts[table] = append(n.posts[table], Post{At: n.at, Notice: fmt.Sprintf(format, args...)})
	}
}

func (n announcer) announceToAll(format string, args ...any) {
	for i := range n.g.Tables() {
		n.announce(i+1, format, args...)
	}
}

func (n announcer) announceAbout(id record.ID, what string) {
	n.announce(n.g.TableNumberOf(id), "%s %s.", n.g.Names(id), what)
}

func (n announcer) fact(fact record.Fact) {
	g := n.g
	switch f := fact.(type) {
	case record.Round:
		n.announced.bell, n.announced.done = false, map[int]bool{}
		for i, seats := range f.Tables {
			n.announce(i+1, "Round %d begins: roll for %ds. %s play %s. %s starts.", f.Round, f.Target, g.TeamName(seats, 0), g.TeamName(seats, 1), g.Names(seats[0]))
		}
	case record.Roll:
		r := g.Current()
		recent := r.Table(f.Table).Recent
		n.posts[f.Table] = append(n.posts[f.Table], Post{At: n.at, Roll: &Roll{Throw: recent[len(recent)-1], Target: r.Target, round: r.Number}})
	case record.Tiebreak:
		seats := g.Current().Table(f.Table).Seats
		n.announce(f.Table, "Tie-break: %s throw %d, and %s throw %d.", g.TeamName(seats, 0), f.Dice[0], g.TeamName(seats, 1), f.Dice[1])
	case record.Undo:
		n.takeBack(f.Table)
		n.announce(f.Table, "The last throw was taken back.")
	case record.Picking:
		for i, seats := range g.Tables() {
			n.announce(i+1, "%s: pick your partners for round %d.", g.Names(seats[:]...), f.Round)
		}
	case record.Pick:
		n.announceAbout(f.Player, "picked "+g.Names(f.Partner))
	case record.Repick:
		n.announceAbout(f.Player, "plays with "+g.Names(f.Partner)+": the pick was put right")
	case record.Retract:
		n.announceToAll("The start of round %d is taken back.", f.Round)
		n.announced.bell = g.Current().Bell != 0
		for _, t := range g.Current().Tables {
			n.announced.done[t.Number] = true
		}
	case record.Replace:
		n.announceAbout(f.With, "takes the seat of "+g.Names(f.Player))
	case record.Late:
		if f.Excused {
			n.announceAbout(f.Player, "ran out of time while the site was down. It is not a missed turn, but a partner may roll")
		} else {
			n.announceAbout(f.Player, "has run out of time, so a partner may roll"+n.lastChance(f.Player))
		}
	case record.Away:
		n.announceAbout(f.Player, "is away, and hands the dice to a partner")
	case record.Back:
		n.announceAbout(f.Player, "is back")
	case record.Pause:
		n.announceToAll("The clocks are paused.")
	case record.Resume:
		n.announceToAll("The clocks are running again.")
	}
}

func (n announcer) lastChance(id record.ID) string {
	if n.g.Player(id).Missed+1 == n.g.Rules.MissedTurns {
		return ". One more missed turn in a row costs the seat"
	}
	return ""
}

// consequences announces the changes that have no entry of their own, such as the bell.
func (n announcer) consequences() {
	g := n.g
	if g.Bear != n.announced.bear && g.Bear != "" {
		n.announceToAll("%s has the Bear.", g.Names(g.Bear))
	}
	if r := g.Current(); r != nil {
		rung := r.Bell != 0
		if rung && !n.announced.bell {
			n.announceToAll("The bell! This round is ending.")
		} else if !rung && n.announced.bell {
			n.announceToAll("The bell is taken back. Play on.")
		}
		n.announced.bell = rung
		for _, t := range r.Tables {
			if t.Done() && !n.announced.done[t.Number] {
				n.announce(t.Number, "%s.%s", g.Outcome(t), n.moves(r, t))
			}
			n.announced.done[t.Number] = t.Done()
		}
	}
	if g.Finished() && !n.announced.over {
		n.announceToAll("That’s the game! The prizes are on the results page.")
	}
	n.announced.bear, n.announced.over = g.Bear, g.Finished()
}

func (n announcer) moves(r *game.Round, t *game.Table) string {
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
