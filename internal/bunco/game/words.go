package game

import (
	"fmt"
	"strconv"
	"time"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// ByPost reports whether people come and go between their turns, so that the
// game has to call them, and to carry on without those who do not come.
func (s *State) ByPost() bool {
	return s.Dice.ByRoll() && (s.Rules.TurnTime.Std() >= time.Hour || s.Rules.MissedTurns > 0)
}

func (s *State) tableCount() int {
	switch {
	case s.Picking != nil:
		return len(s.Picking.Tables)
	case s.seating != nil:
		return len(s.seating.Tables)
	}
	return 0
}

// TableName is a table's name as a heading.
func (s *State) TableName(n int) string { return s.TableNameAmong(n, s.tableCount()) }

// TableNameAmong is TableName in a room of so many tables, which need not be seated yet.
func (s *State) TableNameAmong(n, tables int) string {
	heading, _ := s.tableNames(n, tables)
	return heading
}

// AtTable is a table's name inside a sentence.
func (s *State) AtTable(n int) string {
	_, inSentence := s.tableNames(n, s.tableCount())
	return inSentence
}

// tableNames gives three tables that play by post names of their own.
func (s *State) tableNames(n, tables int) (heading, inSentence string) {
	switch {
	case s.ByPost() && tables == 3 && n >= 1 && n <= 3:
		name := [...]string{"High", "Medium", "Low"}[n-1] + " Table"
		return name, "the " + name
	case n == 1:
		return "Head table", "the head table"
	}
	return "Table " + strconv.Itoa(n), "table " + strconv.Itoa(n)
}

// Names lists people inside a sentence.
func (s *State) Names(ids ...record.ID) string { return s.list(ids, "and") }

// AnyOf lists people inside a sentence, as a choice.
func (s *State) AnyOf(ids ...record.ID) string { return s.list(ids, "or") }

func (s *State) list(ids []record.ID, conjunction string) string {
	list := make([]string, len(ids))
	for i, id := range ids {
		list[i] = s.name(id)
	}
	return rules.List(list, conjunction)
}

// TeamName names a team by its two players.
func (s *State) TeamName(seats record.Seats, team record.Team) string {
	return s.Names(seats[team], seats[team+2])
}

// Outcome says who won a done table, and by how much.
func (s *State) Outcome(t *Table) string {
	return s.TeamName(t.Finishers, t.Winner) + " won, " + t.Margin()
}

// Margin says how a done table was won.
func (t *Table) Margin() string {
	if t.Level() {
		return "on the tie-break"
	}
	return fmt.Sprintf("%d to %d", t.Points[t.Winner], t.Points[t.Winner.Other()])
}

// WaitingFor says whom a rolling table is waiting for.
func (s *State) WaitingFor(t *Table) string {
	if s.NeedsHighDie(t) {
		return "One die for each team"
	}
	if !t.TurnKnown() && t.Rolls == 0 {
		return "Whoever rolls first starts"
	}
	if deputy := s.TurnClock(t).Deputy; deputy != "" && s.isGhost(t.Holder()) {
		return s.name(deputy) + " rolls for the ghost"
	}
	return s.AnyOf(t.Rollers()...) + "’s turn"
}
