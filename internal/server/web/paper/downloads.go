package paper

import (
	"maps"
	"slices"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/format/report"
	"bunco/internal/live"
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
		var house rules.Rules
		err := r.Event.Read(func(v live.View) { house = v.Pot.InRules(v.Game.Rules) })
		if err == nil {
			r.SendFile("bunco-"+file, "application/toml", []byte(house.TOML()))
		}
		return err
	}
	what, _, _ := strings.Cut(file, ".")
	if tables[what] == nil {
		return handle.NoSuchFile()
	}
	if _, err := r.Host(); err != nil && !slices.Contains(openTables, what) {
		return err
	}
	return r.SendTable(file, func() (table report.Table, err error) {
		err = r.Event.Read(func(view live.View) { table = tables[what](view) })
		return table, err
	})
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

// Spreadsheets names every table that can be downloaded.
func Spreadsheets() []string { return slices.Collect(maps.Keys(tables)) }
