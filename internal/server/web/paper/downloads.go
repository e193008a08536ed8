package paper

import (
	"maps"
	"slices"
	"strings"

	"bunco/internal/format/report"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
)

// downloads are offered once play has started.
var downloads = []struct{ name, title string }{
	{"results.xlsx", "Results, for Excel"}, {"results.csv", "Results, as CSV"},
	{"scorecards.xlsx", "Scorecards, for Excel"}, {"scorecards.csv", "Scorecards, as CSV"},
}

// download sends the rules as a file, or a table as a spreadsheet.
func download(r *handle.Request) error {
	file := r.HTTP.PathValue("file")
	if file == "rules.toml" {
		house, err := r.Rules()
		if err == nil {
			r.SendFile("bunco-"+file, "application/toml", []byte(house.TOML()))
		}
		return err
	}
	what, format, _ := strings.Cut(file, ".")
	write, known := formats[format]
	if !known || tables[what] == nil {
		return refusal.NotFound.Say("There is no such file.")
	}
	if _, err := r.Host(); err != nil && !slices.Contains(openTables, what) {
		return err
	}
	var content []byte
	err := r.Limits.Spreadsheets.Take(r.HTTP.Context(), func() error {
		var table report.Table
		err := r.Event.Read(func(view live.View) { table = tables[what](view) })
		if err == nil {
			content, err = write.encode(table)
		}
		return err
	})
	if err == nil {
		r.SendFile("bunco-"+file, write.contentType, content)
	}
	return err
}

// openTables are for anyone at the event. Any other is the host's.
var openTables = []string{"results", "scorecards"}

var tables = map[string]func(live.View) report.Table{
	"results":    func(v live.View) report.Table { return report.ResultsTable(v.Game) },
	"scorecards": func(v live.View) report.Table { return report.ScorecardsTable(v.Game) },
	"guests":     func(v live.View) report.Table { return report.GuestsTable(v.Guests) },
	"treasurer":  func(v live.View) report.Table { return report.TreasurerTable(v.State) },
	"donors":     func(v live.View) report.Table { return report.DonorsTable(v.Ledger().Donors()) },
}

var formats = map[string]struct {
	contentType string
	encode      func(report.Table) ([]byte, error)
}{
	"csv":  {"text/csv; charset=utf-8", report.Table.CSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Table.XLSX},
}

// Spreadsheets names every table that can be downloaded.
func Spreadsheets() []string { return slices.Collect(maps.Keys(tables)) }
