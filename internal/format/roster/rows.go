package roster

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const (
	maxRows    = 2 * guests.Max // room for titles, totals and numbered rows that nobody has filled
	maxColumns = 200
)

// A row is some tidied cells, the last of which is not empty.
type row struct {
	number int // as the host's editor or spreadsheet shows it
	width  int // the cells as written, empty ones too
	cells  []string
}

// appendRow adds a row, unless it is empty.
func appendRow(rows []row, number int, cells ...string) ([]row, error) {
	r := row{number: number, width: len(cells)}
	for i, cell := range cells {
		if cell = tidy(cell); cell == "" {
			continue
		}
		if i >= maxColumns {
			return rows, tooWide(number)
		}
		r.cells = append(append(r.cells, make([]string, i-len(r.cells))...), cell)
	}
	switch {
	case r.cells == nil:
		return rows, nil
	case len(rows) == maxRows:
		return rows, tooMany()
	}
	return append(rows, r), nil
}

func tooWide(number int) error {
	return refusal.TooLarge.Say("Row %d has more than %d columns. Please keep just the names, addresses and dishes.", number, maxColumns)
}

func tooMany() error {
	return refusal.TooLarge.Say("That list is too long. One event takes at most %d people.", guests.Max)
}

// tidy makes the same text of cells that look the same.
func tidy(cell string) string {
	return names.OneLine(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200b', r == '\u2060', r == '\ufeff', r == '\u00ad':
			return -1
		}
		return r
	}, cell)))
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) text() string { return clip(strings.Join(r.filled(), ", ")) }

// person starts someone who is written in this row.
func (r row) person() Person { return Person{Line: r.number, Text: r.text()} }

// refuse says what is wrong with the row.
func (r row) refuse(format string, args ...any) error {
	return refusal.Malformed.Say("Row %d (%s) %s", r.number, quote(r.text()), fmt.Sprintf(format, args...))
}

func quote(text string) string {
	short := fmt.Sprintf("%.40s", text)
	if short != text {
		short += "…"
	}
	return "“" + names.InSentence(short) + "”"
}
