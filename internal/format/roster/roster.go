// Package roster reads a guest list as people paste or save it.
//
// Text and workbooks are first cut into rows of cells. A layout then says which
// columns hold what, from the headings or else from the cells, and each row
// becomes a person. Whatever is skipped or guessed goes into the notes, and a
// list that could mean two things is refused.
package roster

import (
	"bytes"

	"bunco/internal/event/guests"
	"bunco/internal/refusal"
)

// MaxFile is the largest list, in bytes.
const MaxFile = 4 << 20

// A Person is one guest. There is always a name; the rest may be empty.
type Person = guests.Listed

// A List is the people in the order written, and some sentences on how they were read.
type List struct {
	People []Person
	Notes  []string
}

// Read reads pasted text, CSV, TSV or xlsx, which it tells apart by content.
// Every error is a refusal that says what to change.
func Read(file []byte) (List, error) {
	if len(file) > MaxFile {
		return List{}, refusal.TooLarge.Say("That file is over %d MB. Please copy just the guests into a new one.", MaxFile>>20)
	}
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return readWorkbook(file)
	}
	var n notes
	text, err := decode(file, &n)
	if err != nil {
		return List{}, err
	}
	rows, err := splitText(text, &n)
	if err != nil {
		return List{}, err
	}
	return readRows(rows, &n)
}

func tooMany() error {
	return refusal.TooLarge.Say("That list is too long. One event takes at most %d people.", guests.Max)
}

func noNames() error {
	return refusal.Malformed.Say("No names were found. Put one name on each line, or head the column of names “Name”.")
}
