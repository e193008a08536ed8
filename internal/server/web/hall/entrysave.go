package hall

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A typedRow is one row of a grid of paper totals, as the host left it.
type typedRow struct {
	cells, was url.Values
	version    int
	sure       bool // the host has said that these very numbers are right
}

// A rowReader turns a row into an action. It may return a question instead.
type rowReader func(c *ui.Context, key string, row typedRow) (event.Command, rowNote)

// saveRows saves each row that was changed. A row that cannot be saved keeps
// what was typed, and holds up no other.
func saveRows(read rowReader) handle.FormFunc {
	return func(r *handle.Request, f handle.Form) (string, error) {
		by, err := r.Sender(f)
		if err = cmp.Or(err, by.Actor().MustHost()); err != nil {
			return "", err
		}
		notes := rowNotes{}
		r.FormResult = notes
		for _, key := range f.Values["row"] {
			row, changed := readRow(f, key)
			if !changed {
				continue
			}
			var action event.Command
			var note rowNote
			err := r.Look(func(c *ui.Context) error {
				action, note = read(c, key, row)
				return nil
			})
			if err == nil && note.Problem == "" {
				_, err = r.Limits.Do(r.HTTP, r.Event, by, "", action)
			}
			if err != nil {
				note.Problem = r.Refuse(err).Detail
			}
			note.Typed, note.Saw = row.cells, row.version
			notes[key] = note
		}
		return "", nil
	}
}

func readRow(f handle.Form, key string) (row typedRow, changed bool) {
	was, _ := url.ParseQuery(f.Get(key + ".was")) // whatever can be read of it will do
	row = typedRow{cells: url.Values{}, was: was, version: f.Hidden(key + ".version")}
	for name := range was {
		row.cells.Set(name, strings.TrimSpace(f.Get(key+"."+name)))
	}
	row.sure = f.Get(key+".sure") == row.cells.Encode()
	return row, row.cells.Encode() != was.Encode() && f.Get(key+".sure") != forgetTyped
}

// count reads a cell, in which nothing is 0.
func (r typedRow) count(name string) (int, error) {
	typed := r.cells.Get(name)
	n, err := strconv.Atoi(cmp.Or(width.Narrow.String(typed), "0"))
	if err != nil || n < 0 || n > game.MaxCount {
		return 0, refusal.Malformed.Say("“%.20s” is not a whole number from 0 to %d.", typed, game.MaxCount)
	}
	return n, nil
}

// blank reports whether the host has emptied all of some cells.
func (r typedRow) blank(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return r.cells.Get(name) != "" })
}

// doubt asks the host about a score that is unlikely, or that would replace a newer one.
func (r typedRow) doubt(newer, unlikely string) rowNote {
	if r.sure || newer+unlikely == "" {
		return rowNote{}
	}
	if newer != "" {
		newer = "Since you opened this page, " + newer + ". "
	}
	return rowNote{Problem: strings.TrimSpace(newer + unlikely), Doubt: true, Newer: newer != ""}
}

func problem(err error) rowNote { return rowNote{Problem: err.Error()} }

// readSheet reads the row of one table, whose key is "round-table".
func readSheet(c *ui.Context, key string, row typedRow) (event.Command, rowNote) {
	var round, table int
	if _, err := fmt.Sscanf(key, "%d-%d", &round, &table); err != nil || round < 1 || round > len(c.Game.Rounds) || c.Game.Rounds[round-1].Table(table) == nil {
		return nil, rowNote{Problem: "That table is no longer in the game."}
	}
	r := c.Game.Rounds[round-1]
	t := r.Table(table)
	now := r.Sheet(t)
	row.followMarks(now)
	sheet, err := row.over(now)
	switch cleared := t.Done() && row.blank(shared.PointsCell(0), shared.PointsCell(1)); {
	case cleared && c.Game.Current() != r:
		return nil, rowNote{Problem: "This round is over, so the table needs a score. Please type the right one."}
	case cleared:
		sheet = r.Cleared(t)
	case err != nil:
		return nil, problem(err)
	case sheet.Level() && sheet.Winner == nil:
		return nil, rowNote{Problem: "The scores are level. Who won the tie-break?", Level: true}
	}
	var newer string
	if t.Done() && t.Version != row.version && !sheet.Same(now) {
		newer = fmt.Sprintf("this table has sent %d to %d", t.Points[0], t.Points[1])
	}
	note := row.doubt(newer, c.Game.SheetDoubt(sheet))
	note.Level = sheet.Winner != nil
	return game.Sheet{Sheet: sheet, Seen: game.Saw(t.Version)}, note
}

// followMarks brings the marks that the host left alone up to date, so that
// one tapped on the pad since the page was opened is not wiped.
func (r typedRow) followMarks(now record.Sheet) {
	for name := range r.cells {
		if mark, id, isMark := readMarkCell(name); isMark && r.cells.Get(name) == r.was.Get(name) {
			r.cells.Set(name, markCount(now, mark, id))
		}
	}
}

// over returns a final sheet with the row's numbers, keeping any marks that the row does not show.
func (r typedRow) over(sheet record.Sheet) (_ record.Sheet, err error) {
	sheet.Final, sheet.Winner = true, nil
	for team := range record.Team(2) {
		if r.cells.Get(shared.PointsCell(team)) == "" {
			return sheet, refusal.Malformed.Say("Please type both teams’ points, with 0 for none.")
		}
		if sheet.Points[team], err = r.count(shared.PointsCell(team)); err != nil {
			return sheet, err
		}
	}
	if winner, err := strconv.Atoi(r.cells.Get(winnerCell)); err == nil && sheet.Level() {
		sheet.Winner = new(record.Team(winner))
	}
	for _, name := range slices.Sorted(maps.Keys(r.cells)) {
		mark, id, isMark := readMarkCell(name)
		if !isMark {
			continue
		}
		n, err := r.count(name)
		if err != nil {
			return sheet, err
		}
		others := slices.DeleteFunc(slices.Clone(*sheet.Marks(mark)), func(other record.ID) bool { return other == id })
		if err := game.RoomForMarks(len(others) + n); err != nil {
			return sheet, err
		}
		*sheet.Marks(mark) = slices.Concat(others, slices.Repeat([]record.ID{id}, n))
	}
	return sheet, nil
}

// readCard reads the row of one person, whose key is "game-player".
func readCard(c *ui.Context, key string, row typedRow) (event.Command, rowNote) {
	number, id, _ := strings.Cut(key, "-")
	card := record.Card{Player: record.ID(id)}
	var err error
	if card.Game, err = strconv.Atoi(number); err != nil {
		return nil, rowNote{Problem: "That game is not in this event."}
	}
	saved, _ := c.Game.Card(card.Player, card.Game)
	card.Totals = saved
	for name := range row.cells {
		n, err := row.count(name)
		if err != nil {
			return nil, problem(err)
		}
		*card.Of(rules.Feat(name)) = n
	}
	var newer string
	if cardVersion(c, card.Game, card.Player) != row.version && card.Totals != saved {
		newer = "someone else has saved this card (" + shared.CardInWords(c, saved) + ")"
	}
	if row.blank(slices.Collect(maps.Keys(row.cells))...) {
		return game.ClearCardOf(card.Player, card.Game), row.doubt(newer, "")
	}
	return game.SetCard(card), row.doubt(newer, strings.TrimSpace(c.Game.CardDoubt(card)+" "+shared.CardReplaces(c, card)))
}
