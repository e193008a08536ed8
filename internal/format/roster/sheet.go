package roster

import (
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"bunco/internal/refusal"
	"bunco/internal/text/lazy"
)

// An empty cell costs memory too, and text is read several times.
const cellSize, byteCost = 16, 8

// A cellText gathers the text of a cell or a shared string, which may come in runs of several styles.
type cellText struct {
	text             strings.Builder
	within, phonetic bool
}

func (c *cellText) follow(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		c.phonetic = c.phonetic || t.Name.Local == "rPh" // a guide to how a Japanese name is said
		c.within = !c.phonetic && (t.Name.Local == "t" || t.Name.Local == "v")
	case xml.EndElement:
		c.within, c.phonetic = false, c.phonetic && t.Name.Local != "rPh"
	case xml.CharData:
		if c.within {
			c.text.Write(t)
		}
	}
	if c.text.Len() > maxToken {
		return tooBig()
	}
	return nil
}

// escaped is how a workbook writes a character that XML cannot hold.
var escaped = lazy.Compile(`_x[[:xdigit:]]{4}_`)

func (c *cellText) take() string {
	text := c.text.String()
	if c.text.Reset(); !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		character, _ := strconv.Unquote(`"\u` + code[2:6] + `"`) // half of a surrogate pair comes to nothing
		return character
	})
}

type sheetReader struct {
	parts  archive
	shared []string
	work   int
}

func (sr *sheetReader) readShared(part string) error {
	if sr.parts[part] == nil {
		return nil // every cell holds its own text
	}
	var c cellText
	size := 0
	return sr.parts.walk(part, func(token xml.Token) error {
		if e, ok := token.(xml.EndElement); ok && e.Name.Local == "si" {
			if size += cellSize + c.text.Len(); size > maxWork/4 {
				return tooBig()
			}
			sr.shared = append(sr.shared, c.take())
		}
		return c.follow(token)
	})
}

// A cursor is how far a sheet has been read.
type cursor struct {
	sheet
	cellText
	row, column int
	kind        string // of the cell
	cells       []string
}

func (sr *sheetReader) read(name, part string) (sheet, error) {
	at := &cursor{sheet: sheet{name: quote(tidy(name))}}
	err := sr.parts.walk(part, func(token xml.Token) (err error) {
		switch t := token.(type) {
		case xml.StartElement:
			err = at.start(t)
		case xml.EndElement:
			err = sr.end(at, t)
		}
		if err != nil {
			return refusal.From(err).Say("Sheet %s: %v", at.name, err)
		}
		return at.follow(token)
	})
	for i := range at.rows {
		at.rows[i].width = maxColumns // a sheet's cells cannot overflow as those of CSV can
	}
	return at.sheet, err
}

// start moves to a row or a cell. One that does not give its place follows the one before.
func (at *cursor) start(e xml.StartElement) (err error) {
	place := attribute(e, "r")
	switch e.Name.Local {
	case "row":
		next := at.row + 1
		if place != "" {
			next, err = strconv.Atoi(place)
		}
		if err != nil || next > excelize.TotalRows {
			return damaged()
		}
		hidden, _ := strconv.ParseBool(attribute(e, "hidden"))
		at.row, at.column, at.cells, at.hidden = max(next, at.row+1), 0, at.cells[:0], at.hidden || hidden
	case "c":
		at.text.Reset()
		if at.column, at.kind = at.column+1, attribute(e, "t"); place != "" {
			at.column, _, err = excelize.CellNameToCoordinates(place)
		}
		if err != nil {
			return damaged()
		}
	}
	return nil
}

func (sr *sheetReader) end(at *cursor, e xml.EndElement) (err error) {
	switch e.Name.Local {
	case "c":
		return sr.endCell(at)
	case "row":
		at.rows, err = appendRow(at.rows, at.row, at.cells...)
		at.cells = at.cells[:0]
	}
	return err
}

func (sr *sheetReader) endCell(at *cursor) error {
	text := at.take()
	if at.kind == "s" && text != "" {
		i, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || i < 0 || i >= len(sr.shared) {
			return damaged()
		}
		text = sr.shared[i]
	}
	if text == "" {
		return nil
	}
	more := max(min(at.column, maxColumns)-len(at.cells), 0)
	switch sr.work += cellSize*more + byteCost*len(text); {
	case sr.work > maxWork:
		return tooBig()
	case at.column <= maxColumns && at.column > 0:
		at.cells = append(at.cells, make([]string, more)...)
		at.cells[at.column-1] = text
	case tidy(text) != "":
		return tooWide(at.row)
	}
	return nil
}
