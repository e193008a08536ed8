package roster

import (
	"strings"

	"bunco/internal/text/lazy"
)

// separators are in order of preference: the later ones also turn up inside cells.
var separators = []string{"\t", ";", "|", ","}

// wholeLines is the separator of a list that has one column.
const wholeLines = "\n"

var (
	sepLine  = lazy.Compile(`(?i)^"?sep=([^\n])"?[,;\t ]*(\n|$)`)
	innerTab = lazy.Compile(`(\S\S) *\t\s*(\S)`)
	// inQuotes matches a quoted cell, with any stray spaces round it.
	inQuotes = lazy.Compile(`^[ \x{a0}]*=?"((?:[^"]|"")*)"[ \x{a0}]*`)
)

// findSeparator returns the separator that makes the best table of the text, and the text without any "sep=" line.
func findSeparator(text string) (best, rest string) {
	if m := sepLine.FindStringSubmatch(text); m != nil {
		return m[1], "\n" + text[len(m[0]):]
	}
	best, most := wholeLines, 0
	for _, sep := range separators {
		rows, _ := split(text[:min(len(text), 64<<10)], sep) // an error only means fewer rows to judge by
		if score := newTable(rows).score(sep == "\t"); score > most {
			best, most = sep, score
		}
	}
	return best, text
}

// split reads CSV. Package csv either refuses a nickname in quotes or, when
// lazy, lets one stray quote swallow every guest below it.
func split(text, sep string) (rows []row, err error) {
	var cells []string
	for first, line := 1, 1; text != "" || cells != nil; {
		cell, length := nextCell(text, sep)
		if sep == wholeLines {
			cell = innerTab.ReplaceAllString(cell, "$1 | $2") // tidy would make a space of it
		}
		if len(cells) <= maxColumns {
			cells = append(cells, cell)
		} else if cell != "" {
			return rows, tooWide(first)
		}
		line += strings.Count(text[:length], "\n")
		text = text[length:]
		if sep != wholeLines && strings.HasPrefix(text, sep) {
			text = text[len(sep):]
			continue
		}
		if rows, err = appendRow(rows, first, cells...); err != nil {
			return rows, err
		}
		line++
		text, cells, first = strings.TrimPrefix(text, "\n"), nil, line
	}
	return rows, nil
}

// nextCell returns the first cell, and how much of the text it takes up.
// Quotes count only if they enclose the whole cell.
func nextCell(text, sep string) (cell string, length int) {
	length = strings.IndexAny(text, sep+"\n")
	if length < 0 {
		length = len(text)
	}
	if strings.Contains(text[:length], `"`) {
		if m := inQuotes.FindStringSubmatch(text); m != nil {
			if rest := text[len(m[0]):]; rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, sep) {
				return strings.ReplaceAll(m[1], `""`, `"`), len(m[0])
			}
		}
	}
	return text[:length], length
}
