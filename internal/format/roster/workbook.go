package roster

import (
	"bytes"
	"slices"
	"time"

	"github.com/xuri/excelize/v2"

	"bunco/internal/refusal"
)

// A few bytes of workbook can stand for any amount of text, so the work is bounded too.
const (
	maxUnzipped = 32 << 20
	maxWork     = 64 << 20 // bytes of cells, over all sheets
	maxTime     = 20 * time.Second
)

type sheet struct {
	name   string
	rows   []row
	hidden []row
}

func readWorkbook(file []byte) (List, error) {
	if err := checkArchive(file); err != nil {
		return List{}, err
	}
	// With the two limits equal, nothing is unzipped to disk.
	book, err := excelize.OpenReader(bytes.NewReader(file),
		excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped, RawCellValue: true})
	if err != nil {
		return List{}, damaged()
	}
	defer book.Close()
	reader := sheetReader{book: book, deadline: time.Now().Add(maxTime)}
	var shown []sheet
	var all []string
	for _, name := range book.GetSheetList() {
		s, err := reader.read(name)
		if err != nil {
			return List{}, err
		}
		if s.rows == nil {
			continue
		}
		all = append(all, name)
		if visible, _ := book.GetSheetVisible(name); visible {
			shown = append(shown, s)
		}
	}
	name, list, err := chooseSheet(shown)
	if err != nil || len(all) == 1 {
		return list, err
	}
	var others []string
	for _, other := range all {
		if other != name {
			others = append(others, quote(tidy(other)))
		}
	}
	list.Notes = slices.Insert(list.Notes, 0, "Read the sheet "+quote(tidy(name))+", and not "+few(others)+".")
	return list, nil
}

// chooseSheet reads the one sheet that has guests. Any text could be a list of
// names, so sheets without headings count only if no sheet has them.
func chooseSheet(sheets []sheet) (name string, list List, err error) {
	headed := slices.DeleteFunc(slices.Clone(sheets), func(s sheet) bool { return !s.hasNameHeading() })
	if len(headed) > 0 {
		sheets = headed
	}
	failure := noNames()
	for _, s := range sheets {
		var n notes
		for _, r := range s.hidden {
			n.add(hiddenRow, r)
		}
		read, err := readRows(s.rows, &n)
		switch {
		case err != nil:
			failure = refusal.From(err).Say("Sheet %s: %v", quote(tidy(s.name)), err)
			if len(headed) > 0 {
				return "", List{}, failure
			}
		case list.People == nil:
			name, list = s.name, read
		case !slices.Equal(list.People, read.People):
			return "", List{}, refusal.Malformed.Say("The sheets %s and %s could each be the guest list. Save the one you want as CSV, or copy it and paste it.",
				quote(tidy(name)), quote(tidy(s.name)))
		}
	}
	if list.People == nil {
		return "", List{}, failure
	}
	return name, list, nil
}

func (s sheet) hasNameHeading() bool {
	at, known := findHeadings(s.rows)
	return known > 0 && at+1 < len(s.rows) && slices.ContainsFunc(s.rows[at].cells, func(cell string) bool {
		return slices.Contains([]role{fullName, firstName, lastName, someone}, roleOf(cell))
	})
}

type sheetReader struct {
	book     *excelize.File
	deadline time.Time
	work     int
}

func (sr *sheetReader) read(name string) (sheet, error) {
	const cellSize = 16 // an empty cell costs memory too
	s := sheet{name: name}
	rows, err := sr.book.Rows(name)
	if err != nil {
		return s, damaged()
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		hidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return s, damaged()
		}
		for _, cell := range cells {
			sr.work += cellSize + len(cell)
		}
		if sr.work > maxWork || time.Now().After(sr.deadline) {
			return s, tooBig()
		}
		before := len(s.rows)
		if s.rows, err = appendRow(s.rows, number, cells...); err != nil {
			return s, refusal.From(err).Say("Sheet %s: %v", quote(tidy(name)), err)
		}
		if hidden {
			s.hidden = append(s.hidden, s.rows[before:]...)
		}
	}
	if rows.Error() != nil {
		return s, damaged()
	}
	return s, nil
}
