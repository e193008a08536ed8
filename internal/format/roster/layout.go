package roster

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const noColumn = -1

// A layout says which columns hold what.
type layout struct {
	headings          row // empty if there are none
	full, first, last int
	emails, dishes    []int
}

func newLayout(headings row) layout {
	return layout{headings: headings, full: noColumn, first: noColumn, last: noColumn}
}

func (l layout) nameColumns() []int {
	return slices.DeleteFunc([]int{l.full, l.first, l.last}, func(c int) bool { return c == noColumn })
}

// findHeadings returns the row near the top that has the most known headings, and how many it has.
func findHeadings(rows []row) (at, known int) {
	const depth = 30
	top := rows[:min(len(rows), depth)]
	for i, r := range top {
		if count := countHeadings(r); count > known && (count > 1 || leadsColumn(top, i)) {
			at, known = i, count
		}
	}
	return at, known
}

// countHeadings is zero for a row that says nothing of names or addresses, or that has an address in it.
func countHeadings(r row) int {
	count, telling, cells := 0, false, r.filled()
	for _, cell := range cells {
		if isAddress(cell) {
			return 0
		}
		if what := roleOf(cell); what != unknown {
			count++
			telling = telling || what == fullName || what == firstName || what != dish && len(cells) > 1
		}
	}
	if !telling {
		return 0
	}
	return count
}

// leadsColumn tells the lone heading in "Member, Paid" from the answer in "Ann, Member".
func leadsColumn(rows []row, at int) bool {
	column := slices.IndexFunc(rows[at].cells, func(cell string) bool { return roleOf(cell) != unknown })
	switch roleOf(rows[at].cells[column]) {
	case someone:
		return kindOf(rows[at+1:], column) == wording && kindOf(rows[:at], column) != other
	case email:
		return kindOf(rows[:at], column) != addresses
	default:
		return true
	}
}

// layoutByHeadings needs the rows below too: "Guests" may head a count, and "Contact" addresses.
func layoutByHeadings(headings row, below []row) (layout, error) {
	l := newLayout(headings)
	slots := map[role]*int{fullName: &l.full, someone: &l.full, firstName: &l.first, lastName: &l.last}
	for column := range max(len(headings.cells), widest(below)) {
		what, kind := roleOf(headings.cell(column)), kindOf(below, column)
		switch {
		case what == email && kind != other, (what == unknown || what == someone) && kind == addresses:
			l.emails = append(l.emails, column)
		case what == dish && kind != other:
			l.dishes = append(l.dishes, column)
		case slots[what] == nil, what == someone && kind != wording:
		case *slots[what] != noColumn:
			return l, headings.refuse("has two columns of names, %s and %s. Put everyone in one column, or remove the other.",
				letter(*slots[what]), letter(column))
		default:
			*slots[what] = column
		}
	}
	if len(l.nameColumns()) == 0 {
		return l, noNameHeading(headings)
	}
	// An "Invited by" column may hold addresses too, but not the guest's own.
	if headed := slices.DeleteFunc(slices.Clone(l.emails), func(c int) bool { return roleOf(headings.cell(c)) != email }); len(headed) > 0 {
		l.emails = headed
	}
	return l, nil
}

func noNameHeading(headings row) error {
	return headings.refuse("looks like headings, but none is for names. Head the column of names “Name”.")
}

// describe notes which columns were used, and which were not.
func (l layout) describe(rows []row, n *notes) {
	width := widest(rows)
	if width == 1 && l.headings.cells == nil {
		n.say("Read as a plain list of people.")
		return
	}
	var used []string
	report := func(what string, columns []int) {
		if len(columns) > 0 {
			used = append(used, what+" from "+l.labels(columns))
		}
	}
	report("names", l.nameColumns())
	report("e-mail addresses", l.emails)
	report("dishes", l.dishes)
	if l.headings.cells == nil {
		n.say("There are no headings, so please check the columns.")
	}
	n.say("Took %s.", strings.Join(used, "; "))

	var unused []int
	taken := slices.Concat(l.nameColumns(), l.emails, l.dishes)
	for column := range width {
		if !slices.Contains(taken, column) && kindOf(rows, column) != empty {
			unused = append(unused, column)
		}
	}
	if unused != nil {
		n.say("Not used: %s.", l.labels(unused))
	}
}

func (l layout) labels(columns []int) string {
	labels := make([]string, len(columns))
	for i, column := range columns {
		labels[i] = "column " + letter(column)
		if heading := l.headings.cell(column); heading != "" {
			labels[i] = quote(heading)
		}
	}
	return few(labels)
}

func letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // maxColumns keeps it in range
	return name
}
