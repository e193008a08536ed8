package paper

import (
	"slices"
	"unicode/utf8"

	"github.com/a-h/templ"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

var seatingPrintouts = []printout{
	{listing{"seating", "Find your table", "Who starts where, in order of names, for the door."}, hasFirstTables, firstSeating},
	{listing{"places", "Place cards", "One for each person, with their table. Cut on the lines, and fold on the dashes."}, hasFirstTables, placeCards},
}

const tentsOnAPage = 6

func hasFirstTables(c *ui.Context) bool { return c.Started || c.Chart().People() > 0 }

// firstSeats lists who starts where, by name. Before play that is only those in the plan,
// since anyone else's table depends on who comes.
func firstSeats(c *ui.Context) []shared.SeatLine {
	switch {
	case c.Round > 0:
		return shared.SeatLines(c, ui.Map(c.Game.Rounds[0].Tables, (*game.Table).AtOpening))
	case c.Started:
		return shared.SeatLines(c, c.Game.Tables())
	}
	return shared.SeatLines(c, c.Chart().Seats())
}

func unplaced(c *ui.Context) []record.ID {
	if c.Started {
		return nil
	}
	return c.Unplaced()
}

func firstSeating(c *ui.Context) templ.Component {
	lines, rest := firstSeats(c), unplaced(c)
	for _, id := range rest {
		lines = append(lines, shared.SeatLine{ID: id})
	}
	names.Sort(lines, func(l shared.SeatLine) string { return c.Label(l.ID) })
	withPartners := c.Started && c.Rules.Partners == rules.Assigned
	return seatingSheet(c.Basics, shared.SeatedViews(c, lines), withPartners, len(rest))
}

// placeCards are in order of tables, as they are laid out.
func placeCards(c *ui.Context) templ.Component {
	lines := firstSeats(c)
	slices.SortStableFunc(lines, func(a, b shared.SeatLine) int { return a.Table - b.Table })
	return tentSheets(c.Basics, slices.Collect(slices.Chunk(shared.SeatedViews(c, lines), tentsOnAPage)), len(unplaced(c)))
}

func isLong(name string) bool { return utf8.RuneCountInString(name) > 26 }
