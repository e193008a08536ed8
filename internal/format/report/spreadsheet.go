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
	fields := make([]string, len(t.widths()))
	for row := range t.Rows {
		clear(fields)
		for i, c := range row {
			fields[i] = c.csv()
		}
		_ = w.Write(fields) // Error reports it
	}
	w.Flush()
	return file.Bytes(), w.Error()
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
	for i, widest := range t.widths() {
		if err := sheet.SetColWidth(i+1, i+1, float64(min(widest+3, 50))); err != nil {
			return nil, err
		}
	}
	number := 0
	for row := range t.Rows {
		number++
		values := make([]any, len(row))
		for j, c := range row {
			switch {
			case c.isNumber:
				values[j] = c.number
			case number == 1:
				values[j] = excelize.Cell{StyleID: bold, Value: c.text}
			default:
				values[j] = c.text
			}
		}
		if err := sheet.SetRow("A"+strconv.Itoa(number), values); err != nil {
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

// widths returns the length of the longest text in each column.
func (t Table) widths() (widest []int) {
	for row := range t.Rows {
		widest = append(widest, make([]int, max(len(row)-len(widest), 0))...)
		for i, c := range row {
			widest[i] = max(widest[i], len(c.text))
		}
	}
	return widest
}
