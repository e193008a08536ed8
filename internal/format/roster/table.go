package roster

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

func (t table) read() (List, error) {
	if t.width <= 1 {
		return readTyped(t.all)
	}
	roles, rivals := t.guessRoles()
	if len(rivals) > 1 {
		a, _ := excelize.ColumnNumberToName(rivals[0] + 1) // maxColumns keeps them in range
		b, _ := excelize.ColumnNumberToName(rivals[1] + 1)
		return t.describe(List{}, roles), refusal.Malformed.Say("That table has two columns of names, %s and %s. Put everyone in one column, headed “Name”, or remove the other.", a, b)
	}
	unsure := t.guessTicketRoles(roles)
	list, err := t.readAs(roles)
	list.Unsure = unsure
	return list, err
}

// describe adds the columns and the CSV, in which each row keeps its number.
func (t table) describe(list List, roles []Role) List {
	for i, role := range roles {
		list.Columns = append(list.Columns, Column{Heading: clip(t.headings.cell(i)), Sample: cmp.Or(sample(t.body, i)...), Role: role})
	}
	var text strings.Builder
	writer, line := csv.NewWriter(&text), 1
	for _, r := range t.all {
		text.WriteString(strings.Repeat("\n", r.number-line))
		_ = writer.WriteAll([][]string{slices.Concat(r.cells, make([]string, min(r.width, t.width)-len(r.cells)))}) // a Builder takes every write
		line = r.number + 1
	}
	list.Table = text.String()
	return list
}

// A block is the columns about one of the people in a row.
type block struct {
	rank    rank
	columns []int
}

// blocks groups the columns of names, best rank first, and gives each other column to the nearest block on its left.
func (t table) blocks(roles []Role) (all []*block) {
	latest, owner := map[rank]*block{}, map[int]*block{}
	for i, role := range roles {
		if !role.isName() {
			continue
		}
		r := t.rank(i)
		if latest[r] == nil || slices.ContainsFunc(latest[r].columns, func(c int) bool { return roles[c] == role }) {
			latest[r] = &block{rank: r}
			all = append(all, latest[r])
		}
		latest[r].columns, owner[i] = append(latest[r].columns, i), latest[r]
	}
	slices.SortStableFunc(all, func(a, b *block) int { return cmp.Compare(a.rank, b.rank) })
	for _, b := range slices.Backward(all) {
		latest[b.rank] = b
	}
	for i, role := range roles {
		switch {
		case role.isName():
			latest[owner[i].rank] = owner[i]
		case role == RoleNone, slices.Contains(ticketRoles, role):
		case role == RoleEmail || role == RolePhone || role == RoleMiddle || len(all) > 1 && all[0].rank == all[1].rank:
			b := cmp.Or(latest[t.rank(i)], all[0])
			b.columns = append(b.columns, i)
		default: // an order's status is as true of its holder as of its buyer
			for _, b := range all {
				b.columns = append(b.columns, i)
			}
		}
	}
	return all
}

func (t table) readAs(roles []Role) (List, error) {
	if !slices.ContainsFunc(roles, Role.isName) {
		if len(t.body) == 0 {
			return List{}, noNames()
		}
		return t.describe(List{}, roles), refusal.Malformed.Say("That table has columns, but none is for names. Head the column of names “Name”.")
	}
	blocks := t.blocks(roles)
	rd := reader{style: styleOf(sample(t.body, blocks[0].columns[0])), skipped: slices.Clone(t.above)}
	rd.style.inCell = true
	for _, r := range t.above {
		// Sorting a sheet can move its headings down among the guests.
		if i := slices.Index(roles, RoleEmail); i >= 0 && isAddress(r.cell(i)) && !strings.HasSuffix(r.filled()[0], ":") {
			return List{}, r.refuse("looks like a guest, but is above the headings in row %d. Move the headings to the top.", t.headings.number)
		}
	}
	sales := t.sales(roles)
	for _, r := range t.body {
		before := len(rd.people)
		again := t.known > 0 && isHeadings(r, blocks[0].columns)
		if again && !slices.EqualFunc(r.cells, t.headings.cells, func(a, b string) bool { return roleOf(a) == roleOf(b) }) {
			return List{}, r.refuse("is a second, different row of headings. Please keep one table, with one row of headings.")
		}
		if again || rd.isAside(r) || !t.readRow(&rd, r, roles, blocks) {
			rd.skipped = append(rd.skipped, r)
		}
		sales.read(r, rd.people[before:])
	}
	list, err := rd.finish()
	list.Notes = append(sales.notes(list.People), list.Notes...)
	return t.describe(list, roles), err
}

func isHeadings(r row, columns []int) bool {
	return slices.ContainsFunc(columns, func(c int) bool { return nameWords.any(r.cell(c)) }) && countHeadings(r) > 1
}

// readRow reads each block of the best rank that has somebody in it, and reports whether one had.
func (t table) readRow(rd *reader, r row, roles []Role, blocks []*block) (found bool) {
	entries := make([]Person, len(blocks))
	for i, b := range blocks {
		entries[i] = t.entry(r, roles, b)
	}
	for i, p := range entries {
		if found && blocks[i].rank != blocks[i-1].rank {
			break
		}
		if p.Name == "" && i < len(blocks)-1 && (p.Email == "" || blocks[i+1].rank != blocks[i].rank) {
			continue
		}
		for j, other := range entries {
			if blocks[j].rank > blocks[i].rank && strings.EqualFold(other.Name, p.Name) {
				p.Email, p.Phone = cmp.Or(p.Email, other.Email), cmp.Or(p.Phone, other.Phone)
			}
		}
		found = rd.add(rd.parse(p)) || found
	}
	return found
}

// entry gathers a block's cells.
func (t table) entry(r row, roles []Role, b *block) Person {
	p, name := r.person(), map[Role]string{}
	if t.known > 0 && len(r.cells) > t.headings.width {
		p.doubt("This row has more cells than there are headings, so they may have slipped.")
	}
	for _, i := range b.columns {
		cell, heading := r.cell(i), t.headings.cell(i)
		if roles[i] == RoleNote && (plusOne.FindString(cell) == cell || strings.Contains(heading, "+1") && readReply(cell).said == guests.SaidYes) {
			p.Guests = max(p.Guests, extraGuests(cell))
		}
		switch role := roles[i]; {
		case nothing.MatchString(cell):
		case role == RolePhone, role == RoleEmail && !hasLetter(cell) && phone.MatchString(cell):
			p.Phone = join(p.Phone, strings.ReplaceAll(cell, " ::: ", "; "))
		case role == RoleEmail:
			first, _, _ := strings.Cut(cell, "@")
			if !strings.Contains(first, " ") || strings.ContainsAny(first, "<(") { // else the address has a space in it
				cell = cmp.Or(findAddress(cell), cell)
			}
			p.Email = cmp.Or(p.Email, cell)
		case role == RoleDish:
			p.Dish = join(p.Dish, cell)
		case role == RoleReply:
			p.answerCell(heading, cell)
		case role == RolePaid && declines(cell):
			p.Reply = guests.SaidNo // refunded
		case role == RolePaid:
			p.Paid = p.Paid || isTicked(cell)
		case role == RoleNote && courses.all(p.Dish) && isFood(cell) && !dishWords.any(heading):
			p.Dish = cell // a sign-up sheet has the course as the slot, and the dish as a comment
		case role == RoleNote && (heading == "" || noteWords.any(heading) && len(words(heading)) < 4):
			if p.Note = join(p.Note, cell); declines(cell) && !slices.Contains(roles, RoleReply) {
				p.doubtReply(cell)
			}
		case role == RoleNote:
			p.Note = join(p.Note, strings.TrimSuffix(clip(heading), ":")+": "+cell)
		default:
			if name[role] = cell; roleOf(heading) == RoleReply {
				p.Reply = readReply(heading).said
			}
		}
	}
	if name[RoleLast] != "" && name[RoleName]+name[RoleFirst] == "" && isSurname(name[RoleLast]) {
		p.doubt("There is only a last name.")
	}
	p.Name = joinName(name[RoleName], name[RoleFirst], name[RoleMiddle], name[RoleLast])
	return p
}

// answerCell reads a cell of replies. Of several in a row, a no counts most.
func (p *Person) answerCell(heading, cell string) {
	r := readReply(cell)
	switch asked := readReply(heading).said; {
	case (asked == guests.SaidNo || asked == guests.SaidMaybe) && len(words(heading)) < 3: // a column such as "Cancelled"
		if r = (reading{known: true}); isTicked(cell) || declines(cell) {
			r.said = asked
		}
	case cell == "0":
		r = reading{said: guests.SaidNo, known: true}
	case len(cell) == 1 && hasDigit(cell):
		r = reading{said: guests.SaidYes, known: true}
	}
	if !r.known || r.mixed || isDate(heading) && p.Reply != saidNothing && p.Reply != r.said {
		p.doubtReply(cell)
	}
	if p.Paid = p.Paid || paidCell.MatchString(cell); p.Reply == saidNothing || r.said == guests.SaidNo {
		p.Reply = r.said
	}
}
