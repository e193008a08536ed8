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
	hidden bool // some of the rows are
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
	var sheets []sheet
	for _, name := range book.GetSheetList() {
		s, err := reader.read(name)
		if err != nil {
			return List{}, err
		}
		if visible, _ := book.GetSheetVisible(name); visible && s.rows != nil {
			sheets = append(sheets, s)
		}
	}
	return chooseSheet(sheets)
}

// chooseSheet reads the one sheet that has guests. Any text could be a list of
// names, so sheets without headings count only if no sheet has them.
func chooseSheet(all []sheet) (list List, err error) {
	sheets := slices.DeleteFunc(slices.Clone(all), func(s sheet) bool {
		return !slices.ContainsFunc(newTable(s.rows).headings.cells, func(h string) bool { return roleOf(h).isName() }) && roleOf(s.rows[0].text()) != RoleName
	})
	headed := len(sheets) > 0
	if !headed {
		sheets = all
	}
	var chosen sheet
	var asked List
	failure := noNames()
	for _, s := range sheets {
		switch read, err := newTable(s.rows).read(); {
		case err != nil:
			asked, failure = read, refusal.From(err).Say("Sheet %s: %v", s.name, err)
			if headed {
				return asked, failure
			}
		case list.People == nil:
			chosen, list = s, read
		case !slices.EqualFunc(list.People, read.People, Person.Equal):
			return List{}, refusal.Malformed.Say("The sheets %s and %s could each be the guest list. Save the one you want as CSV, or copy it and paste it.", chosen.name, s.name)
		}
	}
	if list.People == nil {
		return asked, failure
	}
	if len(all) > 1 {
		list.Notes = append(list.Notes, "Only the sheet "+chosen.name+" was read.")
	}
	if chosen.hidden {
		list.Notes = append(list.Notes, "Rows that are hidden in the spreadsheet were read too.")
	}
	return list, nil
}

type sheetReader struct {
	book     *excelize.File
	deadline time.Time
	work     int
}

func (sr *sheetReader) read(name string) (sheet, error) {
	const cellSize, byteCost = 16, 8 // an empty cell costs memory too, and text is read several times
	s := sheet{name: quote(tidy(name))}
	rows, err := sr.book.Rows(name)
	if err != nil {
		return s, damaged()
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		s.hidden = s.hidden || rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return s, damaged()
		}
		for _, cell := range cells {
			sr.work += cellSize + byteCost*len(cell)
		}
		if sr.work > maxWork || time.Now().After(sr.deadline) {
			return s, tooBig()
		}
		if s.rows, err = appendRow(s.rows, number, cells...); err != nil {
			return s, refusal.From(err).Say("Sheet %s: %v", s.name, err)
		}
	}
	if rows.Error() != nil {
		return s, damaged()
	}
	for i := range s.rows {
		s.rows[i].width = maxColumns // a sheet's cells cannot overflow as those of CSV can
	}
	return s, nil
}
