// Package roster reads a guest list as people paste or save it.
//
// A file is a table, typed lines, a chat or contact cards. Each comes down to
// entries, and one parser turns an entry into people. Rows of one person are
// then merged, and a last check puts a doubt on whatever is not certain.
package roster

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// MaxFile is the largest list, in bytes.
const MaxFile = 4 << 20

// A Person is one guest. One with no doubt is within the limits that an event takes.
type Person struct {
	guests.Listed
	Doubt string `json:"doubt"` // why the host should look at this row, or ""
	Line  int    `json:"-"`     // the row or line of the file, from 1
	Text  string `json:"-"`     // the start of that row as written

	sold bool // the row is one of a ticket export's
}

// Equal reports whether two people are read alike.
func (p Person) Equal(other Person) bool { return reflect.DeepEqual(p, other) }

// A List is the people in the order written, and some sentences on how they were read.
type List struct {
	People  []Person
	Notes   []string
	Columns []Column // empty unless the list was a table
	Table   string   // that table as plain CSV, which ReadColumns takes
	// Unsure is the column, from 1, of amounts that may be each order's total or each row's own. They are read as totals.
	Unsure int
}

// Certain returns the people, for a caller who cannot ask about a doubt. It refuses a list that has one.
// With nobody to look it over, a typed "+1" stays a note, and a ticket says so if its amount is unsure.
func (l List) Certain() ([]guests.Listed, error) {
	people := make([]guests.Listed, len(l.People))
	for i, p := range l.People {
		if p.Doubt != "" {
			return nil, refusal.InDoubt.Say("Row %d, “%s”: %s Nothing was saved.", p.Line, p.Text, p.Doubt)
		}
		if !p.sold {
			p.Guests = 0
		}
		if p.Tickets = slices.Clone(p.Tickets); l.Unsure > 0 {
			for j := range p.Tickets {
				p.Tickets[j].Note = "An amount repeated on an order’s rows was counted once."
			}
		}
		people[i] = p.Listed
	}
	return people, nil
}

// Read reads pasted text, CSV, TSV, vCards or xlsx, which it tells apart by content.
// Every error is a refusal that says what to change. If only a table's columns
// are unclear, the List has Columns and Table, so that the host can be asked.
func Read(file []byte) (List, error) {
	if len(file) > MaxFile {
		return List{}, refusal.TooLarge.Say("That file is over %d MB. Please copy just the guests into a new one.", MaxFile>>20)
	}
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return readWorkbook(file)
	}
	text, err := decode(file)
	if err != nil {
		return List{}, err
	}
	if cardStart.MatchString(text) {
		return readCards(text)
	}
	lines, err := split(text, wholeLines)
	if err != nil {
		return List{}, err
	}
	if slices.ContainsFunc(lines, func(r row) bool { return chatMessage.MatchString(r.cell(0)) }) {
		return readChat(lines)
	}
	sep, text := findSeparator(text)
	if sep == wholeLines {
		return readTyped(lines)
	}
	rows, err := split(text, sep)
	if err != nil {
		return List{}, err
	}
	return newTable(rows).read()
}

// ReadColumns reads a List's Table again, with the host's Role for each of its Columns.
func ReadColumns(table string, roles []Role) (List, error) {
	if len(table) > maxUnzipped {
		return List{}, tooBig()
	}
	rows, err := split(strings.ToValidUTF8(table, "\ufffd"), ",")
	if err != nil {
		return List{}, err
	}
	t := newTable(rows)
	if len(roles) != t.width || slices.ContainsFunc(roles, func(r Role) bool { return r.Label() == "" }) {
		return List{}, refusal.Malformed.Say("Please say what each of the %d columns holds.", t.width)
	}
	return t.readAs(roles)
}
