package hall

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// rowNotes is the result of a grid's form: what became of each changed row, by key.
type rowNotes map[string]rowNote

func sentRows(c *ui.Context) rowNotes {
	notes, _ := c.FormResult.(rowNotes)
	return notes
}

// A rowNote is what became of one row of a grid when it was sent.
type rowNote struct {
	Problem string // why it was not saved; empty if it was
	Doubt   bool   // the host may say that it is right all the same
	Newer   bool   // the doubt is that another score has been saved meanwhile
	Level   bool   // it needs a tie-break's winner
	Typed   url.Values
	Saw     int // the version of the table or card when it was typed
}

// forgetTyped is the choice that drops a typed row and keeps what is saved.
const forgetTyped = "forget"

// winnerCell says who won a level table.
const winnerCell = "winner"

func markCell(m rules.Mark, id record.ID) string { return string(m) + "." + string(id) }

// readMarkCell returns whose marks a cell counts, if it counts any.
func readMarkCell(name string) (rules.Mark, record.ID, bool) {
	mark, id, ok := strings.Cut(name, ".")
	return rules.Mark(mark), record.ID(id), ok
}

// markCount is what such a cell holds for a sheet.
func markCount(sheet record.Sheet, m rules.Mark, id record.ID) string {
	return ui.BlankIfZero(len(slices.DeleteFunc(slices.Clone(*sheet.Marks(m)), func(other record.ID) bool { return other != id })))
}

// An entryRow is one table's or one person's line in a grid of paper totals.
type entryRow struct {
	key, title, status string
	version            int
	cells, extras      []cell // extras are tucked away until asked for
	teams              [2]string
	stored             url.Values
	mixup              *mixupView
	rowNote
}

type cell struct{ name, label, hint string }

func newRow(c *ui.Context, key, title string, version int) entryRow {
	row := entryRow{key: key, title: title, status: "No score yet", version: version, stored: url.Values{}, rowNote: sentRows(c)[key]}
	if row.Problem != "" {
		row.version = row.Saw // or the next save would overwrite a newer score unasked
	}
	return row
}

func (r *entryRow) add(to *[]cell, c cell, value string) {
	*to = append(*to, c)
	r.stored.Set(c.name, value)
}

func (r entryRow) value(name string) string {
	if r.Problem != "" {
		return r.Typed.Get(name)
	}
	return r.stored.Get(name)
}

func (r entryRow) justSaved() bool { return r.Typed != nil && r.Problem == "" }

func (r entryRow) field(name string) string { return r.key + "." + name }

func (r entryRow) extrasName() string {
	var filled []string
	for _, c := range r.extras {
		if n := r.value(c.name); n != "" {
			filled = append(filled, c.label+": "+n)
		}
	}
	return strings.Join(filled, ", ")
}

func sheetKey(r *game.Round, t *game.Table) string { return fmt.Sprint(r.Number, "-", t.Number) }

func sheetRow(c *ui.Context, r *game.Round, t *game.Table) entryRow {
	row, sheet, seats := newRow(c, sheetKey(r, t), c.Game.TableName(t.Number), t.Version), r.Sheet(t), t.Lineup()
	row.stored.Set(winnerCell, "")
	if m, open := c.Game.Mixup(r, t); open {
		row.mixup = newMixupView(c, m)
	}
	if t.Done() {
		row.status = "In"
		if t.Level() {
			row.Level = row.Level || row.Problem == ""
			row.stored.Set(winnerCell, ui.Number(t.Winner))
		}
	}
	for team := range record.Team(2) {
		row.teams[team] = c.Game.TeamName(seats, team)
		points, value := cell{name: shared.PointsCell(team), label: row.teams[team]}, ui.Number(t.Points[team])
		if !t.Done() {
			points.hint, value = ui.BlankIfZero(t.Points[team]), ""
		}
		row.add(&row.cells, points, value)
	}
	for _, mark := range rules.Marks() {
		for _, id := range marked(t) {
			if (mark == rules.Bunco || c.Rules.Counts(mark)) && !c.IsGhost(id) {
				row.add(&row.extras, cell{name: markCell(mark, id), label: c.Name(id) + "’s " + c.Rules.MarkName(mark) + "s"}, markCount(sheet, mark, id))
			}
		}
	}
	return row
}

// marked returns a table's four, and anyone else who has a mark there.
func marked(t *game.Table) []record.ID {
	seats := t.Lineup()
	ids := seats[:]
	for _, m := range t.Marks {
		if !slices.Contains(ids, m.Player) {
			ids = append(ids, m.Player)
		}
	}
	return ids
}

func cardRow(c *ui.Context, gameNumber int, id record.ID) entryRow {
	row := newRow(c, fmt.Sprint(gameNumber, "-", id), c.Label(id), cardVersion(c, gameNumber, id))
	card, typed := c.Game.Card(id, gameNumber)
	switch {
	case typed:
		row.status = "In"
	case shared.HasCard(c, id, game.WholeNight):
		row.status = "In for the night"
	case gameNumber == game.WholeNight && shared.GameCards(c, id) > 0:
		row.status = rules.Count(shared.GameCards(c, id), "game") + " typed"
	default:
		row.status = "Not typed"
	}
	for _, col := range shared.CardColumns(c) {
		value := ""
		if typed {
			value = ui.Number(*card.Of(col.Feat))
		}
		row.add(&row.cells, cell{name: string(col.Feat), label: col.Name}, value)
	}
	return row
}

// cardVersion changes when a card does. Unlike a table, a card keeps no count of its changes.
func cardVersion(c *ui.Context, gameNumber int, id record.ID) int {
	card, typed := c.Game.Card(id, gameNumber)
	if !typed {
		return 0
	}
	return 1 + int(crc32.ChecksumIEEE(fmt.Append(nil, card))>>2)
}
