package roster

import (
	"regexp"
	"slices"
	"strings"
)

var (
	toLabel    = regexp.MustCompile(`(?im)^[ \t]*(to|cc|bcc) ?:`)
	otherLabel = regexp.MustCompile(`(?i)^(from|sent|date|subject|reply-to) ?:`)
	// recipient matches up to the next comma or semicolon that is not in quotes or brackets.
	recipient = regexp.MustCompile(`(?:"[^"]*"|“[^“”]*”|\([^()]*\)|[^,;])+[,;]?`)
)

// isToLine tells an e-mail's recipients from a table that has addresses in it.
func isToLine(text string) bool {
	if toLabel.MatchString(text) {
		return true
	}
	if strings.Contains(text, "\t") {
		return false
	}
	lines, bracketed := 0, 0
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, ",; \n"); line == "" {
			continue
		}
		lines++
		if strings.HasSuffix(line, ">") {
			bracketed++
		}
		if strings.Count(line, "@") > 1 {
			all := recipient.FindAllString(line, maxRows)
			if strings.Count(line, "<") > 1 || len(all) > 1 && !slices.ContainsFunc(all, lacksAddress) {
				return true
			}
		}
	}
	return lines > 0 && bracketed == lines
}

func lacksAddress(text string) bool { return !strings.Contains(text, "@") }

// splitToLine makes a row of each recipient.
func splitToLine(text string, n *notes) ([]row, error) {
	lines, err := unfold(text, n)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, line := range lines {
		all := recipient.FindAllString(line.cells[0], maxRows+1)
		for i := 0; i < len(all); i++ {
			one := all[i]
			if lacksAddress(one) && strings.HasSuffix(one, ",") && i+1 < len(all) && !lacksAddress(all[i+1]) {
				// Outlook leaves the quotes off "O'Neil, Ann", and parts people with semicolons.
				if strings.HasSuffix(all[i+1], ",") && i+2 < len(all) || i > 0 && strings.HasSuffix(all[i-1], ",") {
					return nil, line.refuse("has %s, which could be one person or two. Put semicolons between people.", quote(tidy(one+all[i+1])))
				}
				i++
				one += all[i]
			}
			if rows, err = appendRow(rows, line.number, strings.TrimRight(one, ",;")); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// unfold returns the lines without their labels, and mends those wrapped in the middle of a recipient.
func unfold(text string, n *notes) (lines []row, err error) {
	number, open := 0, false
	for line := range strings.Lines(text) {
		number++
		line = tidy(line)
		bare := toLabel.ReplaceAllString(line, "")
		switch {
		case line == "":
			open = false
		case otherLabel.MatchString(line):
			n.add(mailHeader, row{number: number, cells: []string{line}})
			open = false
		case open && bare == line && !lacksAddress(line):
			lines[len(lines)-1].cells[0] += " " + line
			open = false
		default:
			if lines, err = appendRow(lines, number, bare); err != nil {
				return nil, err
			}
			last := bare[strings.LastIndexAny(bare, ",;")+1:]
			open = !lacksAddress(bare) && lacksAddress(last) && last != ""
		}
		if number > maxRows {
			return nil, tooMany()
		}
	}
	return lines, nil
}
