package roster

import (
	"slices"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/text/names"
)

// readRows makes a list of the rows of one text or sheet.
func readRows(rows []row, n *notes) (List, error) {
	l, rows, err := findLayout(rows, n)
	if err != nil {
		return List{}, err
	}
	l.describe(rows, n)
	var people []Person
	seen := map[string]bool{}
	for _, r := range rows {
		if l.repeatsHeadings(r) || isAside(r) {
			n.add(notAGuest, r)
			continue
		}
		if l.otherHeadings(r) {
			return List{}, r.refuse("is a second, different row of headings. Please keep one table, with one row of headings.")
		}
		p, err := l.person(r, n)
		switch {
		case err != nil:
			return List{}, err
		case p.Name == "":
			n.add(nameless, r)
			continue
		case len(people) == guests.Max:
			return List{}, tooMany()
		}
		key := names.Key(p.Name)
		if seen[key] {
			n.add(namesake, r)
		}
		seen[key], people = true, append(people, p)
	}
	if people == nil {
		return List{}, noNames()
	}
	return List{People: people, Notes: n.sentences()}, nil
}

// findLayout also returns the rows below the headings.
func findLayout(rows []row, n *notes) (layout, []row, error) {
	at, known := findHeadings(rows)
	if known == 0 {
		l, err := layoutByCells(rows)
		return l, rows, err
	}
	headings, below := rows[at], rows[at+1:]
	l, err := layoutByHeadings(headings, slices.DeleteFunc(slices.Clone(below), newLayout(headings).repeatsHeadings))
	if err != nil {
		return l, nil, err
	}
	for _, r := range rows[:at] {
		// Sorting a sheet can move its headings down among the guests.
		if slices.ContainsFunc(l.emails, func(c int) bool { return isAddress(r.cell(c)) }) && !strings.HasSuffix(r.filled()[0], ":") {
			return l, nil, r.refuse("looks like a guest, but is above the headings in row %d. Move the headings to the top.", headings.number)
		}
		n.add(aboveHeadings, r)
	}
	return l, below, nil
}

func (l layout) repeatsHeadings(r row) bool {
	return slices.EqualFunc(r.cells, l.headings.cells, strings.EqualFold)
}

// otherHeadings reports whether a row begins another table, whose columns may differ.
func (l layout) otherHeadings(r row) bool {
	return !slices.ContainsFunc(r.cells, isAddress) && len(r.filled()) > 1 &&
		slices.ContainsFunc(r.cells, func(cell string) bool { return roleOf(cell) == fullName || roleOf(cell) == firstName }) &&
		countHeadings(r) > 1
}
