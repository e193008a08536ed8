package handle

import (
	"strings"

	"bunco/internal/format/report"
	"bunco/internal/refusal"
)

var tableFormats = map[string]struct {
	contentType string
	encode      func(report.Table) ([]byte, error)
}{
	"csv":  {"text/csv; charset=utf-8", report.Table.CSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Table.XLSX},
}

// NoSuchFile refuses a download.
func NoSuchFile() error { return refusal.NotFound.Say("There is no such file.") }

// SendTable answers with a spreadsheet, of the kind that the file's name ends in.
func (r *Request) SendTable(file string, build func() (report.Table, error)) error {
	_, ending, _ := strings.Cut(file, ".")
	format, known := tableFormats[ending]
	if !known {
		return NoSuchFile()
	}
	var content []byte
	err := r.Limits.Spreadsheets.Take(r.HTTP.Context(), func() error {
		table, err := build()
		if err == nil {
			content, err = format.encode(table)
		}
		return err
	})
	if err == nil {
		r.SendFile("bunco-"+file, format.contentType, content)
	}
	return err
}
