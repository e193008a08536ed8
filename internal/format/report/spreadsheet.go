package report

import (
	"bytes"
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"
)

// CSV writes the table with a byte order mark, without which Excel garbles accents.
func (t Table) CSV() ([]byte, error) {
	file := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(file)
	w.UseCRLF = true
	// Strict readers refuse a file whose rows differ in length.
	columns := 0
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	var records [][]string
	for _, row := range t.Rows {
		fields := make([]string, columns)
		for i, c := range row {
			fields[i] = c.csv()
		}
		records = append(records, fields)
	}
	err := w.WriteAll(records)
	return file.Bytes(), err
}

func (c Cell) csv() string {
	if c.isNumber {
		return strconv.FormatFloat(c.number, 'f', -1, 64)
	}
	// CSV cannot say that a field is text, so a would-be formula gets an apostrophe.
	// In much of Europe a semicolon starts a new field, and so could start one too.
	parts := strings.Split(c.text, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(width.Narrow.String(part), " \t\""), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// XLSX writes the table as an Excel workbook.
func (t Table) XLSX() (file []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName("Sheet1", t.Name); err != nil {
		return nil, err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	sheet, err := book.NewStreamWriter(t.Name)
	if err != nil {
		return nil, err
	}
	for i := range t.Rows[0] {
		if err := sheet.SetColWidth(i+1, i+1, t.width(i)); err != nil {
			return nil, err
		}
	}
	for i, row := range t.Rows {
		values := make([]any, len(row))
		for j, c := range row {
			switch {
			case c.isNumber:
				values[j] = c.number
			case i == 0:
				values[j] = excelize.Cell{StyleID: bold, Value: c.text}
			default:
				values[j] = c.text
			}
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+1), values); err != nil {
			return nil, err
		}
	}
	if err := sheet.Flush(); err != nil {
		return nil, err
	}
	written, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

func (t Table) width(column int) float64 {
	widest := 0
	for _, row := range t.Rows {
		widest = max(widest, len(row[column].text))
	}
	return float64(min(widest+3, 50))
}
