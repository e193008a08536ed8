package web

import (
	"net/http"
	"strings"

	"bunco/internal/format/report"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// download sends the rules as a file, or a table as a spreadsheet.
func (v *eventRequest) download(w http.ResponseWriter) error {
	file := v.r.PathValue("file")
	if file == "rules.toml" {
		house, err := v.rules()
		if err == nil {
			sendFile(w, "bunco-"+file, "application/toml", []byte(house.TOML()))
		}
		return err
	}
	what, format, _ := strings.Cut(file, ".")
	write, known := spreadsheets[format]
	if !known || tables[what] == nil {
		return refusal.NotFound.Say("There is no such file.")
	}
	if _, err := v.host(); err != nil && what == "guests" {
		return err
	}
	var content []byte
	err := v.limits.Spreadsheets.Take(v.r.Context(), func() error {
		var table report.Table
		err := v.event.Read(func(view live.View) { table = tables[what](view) })
		if err == nil {
			content, err = write.encode(table)
		}
		return err
	})
	if err == nil {
		sendFile(w, "bunco-"+file, write.contentType, content)
	}
	return err
}

func sendFile(w http.ResponseWriter, name, contentType string, content []byte) {
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	send(w, http.StatusOK, contentType, content)
}

var tables = map[string]func(live.View) report.Table{
	"results":    func(v live.View) report.Table { return report.ResultsTable(v.Game) },
	"scorecards": func(v live.View) report.Table { return report.ScorecardsTable(v.Game) },
	"guests":     func(v live.View) report.Table { return report.GuestsTable(v.Guests) },
}

var spreadsheets = map[string]struct {
	contentType string
	encode      func(report.Table) ([]byte, error)
}{
	"csv":  {"text/csv; charset=utf-8", report.Table.CSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Table.XLSX},
}
