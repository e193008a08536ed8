package thread

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
)

// announced is what the threads have already said of the current round.
type announced struct {
	bell  bool
	done  map[int]bool
	owed  map[int]bool   // the table has been told who still gets a turn
	moves map[int][4]int // where each done table was told that its four go
	bear  record.ID
	over  bool
}

// onApply is called after each entry is applied.
func (t *Threads) onApply(e record.Entry) {
	if r, opens := e.Fact.(record.Round); opens && r.Round == 1 {
		t.disabled = len(r.Tables) > maxTables && !t.game.ByPost()
	}
	if t.Kept() {
		n := announcer{t, t.game, e.At}
		n.fact(e.Fact)
		_, rolls := e.Fact.(record.Roll)
		n.consequences(!rolls || t.game.Changed().Cards)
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
		n.announced.bell, n.announced.done, n.announced.moves = false, map[int]bool{}, map[int][4]int{}
		n.announced.owed = map[int]bool{}
		for i, seats := range f.Tables {
			n.announce(i+1, "Round %d begins: roll for %ds. %s play %s. %s", f.Round, f.Target, g.TeamName(seats, 0), g.TeamName(seats, 1), n.whoStarts(g.Current().Tables[i]))
		}
	case record.Order:
		n.announce(f.Table, "%s", n.whoStarts(g.Current().Table(f.Table)))
	case record.FirstRoll:
		if f.On && g.Phase() == game.Playing {
			n.announceOpenTables()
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
			if g.PairsStay(f.Round, i+1) {
				n.announce(i+1, "Partners stay together here, so in round %d %s play %s.", f.Round, g.TeamName(seats, 0), g.TeamName(seats, 1))
			} else {
				n.announce(i+1, "%s: pick your partners for round %d.", g.Names(seats[:]...), f.Round)
			}
		}
	case record.Pick:
		n.announceAbout(f.Player, "picked "+g.Names(f.Partner))
	case record.Repick:
		n.announceAbout(f.Player, "plays with "+g.Names(f.Partner)+": the pick was put right")
	case record.Retract:
		n.announceToAll("The start of round %d is taken back.", f.Round)
		n.announced.bell = g.Current().Bell != 0
		for _, t := range g.Current().Tables {
			n.announced.done[t.Number], n.announced.moves[t.Number] = true, n.nextTables(t)
		}
	case record.Replace:
		n.announceAbout(f.With, "takes the seat of "+g.Names(f.Player))
	case record.Stay:
		if f.On {
			n.announceAbout(f.Player, "stays at this table from now on")
		} else {
			n.announceAbout(f.Player, "can change table again")
		}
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
		if f.Unattended {
			n.announceToAll("Nobody has played for a long while, so the clocks are paused. The host or the next roll starts them again.")
		} else {
			n.announceToAll("The clocks are paused.")
		}
	case record.Resume:
		n.announceToAll("The clocks are running again.")
	}
}

func (n announcer) whoStarts(t *game.Table) string {
	switch t.OrderBy {
	case game.ByFirstRoll:
		return n.g.WaitingFor(t) + "."
	case game.ByHost:
		return n.g.Names(t.Seats[0]) + " starts, then " + n.g.Names(t.Seats[1:]...) + "."
	default:
		return n.g.Names(t.Seats[0]) + " starts."
	}
}

func (n announcer) announceOpenTables() {
	for _, t := range n.g.Current().Tables {
		if t.OrderBy == game.ByFirstRoll && t.Untouched() {
			n.announce(t.Number, "%s", n.whoStarts(t))
		}
	}
}

func (n announcer) lastChance(id record.ID) string {
	if n.g.Player(id).Missed+1 == n.g.Rules.MissedTurns {
		return ". One more missed turn in a row costs the seat"
	}
	return ""
}

// consequences announces the changes that have no entry of their own, such as the bell.
// If moving is set, the entry may have changed where the people at a done table go.
func (n announcer) consequences(moving bool) {
	g := n.g
	if g.Bear != n.announced.bear && g.Bear != "" {
		n.announceToAll("%s has the Bear.", g.Names(g.Bear))
	}
	if r := g.Current(); r != nil {
		rung := r.Bell != 0
		if rung && !n.announced.bell {
			n.announceToAll("%s This round is ending.", cmp.Or(g.BellCause(r), "The bell!"))
		} else if !rung && n.announced.bell {
			n.announceToAll("The bell is taken back. Play on.")
		}
		n.announced.bell = rung
		for _, t := range r.Tables {
			n.owedTurns(t)
			n.outcome(r, t, moving)
		}
	}
	if g.Finished() && !n.announced.over {
		n.announceToAll("That’s the game! The prizes are on the results page.")
	}
	n.announced.bear, n.announced.over = g.Bear, g.Finished()
}

// owedTurns tells a table that is stopping, once, who still gets a turn.
func (n announcer) owedTurns(t *game.Table) {
	owes := len(n.g.Owed(t)) > 0
	if owes && !n.announced.owed[t.Number] {
		n.announce(t.Number, "Everyone rolls before this table stops, so %s", n.g.OwedWords(t))
	}
	n.announced.owed[t.Number] = owes
}

// outcome announces a table's result once, and where its four go whenever that has changed.
func (n announcer) outcome(r *game.Round, t *game.Table, moving bool) {
	switch {
	case !t.Done():
	case !n.announced.done[t.Number]:
		n.announced.moves[t.Number] = n.nextTables(t)
		n.announce(t.Number, "%s.%s", n.g.Outcome(t), n.moves(r, t))
	case moving && r.Number < n.g.Rules.TotalRounds():
		if now := n.nextTables(t); now != n.announced.moves[t.Number] {
			n.announced.moves[t.Number] = now
			n.announce(t.Number, "For round %d:%s", r.Number+1, n.eachMove(t))
		}
	}
	n.announced.done[t.Number] = t.Done()
}

func (n announcer) moves(r *game.Round, t *game.Table) string {
	if r.Number == n.g.Rules.TotalRounds() || len(r.Tables) == 1 {
		return ""
	}
	to := n.nextTables(t)
	if to[0] != to[2] || to[1] != to[3] || slices.Contains(to[:], 0) {
		return n.eachMove(t)
	}
	goes := func(team record.Team) string {
		move := "stay"
		if to[team] != t.Number {
			move = "move to " + n.g.AtTable(to[team])
		}
		if n.g.Rules.KeepsPartners(to[team]) {
			move += " as partners"
		}
		return move
	}
	return fmt.Sprintf(" They %s, and %s %s.", goes(t.Winner), n.g.TeamName(t.Finishers, t.Winner.Other()), goes(t.Winner.Other()))
}

// eachMove tells a table's four one by one, for when someone who stays put parts a pair.
func (n announcer) eachMove(t *game.Table) (text string) {
	for seat, to := range n.nextTables(t) {
		switch name := n.g.Names(t.Seats[seat]); to {
		case 0:
			text += " " + name + " waits for another table’s score."
		case t.Number:
			text += " " + name + " stays."
		default:
			text += " " + name + " moves to " + n.g.AtTable(to) + "."
		}
	}
	return text
}

func (n announcer) nextTables(t *game.Table) (to [4]int) {
	for seat, id := range t.Seats {
		to[seat] = n.g.NextTable(t, id)
	}
	return to
}
