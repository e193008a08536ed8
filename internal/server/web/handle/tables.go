package handle

import (
	"strings"

	"bunco/internal/format/report"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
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
	return r.Limits.Answers.Make(r.W, r.HTTP, func() (limit.File, error) {
		table, err := build()
		if err != nil {
			return limit.File{}, err
		}
		content, err := format.encode(table)
		if err != nil {
			return limit.File{}, err
		}
		r.nameFile("bunco-" + file)
		r.W.Header().Set("Content-Type", format.contentType)
		return limit.Bytes(r.W, content), nil
	})
}
