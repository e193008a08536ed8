package roster

import (
	"slices"
	"strings"
	"unicode"
)

// A kind is what a column's cells look like.
type kind int

const (
	empty kind = iota
	wording
	addresses
	other // numbers, dates, ticks, yes and no
)

func kindOfCell(cell string) kind {
	switch {
	case nothing.MatchString(cell):
		return empty
	case isAddress(cell) || !lacksAddress(cell) && !strings.Contains(cell, " "):
		return addresses
	case !slices.ContainsFunc(firstWords(cell), func(word string) bool { return !answers[word] }):
		return other
	case strings.IndexFunc(cell, unicode.IsDigit) == 0 && !marker.MatchString(cell) && !soundsLikeFood(cell) && digits(cell) > 3:
		return other // a date in words, or a phone number with its extension
	}
	return wording
}

func digits(cell string) (count int) {
	for _, r := range cell {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// top returns the first filled cells of a column, which are enough to judge it by.
func top(rows []row, column int) []string {
	const enough = 100
	var cells []string
	for _, r := range rows {
		if cell := r.cell(column); cell != "" && len(cells) < enough {
			cells = append(cells, cell)
		}
	}
	return cells
}

// kindOf returns the kind of most of a column's cells.
func kindOf(rows []row, column int) kind {
	counts := map[kind]int{}
	for _, cell := range top(rows, column) {
		counts[kindOfCell(cell)]++
	}
	best, most := empty, 0
	for _, k := range []kind{addresses, wording, other} {
		if counts[k] > most {
			best, most = k, counts[k]
		}
	}
	return best
}

// halfAre reports whether at least half of a column's filled cells pass a test.
func halfAre(rows []row, column int, test func(string) bool) bool {
	cells := top(rows, column)
	all := len(cells)
	return 2*len(slices.DeleteFunc(cells, test)) <= all
}

// layoutByCells works out a list that has no headings.
func layoutByCells(rows []row) (layout, error) {
	l := newLayout(row{})
	rows = slices.DeleteFunc(slices.Clone(rows), isAside)
	var worded []int
	for column := range widest(rows) {
		switch kindOf(rows, column) {
		case addresses:
			l.emails = append(l.emails, column)
		case wording:
			worded = append(worded, column)
		default:
		}
	}
	if hasUnknownHeadings(rows) {
		return l, noNameHeading(rows[0])
	}
	if len(worded) > 1 {
		worded, l.dishes = setDishesApart(rows, worded, l.emails)
	}
	oneWord := func(cell string) bool { return !strings.Contains(cell, " ") }
	switch {
	case len(worded) == 0 && len(l.emails) == 0:
		return l, noNames()
	case len(worded) == 0:
		l.full, l.emails = l.emails[0], l.emails[1:]
	case len(worded) == 1:
		l.full = worded[0]
	case len(worded) == 2 && len(l.emails) == 1 && worded[1] == worded[0]+1 &&
		halfAre(rows, worded[0], oneWord) && halfAre(rows, worded[1], oneWord):
		l.first, l.last = worded[0], worded[1] // one address to a row, so one person
	default:
		at := slices.IndexFunc(rows, func(r row) bool { return r.cell(worded[1]) != "" })
		return l, rows[at].refuse("has more than one part that could be a name. Put one name on each line, " +
			"or add a first row of headings such as “Name, Dish” or “Last name, First name”.")
	}
	return l, nil
}

// setDishesApart finds the one column of dishes by its food, or by the order name, address, dish.
func setDishesApart(rows []row, worded, emails []int) (people, dishes []int) {
	for _, column := range worded {
		if halfAre(rows, column, soundsLikeFood) {
			dishes = append(dishes, column)
		} else {
			people = append(people, column)
		}
	}
	switch {
	case len(dishes) == 1:
		return people, dishes
	case len(worded) == 2 && len(emails) == 1 && worded[0] < emails[0] && emails[0] < worded[1]:
		return worded[:1], worded[1:]
	}
	return worded, nil
}

// hasUnknownHeadings reports whether the first row has words over every column, even those of numbers or addresses.
func hasUnknownHeadings(rows []row) bool {
	if len(rows) < 2 || len(rows[0].filled()) < 2 {
		return false
	}
	differs := false
	for column, cell := range rows[0].cells {
		if k := kindOfCell(cell); k == addresses || k == other && digits(cell) > 0 {
			return false
		} else if k == wording {
			below := kindOf(rows[1:], column)
			differs = differs || below == addresses || below == other
		}
	}
	return differs
}
