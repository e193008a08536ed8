package roster

import (
	"slices"
	"strings"

	"bunco/internal/text/lazy"
)

// nothing matches what people and forms write for an empty cell.
var nothing = lazy.Compile(`(?i)^([-–—.]*|#?n/a|none|null|tb[ad]|no e-?mail|anonymous|info requested)$`)

var labelled = lazy.Compile(`[:<]| [-–—] `)

// A table is rows of cells under a row of headings, which may be empty.
type table struct {
	all, above, body []row
	headings         row
	known, width     int
}

func newTable(rows []row) table {
	t := table{all: rows, body: rows}
	for _, r := range rows {
		t.width = max(t.width, len(r.cells))
	}
	if at, known := findHeadings(rows); known > 0 {
		t.above, t.headings, t.body, t.known = rows[:at], rows[at], rows[at+1:], known
	}
	return t
}

// sample returns the first filled cells of a column, which are enough to judge it by.
func sample(rows []row, column int) (cells []string) {
	const enough = 50
	for _, r := range rows {
		if cell := r.cell(column); cell != "" && len(cells) < enough && !nothing.MatchString(cell) && !summary.MatchString(r.text()) {
			cells = append(cells, clip(cell))
		}
	}
	return cells
}

// most reports whether at least half of some cells pass a test.
func most(cells []string, test func(string) bool) bool {
	return len(cells) > 0 && 2*len(slices.DeleteFunc(slices.Clone(cells), test)) <= len(cells)
}

// score says how surely the rows are a table, and not typed lines that have the separator in them.
func (t table) score(tabs bool) int {
	if t.known > 0 {
		return 1 + t.known
	}
	wide := slices.DeleteFunc(slices.Clone(t.body), func(r row) bool { return r.width < 2 })
	typed := slices.ContainsFunc(wide, func(r row) bool { return r.width != wide[0].width || labelled.MatchString(r.cell(0)) })
	roles, rivals := t.guessRoles()
	details := slices.Contains(roles, RoleEmail) || len(rivals) < 2 && slices.ContainsFunc(roles, func(r Role) bool { return !r.isName() && r != RoleNone })
	if 2*len(wide) > len(t.body) && slices.ContainsFunc(roles, Role.isName) && (tabs || !typed && len(wide) > 1 && details) {
		return 1
	}
	return 0
}

// roleOfCells returns what a column's cells alone say of it. Any words may be names.
func roleOfCells(cells []string) Role {
	switch {
	case most(cells, isAddress):
		return RoleEmail
	case most(cells, func(c string) bool { return phone.MatchString(c) && !hasLetter(c) }):
		return RolePhone
	case most(cells, paidCell.MatchString):
		return RolePaid
	case most(cells, func(c string) bool { return readReply(c).said != saidNothing && !givenNames.leads(c) }):
		return RoleReply
	case most(cells, isFood):
		return RoleDish
	case most(cells, func(c string) bool { return len(c) > 1 && hasLetter(c) && !isLabel(c) && !remarkWords.all(c) }):
		return RoleName
	}
	return RoleNone
}

// guessRole weighs a column's heading against its cells: "Guests" may head a count, and "Contact" addresses.
func guessRole(heading string, cells []string) Role {
	said, seen := roleOf(heading), roleOfCells(cells)
	answered := slices.ContainsFunc(cells, func(c string) bool { return readReply(c).said != saidNothing })
	switch {
	case cells == nil:
		return RoleNone
	case said == RoleReply && !answered && most(cells, givenNames.leads): // "Coming" beside "Not coming"
		return RoleName
	case said == RoleName && !nameWords.any(heading) && seen != RoleName, said == RoleDish && seen == RoleReply:
		return RoleNote
	case said == RoleEmail && seen != RolePhone && !strings.Contains(strings.Join(cells, ""), "@") && (seen == RoleReply || !wordLists["email"].all(heading)),
		said == RoleReply && !answered && (seen == RoleNone && len(words(heading)) > 1 || strings.EqualFold(heading, "no") || strings.EqualFold(heading, "no.")),
		said == RoleReply && !answered && (strings.Contains(strings.ToLower(heading), "status") || strings.EqualFold(heading, "attendance")):
		return RoleNone
	case said != RoleNone:
		return said
	case (seen == RoleEmail || seen == RoleDish) && !elsewhere.any(heading), seen == RoleReply && isDate(heading):
		return seen
	case slices.ContainsFunc(cells, declines):
		return RoleReply
	case seen == RoleReply && strings.HasSuffix(heading, "?"):
		return RoleNote
	}
	return RoleNone
}

func isDate(heading string) bool {
	return hasDigit(heading) && (labelWords.all(heading) || !hasLetter(heading))
}

// guessRoles also returns the columns that could each be the names.
func (t table) guessRoles() (roles []Role, rivals []int) {
	roles, best := make([]Role, t.width), 0
	weights := make([]int, t.width)
	for i := range roles {
		cells := sample(t.body, i)
		if roles[i] = guessRole(t.headings.cell(i), cells); t.known == 0 {
			roles[i] = roleOfCells(cells)
		}
		weights[i] = t.nameWeight(i, roles[i], cells)
		best = max(best, weights[i])
	}
	for i, weight := range weights {
		switch {
		case weight == 0, roles[i] == RoleFirst, t.rank(i) != ordinary, t.isBeside(i) && roles[i] == RoleName:
		case weight == best, t.known == 0 && roles[i] == RoleName:
			roles[i], rivals = RoleName, append(rivals, i)
		case roles[i] == RoleName:
			roles[i] = RoleNote
		}
	}
	// With no headings, two columns of single words are the halves of a name if just one has first names.
	if t.known == 0 && len(rivals) == 2 && rivals[1] == rivals[0]+1 {
		slices.SortFunc(rivals, func(a, b int) int { return weights[b] - weights[a] })
		if first, last := rivals[0], rivals[1]; weights[first] > weights[last] && most(sample(t.body, first), isSurname) && most(sample(t.body, last), isSurname) {
			roles[first], roles[last], rivals = RoleFirst, RoleLast, nil
		}
	}
	return roles, rivals
}

// nameWeight says how good a column's claim to be the names is: "Your name" beats "Name",
// which beats "Hostess" or "Guest's name", which beat cells that only look like names.
func (t table) nameWeight(column int, role Role, cells []string) int {
	heading := t.headings.cell(column)
	switch headed := role.isName() && role != RoleLast && t.known > 0; {
	case headed && t.rank(column) != ordinary:
		return 3
	case headed && strings.Contains(strings.ToLower(heading), "your"):
		return 5
	case headed && nameWords.any(heading) && !companions.any(heading) && !extras.any(heading):
		return 4
	case headed:
		return 3
	case (role == RoleName || role == RoleNone) && most(cells, givenNames.leads) && !most(cells, isAddress) && !most(cells, labelWords.all):
		return 2
	case role == RoleName:
		return 1
	}
	return 0
}

// A rank says whose column comes first, where a row names both a ticket's buyer and its holder.
type rank int

const (
	attendee rank = iota
	ordinary
	buyer
)

func (t table) rank(column int) rank {
	switch heading := t.headings.cell(column); {
	case buyers.any(heading):
		return buyer
	case attendees.any(heading) && roleOf(heading) != RoleReply, companions.leads(heading) && slices.ContainsFunc(t.headings.cells, wordLists["shopWords"].any):
		return attendee
	}
	return ordinary
}

// isBeside reports whether a column of names is plainly a further list: "Subs", "Player 2", or headings that repeat as a block.
func (t table) isBeside(column int) bool {
	heading := t.headings.cell(column)
	first := slices.Index(t.headings.cells, heading)
	return extras.any(heading) || hasDigit(heading) || roleOf(heading) == RoleReply ||
		heading != "" && first < column-1 && t.headings.cell(first+1) == t.headings.cell(column+1)
}
