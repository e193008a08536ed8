package shared

import (
	"fmt"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// FindableTable is what a search for a table looks in.
func FindableTable(c *ui.Context, table int, seats record.Seats) string {
	return fmt.Sprint("table ", table, " ", c.Names(seats[:]...))
}

// A SeatLine says where one person sits, for a list in order of names.
type SeatLine struct {
	ID, Partner record.ID
	Table       int
}

// SeatLines lists the people at some tables, by name. An empty id is a free chair.
func SeatLines(c *ui.Context, tables []record.Seats) []SeatLine {
	var lines []SeatLine
	for i, seats := range tables {
		for _, id := range seats {
			if id != "" && !c.IsGhost(id) {
				lines = append(lines, SeatLine{id, seats.PartnerOf(id), i + 1})
			}
		}
	}
	names.Sort(lines, func(l SeatLine) string { return c.Label(l.ID) })
	return lines
}

// A Seated is the view of a SeatLine.
type Seated struct {
	Person, Partner ui.Person
	Table           int
}

// SeatedViews puts names to some lines.
func SeatedViews(c *ui.Context, lines []SeatLine) []Seated {
	return ui.Map(lines, func(l SeatLine) Seated { return Seated{c.Person(l.ID), c.Person(l.Partner), l.Table} })
}

// MovedThemselves reports whether, with cards, people have left the tables that we gave them.
func MovedThemselves(c *ui.Context) bool {
	return c.Game.Dice == rules.Cards && len(c.Game.Rounds) > 0 && (len(c.Game.Rounds) > 1 || c.Game.Rounds[0].Bell != 0)
}

// PlayedRound reports whether the current round is on the card of someone who has a seat.
func PlayedRound(c *ui.Context, id record.ID) bool {
	return c.Game.Seated(id) && c.Game.Seating().TableOf(id).Lineup().Of(id) >= 0
}
