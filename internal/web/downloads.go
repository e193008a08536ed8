package web

import (
	"net/http"
	"strings"

	"bunco/internal/game"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/report"
)

// download sends the results or the scorecards as a spreadsheet.
func (v *visit) download(w http.ResponseWriter) error {
	file := v.r.PathValue("file")
	name, extension, _ := strings.Cut(file, ".")
	build := reports[name]
	format, known := formats[extension]
	if build == nil || !known {
		return refusal.NotFound.Say("There is no such file.")
	}
	var table report.Table
	if err := v.event.Read(func(view live.View) { table = build(view.Game) }); err != nil {
		return err
	}
	content, err := format.encode(table)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", format.contentType)
	w.Header().Set("Content-Disposition", `attachment; filename="bunco-`+file+`"`)
	_, _ = w.Write(content) // there is nobody left to tell
	return nil
}

var reports = map[string]func(*game.State) report.Table{"results": report.ResultsTable, "scorecards": report.ScorecardsTable}

var formats = map[string]struct {
	contentType string
	encode      func(report.Table) ([]byte, error)
}{
	"csv":  {"text/csv; charset=utf-8", report.Table.CSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Table.XLSX},
}
