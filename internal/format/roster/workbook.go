package roster

import (
	"encoding/xml"
	"slices"

	"bunco/internal/refusal"
)

// A few bytes of workbook can stand for any amount of text, so the work is bounded too.
const (
	maxUnzipped = 32 << 20
	maxWork     = 64 << 20 // bytes of cells, over all sheets
)

type sheet struct {
	name   string
	rows   []row
	hidden bool // some of the rows are
}

// readWorkbook streams the few parts that hold text. Package excelize would build every part
// whole, styles and all, at many times its size.
func readWorkbook(file []byte) (List, error) {
	parts, err := openArchive(file)
	if err != nil {
		return List{}, err
	}
	top, err := parts.linksOf("/")
	if err != nil {
		return List{}, err
	}
	book := partOfKind(top, "officeDocument", "/xl/workbook.xml")
	links, err := parts.linksOf(book)
	if err != nil {
		return List{}, err
	}
	reader := sheetReader{parts: parts}
	if err := reader.readShared(partOfKind(links, "sharedStrings", "/xl/sharedstrings.xml")); err != nil {
		return List{}, err
	}
	var sheets []sheet
	err = parts.walk(book, func(token xml.Token) error {
		e, ok := token.(xml.StartElement)
		if state := attribute(e, "state"); !ok || e.Name.Local != "sheet" || state != "" && state != "visible" {
			return nil
		}
		s, err := reader.read(attribute(e, "name"), links[attribute(e, "id")].part)
		if s.rows != nil {
			sheets = append(sheets, s)
		}
		return err
	})
	if err != nil {
		return List{}, err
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
