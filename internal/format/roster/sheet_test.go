package roster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bunco/internal/format/roster"
	"bunco/internal/refusal"
	"bunco/test/testmemory"
)

const (
	sheetPart  = "xl/worksheets/sheet1.xml"
	sharedPart = "xl/sharedStrings.xml"
	annsRow    = `<row><c t="inlineStr"><is><t>Ann Lee</t></is></c></row>`
)

// partsWith is a workbook that lists Ann, with one part more or in place of its own.
func partsWith(name, content string) map[string]string {
	parts := map[string]string{
		"_rels/.rels":                `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/workbook.xml":            `<workbook xmlns:r="r"><sheets><sheet name="Guests" r:id="a"/></sheets></workbook>`,
		sheetPart:                    "<worksheet><sheetData>" + annsRow + "</sheetData></worksheet>",
	}
	parts[name] = content
	return parts
}

const (
	richStrings = `<?xml version="1.0" encoding="windows-1252"?><x:sst xmlns:x="x"><x:si><x:t>Name</x:t></x:si><x:si/>
		<x:si><x:r><x:rPr><x:b/></x:rPr><x:t xml:space="preserve">Zo` + "\xeb" + ` </x:t></x:r><x:r><x:t>O&apos;Neil_x000D_</x:t></x:r><x:rPh><x:t>zoh-ee</x:t></x:rPh></x:si></x:sst>`
	richSheet = `<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c></row>
		<row><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c r="XFD3" s="1"/></row>
		<row r="9"><c r="B9" t="str"><f>A1&amp;"Smith"</f><v>Bea Smith</v></c></row>
		<row><c/><c t="inlineStr"><is><t><![CDATA[Cy Young]]></t></is></c></row></sheetData></worksheet>`
)

func richWorkbook(t testing.TB, sheet, shared string) []byte {
	t.Helper()
	parts := partsWith(sheetPart, sheet)
	parts[sharedPart] = shared
	return zipped(t, parts)
}

func TestEveryWayThatACellHoldsText(t *testing.T) {
	list, err := roster.Read(richWorkbook(t, richSheet, richStrings))
	must(t, err)
	var got []string
	for _, p := range list.People {
		got = append(got, fmt.Sprint(p.Line, " ", p.Name))
	}
	if want := []string{"3 Zoë O'Neil", "9 Bea Smith", "10 Cy Young"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoWorkbookTakesMuchMemory(t *testing.T) {
	nested := strings.Repeat("<a>", 3_000_000)
	for name, c := range map[string]struct{ part, content, want string }{
		"a nested sheet":    {sheetPart, "<worksheet><sheetData>" + nested, "too intricate"},
		"nested strings":    {sharedPart, nested, "too intricate"},
		"nested links":      {"_rels/.rels", nested, "too intricate"},
		"nested styles":     {"xl/styles.xml", nested, ""},
		"attributes":        {sheetPart, "<row" + strings.Repeat(` a=""`, 1_000_000) + "/>", "holds too much"},
		"runs in one cell":  {sheetPart, "<row><c><is>" + strings.Repeat("<r><t>abcdefghij</t></r>", 30_000), "holds too much"},
		"far-off cells":     {sheetPart, "<a>" + strings.Repeat(`<row><c r="XFD1"><v> </v></c></row>`, 30_000) + "</a>", "holds too much"},
		"the last row":      {sheetPart, "<a>" + strings.Replace(annsRow, "<row>", `<row r="1048576">`, 1) + "</a>", ""},
		"one sheet, often":  {"xl/workbook.xml", "<a>" + strings.Repeat(`<sheet id="a"/>`, 100_000) + "</a>", "damaged"},
		"encodings in turn": {sheetPart, strings.Repeat(`<?xml version="1.0" encoding="latin1"?>`, 100_000), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			file := zipped(t, partsWith(c.part, c.content))
			testmemory.Within(t, 40<<20, func() {
				if c.want != "" {
					wantRefusal(t, file, c.want)
				} else if list, err := roster.Read(file); err != nil || len(list.People) != 1 {
					t.Errorf("got %v, %v", list.People, err)
				}
			})
		})
	}
}

// FuzzSheet changes the XML, which FuzzRead cannot do without spoiling the zip's checksums.
func FuzzSheet(f *testing.F) {
	f.Add(richSheet, richStrings)
	f.Add(`<a><c t="s"><v>-1</v></c><row r="-5" hidden="1"><c><row><v>Ann</v></row></c></row></a>`, "<a/>")
	f.Fuzz(func(t *testing.T, sheet, shared string) {
		list, err := roster.Read(richWorkbook(t, sheet, shared))
		if err == nil && len(list.People) == 0 || err != nil && refusal.From(err).Reason == refusal.Internal {
			t.Errorf("neither read nor refused: %v", err)
		}
	})
}
