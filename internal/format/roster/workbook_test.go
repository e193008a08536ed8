package roster_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const sampleSheet = `Name|Email|Dish
Ann O'Neil|ann@example.org|Potato salad
José Núñez|jose@example.org|Flan, two trays
Zoë Müller||Crème brûlée
Bea Smith|bea@example.org`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbook has sheets named Sheet1, Sheet2 and so on, written with | between cells.
func workbook(t *testing.T, sheets ...string) *excelize.File {
	t.Helper()
	book := excelize.NewFile()
	for i, text := range sheets {
		name := "Sheet" + strconv.Itoa(i+1)
		_, err := book.NewSheet(name)
		must(t, err)
		for j, line := range strings.Split(text, "\n") {
			cells := strings.Split(line, "|")
			must(t, book.SetSheetRow(name, "A"+strconv.Itoa(j+1), &cells))
		}
	}
	return book
}

func saved(t *testing.T, book *excelize.File) []byte {
	t.Helper()
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.Bytes()
}

func zipped(t testing.TB, parts map[string]string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(part, content)
		must(t, err)
	}
	must(t, archive.Close())
	return file.Bytes()
}

func TestWorkbooks(t *testing.T) {
	_, body, _ := strings.Cut(sampleSheet, "\n")
	for _, c := range []struct {
		name, note string
		sheets     []string
	}{
		{"plain", "", []string{sampleSheet}},
		{"no header", "", []string{"", body}},
		{"title and total", "row 10", []string{"November\n\n\n|" + strings.ReplaceAll(sampleSheet, "\n", "\n|") + "\n\nTotal|4"}},
		{"other sheets", "Only the sheet “Sheet2”", []string{"Read me first", sampleSheet, "Date|Amount\n1|5"}},
		{"a copy", "Only the sheet “Sheet1”", []string{sampleSheet, sampleSheet}},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantNote(t, wantSampleGuests(t, saved(t, workbook(t, c.sheets...))), c.note)
		})
	}
}

func TestHiddenRowsAreReadAndHiddenSheetsAreNot(t *testing.T) {
	book := workbook(t, sampleSheet, "Name\nCy")
	must(t, book.SetRowVisible("Sheet1", 3, false))
	must(t, book.SetSheetVisible("Sheet2", false))
	list := wantSampleGuests(t, saved(t, book))
	wantNote(t, list, "hidden in the spreadsheet")
}

func TestRefusedWorkbooks(t *testing.T) {
	withSheet := func(content string) []byte { return zipped(t, partsWith(sheetPart, content)) }
	for want, file := range map[string][]byte{
		"could each be the guest list": saved(t, workbook(t, sampleSheet, "Name\nCy")),
		"Sheet “Sheet2”: That table":   saved(t, workbook(t, sampleSheet, "Name|Name\nCy|Di")),
		"No names":                     saved(t, workbook(t)),
		"is damaged":                   saved(t, workbook(t, sampleSheet))[:500],
		"save it again":                withSheet("<worksheet><sheetData><row>"),
		"holds too much":               withSheet(strings.Repeat(" ", 33<<20)),
		"more than 200 columns":        withSheet("<sheetData><row>" + strings.Repeat("<c><v>0</v></c>", 1000)),
		".ods":                         zipped(t, map[string]string{"content.xml": ""}),
		"Numbers":                      zipped(t, map[string]string{"Index/Document.iwa": ""}),
		"a zip file":                   zipped(t, map[string]string{"guests.csv": "Ann"}),
	} {
		t.Run(want, func(t *testing.T) { wantRefusal(t, file, want) })
	}
}
