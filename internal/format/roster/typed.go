package roster

import (
	"cmp"
	"strings"

	"bunco/internal/text/lazy"
)

var (
	// summary matches how totals, footers and the head of an e-mail begin.
	summary = lazy.Compile(`(?i)^((grand |sub-?)?totals?\b|(sum|summe|gesamt|count|headcount)\s*(:|,|\d|$)|\(?\d+ (guests|people|players|rows|records)\b|page \d|` +
		`(exported|generated|printed|created|(last )?updated)\b|(notes?|source|date|time|when|where|from|sent|subject|reply-to):|#+ \pL|//)`)
	// entryBreak matches a bullet or the next number in "1. Ann 2. Bea".
	entryBreak   = lazy.Compile(` [•·] |,? \d{1,4}(?:\. |\) ?|[.-]\b)(\pL)`)
	semicolon    = lazy.Compile(`;`)
	capitalLabel = lazy.Compile(`^[A-Z]\. `)
	firstPerson  = lazy.Compile(`(?i)\b(i|im|me|we|sorry)\b`)
	addressEnd   = lazy.Compile(`(@[^\s<>(),;]+[>)]?)[, ]+`)
)

// isAside reports whether a row is a total or a heading. A heading's reply or course holds for the people under it.
func (rd *reader) isAside(r row) bool {
	cells := r.filled()
	if summary.MatchString(cells[0]) {
		return true
	}
	text := strings.Trim(partBreak.ReplaceAllString(cells[0], " "), " *_#")
	if len(cells) > 1 || strings.Contains(text, "@") || phone.MatchString(text) || givenNames.any(text) && !isLabel(text) {
		return false
	}
	reply := readReply(strings.TrimRight(text, " 0123456789"))
	whole := len(pieces(partBreak, strings.TrimRight(cells[0], " ()0123456789"))) == 1
	if !strings.HasSuffix(cells[0], ":") && (!whole || !isLabel(text) && !courses.all(text) && (!reply.known || len(words(text)) > 3 || nameScore(text) >= likelyName)) && (whole || !labelWords.all(text)) {
		return false
	}
	rd.section = Person{}
	if rd.section.Reply = reply.said; courses.all(text) {
		rd.section.Dish = clip(text)
	}
	rd.section.Paid = paidCell.MatchString(text)
	return true
}

// readTyped reads a list that someone wrote line by line.
func readTyped(rows []row) (List, error) {
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = r.cell(0)
		// A mail program may wrap a line in the middle of a recipient.
		if at := strings.LastIndex(lines[max(i-1, 0)], ">, "); i > 0 && at > 0 && !strings.Contains(lines[i-1][at:], "@") && strings.Contains(lines[i], "<") {
			lines[i-1], lines[i] = lines[i-1][:at+1], lines[i-1][at+3:]+" "+lines[i]
		}
	}
	rd, last := reader{style: styleOf(lines)}, len(rows)-1
	lettered := last > 0 && strings.HasPrefix(lines[last], string(rune('A'+last%26))+". ") && strings.HasPrefix(lines[0], "A. ")
	// A reply on a line of its own heads the names below it, unless the list ends with one, as a chat does.
	answersBelow := last > 0 && isAnswer(lines[last]) && !isAnswer(lines[0]) && !strings.HasSuffix(lines[0], ":") && !isLabel(lines[0])
	for i, r := range rows {
		if lettered {
			lines[i] = capitalLabel.ReplaceAllString(lines[i], "")
		}
		if n := len(rd.people); n > 0 && (answersBelow || firstPerson.MatchString(lines[i])) && isAnswer(lines[i]) {
			rd.people[n-1].hear(lines[i])
		} else if rd.isAside(r) || !rd.readLine(rows, i, lines[i]) {
			rd.skipped = append(rd.skipped, r)
		}
	}
	return rd.finish()
}

func isAnswer(line string) bool {
	return readReply(line).said != saidNothing && !strings.ContainsAny(line, ":0123456789") && nameScore(line) < likelyName && !givenNames.any(line)
}

// readLine reports whether the line said anything of anybody.
func (rd *reader) readLine(rows []row, i int, line string) (found bool) {
	for _, text := range entries(line) {
		if rd.work > maxWorkParts {
			break
		}
		p, adjacent := rows[i].person(), found || i > 0 && rows[i-1].number == rows[i].number-1
		if p.Name = text; standsApart(rows, i) {
			p.doubt("This may be a title, not a person.")
		}
		if n := len(rd.people); n > 0 && isSmall(text) && !givenNames.leads(text) && !isSmall(rd.people[n-1].Name) && !strings.Contains(text, "@") {
			if adjacent && isFood(text) {
				rd.people[n-1].Dish, found = join(rd.people[n-1].Dish, text), true
				continue
			}
			p.doubt("This does not look like a person’s name.")
		}
		people := rd.parse(p)
		found = rd.continues(people[0], adjacent, found) || rd.add(people) || found
	}
	return found
}

// entries cuts a line that has several, such as an e-mail's recipients.
func entries(line string) []string {
	if bare := address.ReplaceAllString(line, ""); strings.Count(line, "@") > 1 && (strings.Contains(line, "<") || len(words(bare)) < 2 || len(words(bare)) > 3) {
		line = addressEnd.ReplaceAllString(line, "$1;")
	}
	return pieces(semicolon, entryBreak.ReplaceAllString(line, ";$1"))
}

// standsApart reports whether the first line is set off from the list below, by a gap or by having no number.
func standsApart(rows []row, i int) bool {
	if i > 0 || len(rows) < 3 || givenNames.any(rows[0].cell(0)) || marker.MatchString(rows[0].cell(0)) {
		return false
	}
	return marker.MatchString(rows[1].cell(0)) || rows[1].number > rows[0].number+1 && rows[2].number == rows[1].number+1
}

// continues gives an entry with no name, such as an address on a line of its own, to the person just before it.
func (rd *reader) continues(p Person, adjacent, anyDetail bool) bool {
	if p.Name != "" || len(rd.people) == 0 || p.Email == "" && p.Phone == "" && !anyDetail {
		return false
	}
	last := &rd.people[len(rd.people)-1]
	if p.Email != "" {
		if last.Email != "" {
			return false
		}
		named := strings.Contains(strings.ToLower(p.Email), cmp.Or(words(last.Name)...))
		if !named && (!adjacent || givenNames.leads(p.Email) || isAddress(rd.people[0].Text)) {
			last.doubt(quote(p.Email) + " may be someone else’s address.")
		}
	}
	last.absorb(p)
	return true
}
