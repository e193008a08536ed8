package page

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A RowNote is what became of one row of a grid when it was sent.
type RowNote struct {
	Problem string // why it was not saved; empty if it was
	Doubt   bool   // the host may say that it is right all the same
	Newer   bool   // the doubt is that another score has been saved meanwhile
	Level   bool   // it needs a tie-break's winner
	Typed   url.Values
	Saw     int // the version of the table or card when it was typed
}

// Forget is the answer to a doubt that keeps what is saved.
const Forget = "forget"

// WinnerCell says who won a level table.
const WinnerCell = "winner"

// PointsCell names the cell of a team's points.
func PointsCell(team record.Team) string { return "team" + number(team) }

func markCell(m rules.Mark, id record.ID) string { return string(m) + "." + string(id) }

// ReadMarkCell returns whose marks a cell counts, if it counts any.
func ReadMarkCell(name string) (rules.Mark, record.ID, bool) {
	mark, id, ok := strings.Cut(name, ".")
	return rules.Mark(mark), record.ID(id), ok
}

// MarkCount is what such a cell holds for a sheet.
func MarkCount(sheet record.Sheet, m rules.Mark, id record.ID) string {
	return blankIfZero(len(slices.DeleteFunc(slices.Clone(*sheet.Marks(m)), func(other record.ID) bool { return other != id })))
}

// An entryRow is one table's or one person's line in a grid of paper totals.
type entryRow struct {
	key, title, status string
	version            int
	cells, extras      []cell // extras are tucked away until asked for
	teams              [2]string
	stored             url.Values
	mixup              *game.Mixup
	RowNote
}

type cell struct{ name, label, hint string }

func (s Scene) newRow(key, title string, version int) entryRow {
	row := entryRow{key: key, title: title, status: "Still out", version: version, stored: url.Values{}, RowNote: s.Shown.Rows[key]}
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

func blankIfZero(n int) string {
	if n == 0 {
		return ""
	}
	return number(n)
}

// asked returns the round or game in the page's address, if there is such a one.
func (s Scene) asked(key string, most, otherwise int) int {
	if n, err := strconv.Atoi(s.Request.URL.Query().Get(key)); err == nil && n >= 1 && n <= most {
		return n
	}
	return otherwise
}

// Entry is the grid for typing paper totals: by table, or with cards by person.
// It does not follow the event, so that nothing moves under the host's fingers.
func Entry(s Scene) (Page, error) {
	p := Page{Title: "Type the scores", Tab: hostTab, Frame: wide, Script: "grid.js", Awake: s.playingNow()}
	switch rounds := len(s.Game.Rounds); {
	case s.Game.Dice.ByRoll():
		return p, refusal.NotFound.Say("This event’s scores come from its rolls, so there are none to type.")
	case rounds == 0:
		return p, refusal.NotStarted.Say("There are no scores to type until play has started.")
	case s.Game.Dice == rules.Cards:
		game := s.asked("game", s.rules().Games, s.gameToType())
		people := windowOf(s, s.byName(s.cardHolders()), 50, s.Label)
		p.Body = s.cardGrid(game, people)
	default:
		r := s.Game.Rounds[s.asked("round", rounds, rounds)-1]
		tables := r.Tables
		if s.Request.URL.Query().Get("only") == "out" {
			// A row that was just sent stays, so that the host sees what became of it.
			tables = slices.DeleteFunc(slices.Clone(tables), func(t *game.Table) bool {
				return t.Done() && !slices.Contains(s.Request.PostForm["row"], sheetKey(r, t))
			})
		}
		w := windowOf(s, tables, 25, func(t *game.Table) string { return s.findableTable(t.Number, t.Lineup()) })
		w.Total = 4 * len(r.Tables)
		p.Body = s.sheetGrid(r, w)
	}
	return p, s.mustHost()
}

func (s Scene) howToType(r *game.Round) string {
	if r == s.Game.Current() {
		return "Type each team’s points and press Enter. To take a score back, empty its boxes."
	}
	return "Type each team’s points and press Enter."
}

func sheetKey(r *game.Round, t *game.Table) string { return fmt.Sprint(r.Number, "-", t.Number) }

func (s Scene) sheetRow(r *game.Round, t *game.Table) entryRow {
	row, sheet, seats := s.newRow(sheetKey(r, t), s.Game.TableName(t.Number), t.Version), r.Sheet(t), t.Lineup()
	row.stored.Set(WinnerCell, "")
	if m, open := s.Game.Mixup(r, t); open {
		row.mixup = &m
	}
	if t.Done() {
		row.status = "In"
		if t.Level() {
			row.Level = row.Level || row.Problem == ""
			row.stored.Set(WinnerCell, number(t.Winner))
		}
	}
	for team := range record.Team(2) {
		row.teams[team] = s.Game.TeamName(seats, team)
		c, value := cell{name: PointsCell(team), label: row.teams[team]}, number(t.Points[team])
		if !t.Done() {
			c.hint, value = blankIfZero(t.Points[team]), ""
		}
		row.add(&row.cells, c, value)
	}
	for _, mark := range rules.Marks() {
		for _, id := range marked(t) {
			if (mark == rules.Bunco || s.rules().Counts(mark)) && !s.IsGhost(id) {
				row.add(&row.extras, cell{name: markCell(mark, id), label: s.name(id) + "’s " + s.rules().MarkName(mark) + "s"}, MarkCount(sheet, mark, id))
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

func (s Scene) cardHolders() []record.ID {
	var ids []record.ID
	for _, p := range s.Results().Players {
		ids = append(ids, p.ID)
	}
	return ids
}

// cardColumns are the counts that are asked for on a paper card.
func (s Scene) cardColumns() []column {
	counts := s.rules().CardCounts()
	return slices.DeleteFunc(s.columns(), func(c column) bool { return !slices.Contains(counts, c.feat) })
}

func (s Scene) cardRow(gameNumber int, id record.ID) entryRow {
	row := s.newRow(fmt.Sprint(gameNumber, "-", id), s.Label(id), s.CardVersion(gameNumber, id))
	card, typed := s.Game.Card(id, gameNumber)
	if typed {
		row.status = "In"
	}
	for _, c := range s.cardColumns() {
		value := ""
		if typed {
			value = number(*card.Of(c.feat))
		}
		row.add(&row.cells, cell{name: string(c.feat), label: c.name}, value)
	}
	return row
}

// CardVersion changes when a card does. Unlike a table, a card keeps no count of its changes.
func (s Scene) CardVersion(gameNumber int, id record.ID) int {
	card, typed := s.Game.Card(id, gameNumber)
	if !typed {
		return 0
	}
	return 1 + int(crc32.ChecksumIEEE(fmt.Append(nil, card))>>2)
}

// CardInWords gives the numbers of a card that the grid shows.
func (s Scene) CardInWords(card record.Totals) string {
	var counts []string
	for _, c := range s.cardColumns() {
		counts = append(counts, c.name+": "+number(*card.Of(c.feat)))
	}
	return strings.Join(counts, ", ")
}

// cardsOut returns whose card for a game has not been typed.
func (s Scene) cardsOut(gameNumber int) []record.ID {
	return slices.DeleteFunc(s.cardHolders(), func(id record.ID) bool {
		_, typed := s.Game.Card(id, gameNumber)
		return typed
	})
}

// gameToType is the game being played if it is in its last round, or else the one before.
func (s Scene) gameToType() int {
	if s.Game.Finished() {
		game, _ := s.rules().GameOf(len(s.Game.Rounds))
		return game
	}
	return max(len(s.Game.Rounds)/s.rules().Rounds, 1)
}

// unsaved counts the rows that were sent and not saved.
func (s Scene) unsaved() int {
	n := 0
	for _, note := range s.Shown.Rows {
		if note.Problem != "" {
			n++
		}
	}
	return n
}
