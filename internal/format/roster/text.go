package roster

import (
	"regexp"
	"slices"
	"strings"
)

// separators are in order of preference: the later ones also turn up inside cells.
var separators = []string{"\t", ";", "|", ","}

// wholeLines is the separator of a list that has one column.
const wholeLines = "\n"

var (
	sepLine = regexp.MustCompile(`(?i)^"?sep=([^\n])"?[,;\t ]*(\n|$)`)
	// inQuotes matches a quoted cell, with any stray spaces round it.
	inQuotes = regexp.MustCompile(`^[ \x{a0}]*=?"((?:[^"]|"")*)"[ \x{a0}]*`)
)

// splitText cuts text into rows and cells.
func splitText(text string, n *notes) ([]row, error) {
	var sep string
	if m := sepLine.FindStringSubmatch(text); m != nil {
		sep, text = m[1], "\n"+text[len(m[0]):]
	} else if sep = separatorOfHeadings(text); sep == "" {
		if isToLine(text) {
			return splitToLine(text, n)
		}
		if all := namesOnOneLine(text); all != nil {
			n.say("The one line was read as a list of names.")
			return rowsOfOneLine(all)
		}
		sep = commonestSeparator(text)
	}
	rows, err := split(text, sep)
	if err == nil && sep != "\t" {
		err = checkWidths(rows, sep)
	}
	return rows, err
}

// sample splits the top of the text. An error only means fewer rows to judge by.
func sample(text, sep string) []row {
	rows, _ := split(text[:min(len(text), 64<<10)], sep)
	return rows
}

// separatorOfHeadings returns the separator that reveals the most headings, if any does.
func separatorOfHeadings(text string) string {
	best, most := "", 0
	for _, sep := range separators {
		rows := sample(text, sep)
		at, known := findHeadings(rows)
		switch {
		case known == 0:
		case rows[at].width > 1 && (known > most || known == most && best == wholeLines):
			best, most = sep, known
		case known > most:
			best, most = wholeLines, known
		}
	}
	return best
}

func commonestSeparator(text string) string {
	best, most := wholeLines, 0
	for _, sep := range separators {
		count := 0
		for _, r := range sample(text, sep) {
			if r.width > 1 && !suffix.MatchString(r.cell(1)) {
				count++
			}
		}
		if count > most {
			best, most = sep, count
		}
	}
	return best
}

// namesOnOneLine reads "Ann, Bea, Cy". It leaves "O'Neil, Ann" and "Ann, pie" alone.
func namesOnOneLine(text string) []string {
	text = strings.TrimSpace(text)
	if strings.ContainsAny(text, "\n\t@\"") {
		return nil
	}
	sep := ","
	if strings.Contains(text, ";") {
		sep = ";"
	}
	all := strings.SplitN(text, sep, maxRows+1)
	oneWord := func(name string) bool { return len(strings.Fields(name)) < 2 }
	if len(all) < 2 || len(all) == 2 && sep == "," && slices.ContainsFunc(all, oneWord) ||
		slices.ContainsFunc(all, func(name string) bool { return soundsLikeFood(name) || suffix.MatchString(tidy(name)) }) {
		return nil
	}
	return all
}

func rowsOfOneLine(all []string) (rows []row, err error) {
	for _, name := range all {
		if rows, err = appendRow(rows, 1, name); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// split reads CSV. Package csv either refuses a nickname in quotes or, when
// lazy, lets one stray quote swallow every guest below it.
func split(text, sep string) (rows []row, err error) {
	var cells []string
	for first, line := 1, 1; text != "" || cells != nil; {
		cell, length := nextCell(text, sep)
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

// checkWidths catches the unquoted separator that pushes a row's cells under the wrong headings.
func checkWidths(rows []row, sep string) error {
	at, known := findHeadings(rows)
	if known == 0 {
		return nil
	}
	for _, r := range rows[at+1:] {
		if len(r.cells) > rows[at].width && !isAside(r) {
			return r.refuse("has more cells than there are headings. Put double quotes round any cell with “%s” in it, or add a heading.", sep)
		}
	}
	return nil
}
