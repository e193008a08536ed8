package report_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/report"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// night seats a, b, c and a ghost for two games of one round, with $12.50 for the most points.
func night(t *testing.T, dice rules.Dice, first string, facts ...record.Fact) *game.State {
	t.Helper()
	house, err := rules.Hall().With([]byte(`{"rounds": 1, "prizes": [{"for": "points", "amounts": [12.5], "name": "Top"}]}`))
	must(t, err)
	s := game.New(record.Event{})
	for _, f := range append([]record.Fact{
		record.Event{Format: record.Format, Dice: dice, Rules: house},
		record.Player{ID: "a", Name: first}, record.Player{ID: "b", Name: "Zoë"}, record.Player{ID: "c", Name: "Zoë", Label: "Zoë (2)"},
		record.Player{ID: "g", Name: "Ghost 1", Ghost: true},
		record.Round{Round: 1, Target: 4, Tables: []record.Seats{{"a", "b", "c", "g"}}},
	}, facts...) {
		must(t, s.Apply(record.Entry{Fact: f}))
	}
	return s
}

func readCSV(t *testing.T, table report.Table) [][]string {
	t.Helper()
	file, err := table.CSV()
	must(t, err)
	file, marked := bytes.CutPrefix(file, []byte("\ufeff"))
	if !marked {
		t.Error("the CSV has no byte order mark")
	}
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	must(t, err)
	return rows
}

func openXLSX(t *testing.T, table report.Table) *excelize.File {
	t.Helper()
	file, err := table.XLSX()
	must(t, err)
	book, err := excelize.OpenReader(bytes.NewReader(file))
	must(t, err)
	t.Cleanup(func() { must(t, book.Close()) })
	return book
}

func wantRows(t *testing.T, table report.Table, want ...string) {
	t.Helper()
	sheet, err := openXLSX(t, table).GetRows(table.Name)
	must(t, err)
	for format, rows := range map[string][][]string{"CSV": readCSV(t, table), "xlsx": sheet} {
		var got []string
		for _, row := range rows {
			row = append(row, make([]string, len(rows[0])-len(row))...) // a workbook leaves out the last empty cells
			got = append(got, strings.Join(row, "|"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s as %s:\n%s\nwant:\n%s", table.Name, format, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestATalliedNightReadsBackWithItsTotals(t *testing.T) {
	s := night(t, rules.Tallied, "Ann",
		record.Sheet{Round: 1, Table: 1, Points: [2]int{23, 9}, Buncos: []record.ID{"c"}, Triples: []record.ID{"b"}, Final: true},
		record.Round{Round: 2, Target: 6, Tables: []record.Seats{{"a", "c", "b", "g"}}},
		record.Sheet{Round: 2, Table: 1, Points: [2]int{5, 21}, Final: true},
	)
	wantRows(t, report.ResultsTable(s),
		"Player|Points|Wins|Losses|Bunkos|Triples|Wipe-outs|Prizes|Prize money",
		"Zoë (2)|44|2|0|1|0|0|Top (Most points)|12.5",
		"Ann|28|1|1|0|0|0||0",
		"Zoë|14|0|2|0|1|0||0",
	)
	wantRows(t, report.ScorecardsTable(s),
		"Player|Game|Round|Number|Table|Partner|Points|Wins|Losses|Bunkos|Triples|Wipe-outs",
		"Ann|1|1|4|1|Zoë (2)|23|1|0|0|0|0",
		"Ann|2|1|6|1|Zoë|5|0|1|0|0|0",
		"Zoë|1|1|4|1|Ghost 1|9|0|1|0|1|0",
		"Zoë|2|1|6|1|Ann|5|0|1|0|0|0",
		"Zoë (2)|1|1|4|1|Ann|23|1|0|1|0|0",
		"Zoë (2)|2|1|6|1|Ghost 1|21|1|0|0|0|0",
	)
	// A number is the one kind of cell that has no type.
	if kind, err := openXLSX(t, report.ResultsTable(s)).GetCellType("Results", "B2"); err != nil || kind != excelize.CellTypeUnset {
		t.Errorf("points are a cell of type %v (%v), which cannot be added up", kind, err)
	}
}

func TestWithCardsThereIsARowForEachTypedCard(t *testing.T) {
	s := night(t, rules.Cards, "Ann",
		record.Card{Player: "b", Game: 2, Totals: record.Totals{Points: 7}},
		record.Card{Player: "a", Game: 1, Totals: record.Totals{Points: 30, Buncos: 1}},
	)
	wantRows(t, report.ScorecardsTable(s),
		"Player|Game|Points|Wins|Losses|Bunkos|Triples|Wipe-outs", "Ann|1|30|||1||", "Zoë|2|7|||0||")
}

func TestANameIsNeverAFormula(t *testing.T) {
	for name, inCSV := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "＝1+1": "'＝1+1", `"=1+1"`: `'"=1+1"`,
		"Al; =1+1": "Al;' =1+1", "Jo-Ann, Sr": "Jo-Ann, Sr", "007": "007",
	} {
		s := night(t, rules.Tallied, name, record.Sheet{Round: 1, Table: 1, Points: [2]int{21, 0}, Final: true})
		for _, table := range []report.Table{report.ResultsTable(s), report.ScorecardsTable(s)} {
			if got := readCSV(t, table)[1][0]; got != inCSV {
				t.Errorf("%s as CSV has %q, want %q", table.Name, got, inCSV)
			}
			book := openXLSX(t, table)
			text, err := book.GetCellValue(table.Name, "A2")
			must(t, err)
			formula, err := book.GetCellFormula(table.Name, "A2")
			must(t, err)
			if text != name || formula != "" {
				t.Errorf("%s as xlsx has %q as %q, with the formula %q", table.Name, name, text, formula)
			}
		}
	}
}

func TestTheResultsHaveNamedPrizesAndDraws(t *testing.T) {
	s := night(t, rules.Tallied, "Ann",
		record.Prizes{Prizes: rules.Prizes{
			{For: rules.Named, Name: "Best hat", Amounts: []rules.Amount{5 * rules.One}},
			{For: rules.Draw, Name: "Wine", Amounts: []rules.Amount{3 * rules.One, 0}},
		}},
		record.Sheet{Round: 1, Table: 1, Points: [2]int{23, 9}, Final: true},
		record.Award{Name: "Best hat", Players: []record.ID{"a", "b"}},
		record.End{},
		record.Award{Name: "Wine", Players: []record.ID{"b", "c"}},
	)
	wantRows(t, report.ResultsTable(s),
		"Player|Points|Wins|Losses|Bunkos|Triples|Wipe-outs|Prizes|Prize money",
		"Ann|23|1|0|0||0|Best hat|2.5",
		"Zoë (2)|23|1|0|0||0|Wine|0",
		"Zoë|9|0|1|0||0|Best hat and Wine|5.5",
	)
}
