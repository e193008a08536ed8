package page

import (
	"fmt"
	"strconv"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// A tableView is one table in one round, as a player there or a watcher sees it.
type tableView struct {
	Scene
	round *game.Round
	table *game.Table
	me    record.ID // empty for a watcher
}

// WatchTable follows one table.
func WatchTable(s Scene) (Page, error) {
	n, _ := strconv.Atoi(s.Request.PathValue("table"))
	r := s.Game.Seating()
	if r == nil && s.Game.Picking != nil {
		return Tables(s)
	}
	if r == nil || r.Table(n) == nil || s.Game.Dice == rules.Cards {
		return Page{}, refusal.NotFound.Say("There is no such table.")
	}
	v := tableView{Scene: s, round: r, table: r.Table(n)}
	return Page{Title: s.Game.TableName(n), Tab: tablesTab, Body: v.watch(), Changed: v.changed(), Say: v.say()}, nil
}

func (v tableView) changed() live.Changed {
	c := v.following(v.table.Number)
	if v.Game.ByPost() {
		c = c.And(live.Cards) // its thread says who has the Bear
	}
	if v.race() != nil {
		return c.And(live.HeadTable)
	}
	return c
}

// mySeat is the seat drawn nearest the viewer.
func (v tableView) mySeat() int { return max(v.table.Lineup().Of(v.me), 0) }

// teams returns the viewer's team, then the other.
func (v tableView) teams() [2]record.Team {
	ours := record.TeamOf(v.mySeat())
	return [2]record.Team{ours, ours.Other()}
}

func (v tableView) teamLabel(team record.Team) string {
	switch {
	case v.me == "":
		return v.Game.TeamName(v.table.Lineup(), team)
	case team == v.teams()[0]:
		return "Us"
	}
	return "Them"
}

// side is the class that gives a team its colour and its shape.
func (v tableView) side(team record.Team) string {
	if team == v.teams()[0] {
		return "ours"
	}
	return "theirs"
}

func (v tableView) seatClass(seat int) string {
	class := "seat " + v.side(record.TeamOf(seat))
	if v.rolling() && seat == v.table.Turn {
		return class + " holder"
	}
	return class
}

func worthClass(t game.Throw) string {
	if t.Mark != rules.NoMark {
		return "worth grand"
	}
	return "worth"
}

func (v tableView) seatNote(id record.ID) string {
	switch {
	case v.table.Done() && id != v.me:
		return "" // partners are about to change
	case v.Game.Player(id).AwayAt(v.Now):
		return "away"
	case id == v.me && v.Label(id) != You:
		return "you"
	case v.me != "" && id == v.table.Lineup().PartnerOf(v.me):
		return "your partner"
	}
	return ""
}

func (v tableView) rolling() bool { return v.Game.Dice.ByRoll() && !v.table.Done() && !v.Game.Ended }

// who names someone as the subject of a sentence.
func (v tableView) who(id record.ID) string {
	if id == v.me {
		return "You"
	}
	return v.name(id)
}

func (v tableView) lastThrow() (game.Throw, bool) {
	if n := len(v.table.Recent); n > 0 {
		return v.table.Recent[n-1], true
	}
	return game.Throw{}, false
}

// cheered returns the Bunco to celebrate, by its place in the record: the last
// throw, or any in a turn that was played with one press. It is 0 for none.
func (v tableView) cheered() int {
	if last, _ := v.lastThrow(); v.Game.RollsWholeTurns() || last.Mark == rules.Bunco {
		return v.table.Run.Bunco
	}
	return 0
}

// turnSoFar adds up a turn of several throws, when nobody may have seen them one by one.
func (v tableView) turnSoFar() string {
	if last, _ := v.lastThrow(); v.table.Run.Throws < 2 || !v.Game.RollsWholeTurns() || last.Mark == rules.Wipeout {
		return ""
	}
	return rules.Count(v.table.Run.Points, "point") + " this turn"
}

func scored(t game.Throw, face, target dice.Face) bool {
	return face == target || t.Mark == rules.Triple
}

// worth says what a roll came to.
func (s Scene) worth(t game.Throw, target dice.Face) string {
	switch {
	case t.Mark == rules.Bunco:
		return fmt.Sprintf("%s! +%d", s.rules().Called, t.Points)
	case t.Mark == rules.Triple:
		return fmt.Sprintf("Three %ds! +%d", t.Dice[0], t.Points)
	case t.Mark == rules.Wipeout:
		return "Wipe-out! Back to 0"
	case t.Points == 0:
		return fmt.Sprintf("No %ds", target)
	}
	return "+" + rules.Count(t.Points, "point")
}

// rolledBy says who threw, as the viewer would.
func (s Scene) rolledBy(t game.Throw, me record.ID) string {
	name := func(id record.ID, you string) string {
		if id == me {
			return you
		}
		return s.name(id)
	}
	switch {
	case t.By == "" || t.By == record.ByHost && s.Game.Dice == rules.Typed:
		return name(t.Player, "You")
	case t.By == record.ByHouse || t.By == record.ByHost:
		return "Rolled for " + name(t.Player, "you")
	}
	return name(t.By, "You") + ", for " + name(t.Player, "you")
}

// dieOffFaces returns what one seat threw to see who starts.
func (v tableView) dieOffFaces(seat int) []dice.Face {
	var faces []dice.Face
	for _, throw := range v.table.DieOff {
		if throw[seat] != 0 {
			faces = append(faces, throw[seat])
		}
	}
	return faces
}

func (v tableView) starter() string {
	first := v.table.Lineup()[0]
	how := "threw highest"
	if len(v.table.DieOff) > 1 {
		how = "won after a tie"
	}
	if first != v.table.AtOpening()[0] {
		return v.name(first) + " has the seat that starts."
	}
	if first == v.me {
		return "You " + how + ", so you start."
	}
	return v.name(first) + " " + how + ", and starts."
}

// alert is what the bell means for a table that has not finished.
func (v tableView) alert() string {
	switch v.table.Stage {
	case game.FinishingTurn:
		if v.table.Holder() == v.me {
			return "The bell! Finish your turn."
		}
		return "The bell! " + v.name(v.table.Holder()) + " finishes this turn."
	case game.BreakingTie:
		return "The bell! It was a tie, so " + v.rules().TieWords()
	default:
		return ""
	}
}

// outcome says who won a done table.
func (v tableView) outcome() string {
	t, ours, score := v.table, v.teams()[0], v.table.Margin()
	switch {
	case v.me == "":
		return v.Game.Outcome(t)
	case t.Winner == ours:
		return "You won, " + score + "!"
	}
	return "They won, " + score
}

func (v tableView) mayRoll() bool {
	return v.rolling() && v.me != "" && v.Game.MayRoll(v.table, game.Actor{Player: v.me})
}

func (v tableView) hostMayRoll() bool {
	return v.rolling() && v.isHost() && v.Game.Dice == rules.Rolled && v.Game.MayRoll(v.table, game.Actor{Host: true})
}

func (v tableView) presser() access.Identity {
	if v.me == "" {
		return asHost
	}
	return access.AsPlayer(v.me)
}

func (v tableView) oneTapTurns() bool { return v.Game.ByPost() && v.Game.RollsWholeTurns() }

// turn says whose roll it is, and is the label of the Roll button.
func (v tableView) turn() string {
	holder := v.table.Holder()
	last, _ := v.lastThrow()
	switch {
	case holder == v.me && v.oneTapTurns():
		return "Play your turn!"
	case holder == v.me && last.Player == v.me && last.KeepsTurn:
		return "Roll again!"
	case holder == v.me:
		return "Your turn. Roll!"
	case v.mayRoll():
		return "Roll for " + v.name(holder)
	}
	return v.Game.WaitingFor(v.table)
}

// lapse says what will happen at the turn's deadline, if that is worth saying.
func (v tableView) lapse() (string, game.TurnClock) {
	c := v.Game.TurnClock(v.table)
	holder := v.table.Holder()
	partner, whom := v.table.Lineup().PartnerOf(holder), v.name(holder)
	if holder == v.me {
		whom = "you"
	}
	switch {
	case c.Deadline.IsZero() || c.Next == game.ComputerRolls || v.needsHighDie():
		return "", c
	case v.Game.Dice == rules.Typed && c.Deadline.Before(v.Now):
		return "Time is up.", game.TurnClock{}
	case c.Next == game.HouseRolls && v.Game.Dice == rules.Rolled:
		return "The dice roll themselves for " + whom, c
	case v.IsGhost(partner) || v.Game.Player(partner).AwayAt(c.Deadline) || v.Game.Dice != rules.Rolled:
		return "Time is up", c
	}
	if v.Game.Player(partner).Computer {
		return v.who(partner) + " rolls for " + whom, c
	}
	if v.Game.ByPost() {
		return v.who(partner) + " can roll for " + whom + " when time is up,", c
	}
	return v.who(partner) + " can roll for " + whom, c
}

// say is the table's news for a screen reader.
func (v tableView) say() string {
	news := ""
	if t, ok := v.lastThrow(); ok {
		news = fmt.Sprintf("%s: %d, %d, %d. %s. ", v.rolledBy(t, v.me), t.Dice[0], t.Dice[1], t.Dice[2], v.worth(t, v.round.Target))
	}
	switch {
	case v.table.Done():
		return news + v.outcome()
	case v.rolling():
		return news + v.alert() + " " + v.turn()
	}
	return ""
}

// race returns the table whose race will ring the bell, while that is news here.
func (v tableView) race() *game.Table {
	if v.rules().RoundEnds != rules.HeadTable || v.round.Bell != 0 || v.table.Number == 1 || v.table.Done() {
		return nil
	}
	return v.round.Table(1)
}

func leading(t *game.Table) int { return max(t.Points[0], t.Points[1]) }
