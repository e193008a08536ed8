package roster_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

const samples = "../../../testdata/rosters/"

func load(t testing.TB, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func sampleFiles(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob(samples + "*.[ct][sx][vt]")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	return paths
}

func wantSampleGuests(t *testing.T, file []byte) roster.List {
	t.Helper()
	var want []roster.Person
	if err := json.Unmarshal(load(t, samples+"guests.json"), &want); err != nil {
		t.Fatal(err)
	}
	list, err := roster.Read(file)
	if err != nil || !slices.Equal(list.People, want) {
		t.Errorf("got %q, %v; want %q", list.People, err, want)
	}
	return list
}

func wantNote(t *testing.T, list roster.List, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(list.Notes, "\n"), want) {
		t.Errorf("notes %q lack %q", list.Notes, want)
	}
}

func wantRefusal(t *testing.T, file []byte, want string) {
	t.Helper()
	list, err := roster.Read(file)
	if !refusal.Malformed.Is(err) && !refusal.TooLarge.Is(err) || !strings.Contains(err.Error(), want) || list.People != nil {
		t.Errorf("got %.60q, %v; want a refusal with %q", list.People, err, want)
	}
}

func encode(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestSamples(t *testing.T) {
	for _, path := range sampleFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { wantSampleGuests(t, load(t, path)) })
	}
	wantRefusal(t, load(t, samples+"refused/no-names.csv"), "none is for names")
	wantRefusal(t, load(t, samples+"refused/two-name-columns.csv"), "two columns of names, A and B")
}

func TestSavedAnotherWay(t *testing.T) {
	plain := strings.ReplaceAll(string(load(t, samples+"plain.csv")), "\r", "")
	header, body, _ := strings.Cut(plain, "\n")
	with := func(sep string) string { return strings.NewReplacer(", ", ", ", ",", sep).Replace(plain) }
	for name, file := range map[string]string{
		"semicolons":        with(";"),
		"tabs":              with("\t"),
		"pipes":             with(" | "),
		"sep line":          "sep=~\n" + with("~"),
		"stray spaces":      with(" \u00a0, \u00a0"),
		"trailing commas":   strings.ReplaceAll(plain, "\n", ",,\n"),
		"empty column":      "," + strings.ReplaceAll(plain, "\n", "\n,"),
		"CR":                strings.ReplaceAll(plain, "\n", "\r"),
		"CR CR LF":          strings.ReplaceAll(plain, "\n", "\r\r\n"),
		"no last line end":  strings.TrimSpace(plain),
		"decomposed":        strings.ReplaceAll(plain, "é", "e\u0301"),
		"no header":         body,
		"title, no header":  "November Bunco\n\n" + body,
		"title with commas": "Guests\nFriday, November 6; the hall\n\n" + plain,
		"total":             plain + "\nTotal,4,\n",
		"header again":      plain + header + "\n",
		"UTF-16LE":          encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), plain),
		"UTF-16BE":          encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), plain),
		"UTF-16BE, marked":  encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), plain),
		"Windows-1252":      encode(t, charmap.Windows1252, plain),
	} {
		t.Run(name, func(t *testing.T) { wantSampleGuests(t, []byte(file)) })
	}
}

func TestRead(t *testing.T) {
	// Each person is written as name|email|dish, without the empty parts at the end.
	for _, c := range []struct{ name, text, want, note string }{
		{"lines", "Ann\n\n  Bea  Smith \n", "Ann / Bea Smith", "plain list"},
		{"markers", "1. Ann\n2) Bea\n- Cy\n• Di\n[x] Ed\n10 Flo\n11.\n", "Ann / Bea / Cy / Di / Ed / Flo", "no name: row 7"},
		{"stars", "* Ann\n*Bea\n**Cy**", "Ann / Bea / Cy", "bullet before the name was left out: row 1"},
		{"bullets from Word", "•\tAnn\n•\tBea", "Ann / Bea", "column B"},
		{"scripts", "王芳\nمريم\nОльга\nप्रिया\n🎲 Jo", "王芳 / مريم / Ольга / प्रिया / 🎲 Jo", ""},
		{"names like other things", "Ann List\nGuest\nSum Lee\nMay\nPat Rolls\nTotally Jo", "Ann List / Guest / Sum Lee / May / Pat Rolls / Totally Jo", ""},
		{"nicknames", "Ann \"Nan\" Lee\n\"Bee\" Smith", `Ann "Nan" Lee / "Bee" Smith`, ""},
		{"suffix", "Cy Young, Jr.\nAnn", "Cy Young, Jr. / Ann", ""},
		{"subheadings", "Playing:\nAnn\nSubs\nBea\nTotal: 2", "Ann / Bea", "row 1 (“Playing:”), row 3 (“Subs”) and row 5"},
		{"one line", "Ann, Bea, Cy", "Ann / Bea / Cy", "one line"},
		{"addresses anyhow", "Ann ann@x.org\nBea (bea@x.org)\nCy - cy@x.org\nDi, di@x.org\ned@x.org Ed\nFlo",
			"Ann|ann@x.org / Bea|bea@x.org / Cy|cy@x.org / Di|di@x.org / Ed|ed@x.org / Flo", ""},
		{"only addresses", "ann.lee@x.org\nbea+b@x.org", "Ann Lee|ann.lee@x.org / Bea|bea+b@x.org", "Named after"},
		{"dishes after names", "Ann - apple pie\nBea bea@x.org samosas\nAnn - Marie", "Ann||apple pie / Bea|bea@x.org|samosas / Ann - Marie", "as a dish"},
		{"couple", "Ann & Bob Lee", "Ann & Bob Lee", "may be more"},
		{"namesakes", "Ann\nann", "Ann / ann", "same name is higher up: row 2"},

		{"To line", `To: "O'Neil, Ann" <ann@example.org>; bea@example.org, Cy <cy@example.org>`,
			"Ann O'Neil|ann@example.org / Bea|bea@example.org / Cy|cy@example.org", "last name, first name"},
		{"no label", "Ann <ann@x.org>, 'Bea' <bea@x.org>,", "Ann|ann@x.org / Bea|bea@x.org", ""},
		{"bare addresses", "ann@x.org, bea@x.org", "Ann|ann@x.org / Bea|bea@x.org", ""},
		{"Outlook", "Lee, Ann <ann@x.org>; Fox, Di <di@x.org>; Cy", "Ann Lee|ann@x.org / Di Fox|di@x.org / Cy", ""},
		{"whole head, wrapped", "From: Mo <mo@x.org>\nTo: Ann <ann@x.org>, Bea\n Smith <bea@x.org>\nCc: cy@x.org\nSubject: Dice",
			"Ann|ann@x.org / Bea Smith|bea@x.org / Cy|cy@x.org", "part of the e-mail: row 1"},
		{"names in the To line", "To: Name Taken <a@x.org>, Email Jo <jo@x.org>", "Name Taken|a@x.org / Email Jo|jo@x.org", ""},

		{"other headings", "Food,Contact,Player\nPie,ann@x.org,Ann", "Ann|ann@x.org|Pie", "names from “Player”"},
		{"last name first", "Surname;FirstName\nLee;Ann\n;Bea", "Ann Lee / Bea", ""},
		{"German", "Name;Vorname\nMüller;Zoë", "Zoë Müller", ""},
		{"whole and halves", "Name,First,Last\nAnn Lee,Ann,Lee\n,Bea,Fox", "Ann Lee / Bea Fox", ""},
		{"counts and answers", "Name,Guests,Member,Bringing a guest?\nAnn,2,yes,no", "Ann", "Not used: “Guests”, “Member” and"},
		{"one column with commas", "Name\nLee, Ann\n\"Fox, Di\"", "Ann Lee / Di Fox", ""},
		{"Markdown", "| Name | Dish |\n|---|---|\n| Ann | Pie |", "Ann||Pie", "row 2"},
		{"line end in a cell", "Name,Dish\nAnn,\"Pie\n\"\"hot\"\"\"\n,Rolls", `Ann||Pie "hot"`, "no name: row 4"},
		{"bad address", "Name,Email\nAnn,ann@x\nBea,n/a", "Ann / Bea", "not a valid one: row 2 (“Ann, ann@x”)."},
		{"two addresses", "Name,Email\nAnn,mailto:a@x.org; b@x.org", "Ann|a@x.org", "Only the first"},
		{"someone else's address", "Name,Email,Invited by\nAnn,,mo@x.org", "Ann", "Not used: “Invited by”"},
		{"no header, halves", "1\tAnn\tLee\tann@x.org\n2\tBea\tFox\t", "Ann Lee|ann@x.org / Bea Fox", "no headings"},
		{"no header, dish first", "Apple pie,Ann\nSalad,Bea", "Ann||Apple pie / Bea||Salad", "dishes from column A"},
		{"no header, answers", "Ann,Member\nBea,Guest", "Ann / Bea", "Not used: column B"},
	} {
		t.Run(c.name, func(t *testing.T) {
			list, err := roster.Read([]byte(c.text))
			var people []string
			for _, p := range list.People {
				people = append(people, strings.TrimRight(p.Name+"|"+p.Email+"|"+p.Dish, "|"))
			}
			if got := strings.Join(people, " / "); got != c.want {
				t.Fatalf("got %q, %v; want %q", got, err, c.want)
			}
			wantNote(t, list, c.note)
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", " \n,,\n", "No names"},
		{"only headings", "Name,Email\n", "No names"},
		{"only numbers", "1,2\n3,4", "No names"},
		{"no heading for names", "Email,Dish\nann@x.org,Pie", "none is for names"},
		{"unknown headings", "Osoba,Adres\nAnn,ann@x.org", "none is for names"},
		{"pairs", "Player 1,Player 2\nAnn,Bea", "two columns of names"},
		{"one person or two", "Ann\nLee, Bea", "Row 2 (“Lee, Bea”) has more than one part"},
		{"one recipient or two", "To: a@x.org, Lee, Ann <ann@x.org>", "one person or two"},
		{"unquoted comma", "Name,Dish\nLee, Ann,Pie", "Row 2 (“Lee, Ann, Pie”) has more cells"},
		{"unclosed quote", "Name,Dish\n\"Ann,Pie\nBea,\"Rolls\"", "never closed"},
		{"slipped cells", "Name,Email,Dish\nLee,Ann,ann@x.org", "outside column B"},
		{"sorted headings", "Ann,ann@x.org\nName,Email\nZoe,zoe@x.org", "above the headings in row 2"},
		{"two tables", "Name,Dish\nAnn,Pie\nDish,Name\nRolls,Bea", "Row 3"},
		{"formula error", "Name,Dish\n#REF!,Pie", "formula"},
		{"long name", strings.Repeat("a", names.MaxName+1), "over 100 characters"},
		{"long dish", "Name,Dish\nAnn," + strings.Repeat("a", 3000), "column B"},
		{"wide", "Bea\tpie\nAnn" + strings.Repeat("\t1", 300), "columns"},
		{"large", strings.Repeat("\n", roster.MaxFile+1), "over 4 MB"},
		{"xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"},
		{"PDF", "%PDF-1.7", "a PDF"},
		{"web page", "<html><table>", "web page"},
		{"binary", "ab\x00\x01\x02", "other kind of file"},
		{"stray zero", "Ann\nBe\x00a\nCy\n", "Row 2 has something in it that is not text"},
		{"Cyrillic", encode(t, charmap.Windows1251, "Ann\nОльга"), "Row 2 has letters in an encoding"},
		{"Shift JIS", encode(t, japanese.ShiftJIS, "山田 ハナコ"), "encoding"},
		{"old Mac", encode(t, charmap.Macintosh, "José"), "encoding"},
	} {
		t.Run(c.name, func(t *testing.T) { wantRefusal(t, []byte(c.text), c.want) })
	}
}

func TestTheLongestList(t *testing.T) {
	file := []byte("Name,Email\n")
	for i := range guests.Max {
		file = fmt.Appendf(file, "%s,p%d@x.org\n", names.Sample(i), i)
	}
	if list, err := roster.Read(file); len(list.People) != guests.Max {
		t.Errorf("got %d people, %v", len(list.People), err)
	}
	wantRefusal(t, append(file, "One More,"...), "at most 10000 people")
}

func FuzzRead(f *testing.F) {
	for _, path := range sampleFiles(f) {
		f.Add(load(f, path))
	}
	f.Add([]byte("To: \"Lee, Ann\" <ann@x.org>; bea@x.org, Cy\n <cy@x.org>"))
	f.Add([]byte("Guests:\n1. Ann - pie\n2. Bea, Jr. (bea@x.org)"))
	f.Fuzz(func(t *testing.T, file []byte) {
		list, err := roster.Read(file)
		if err != nil {
			wantRefusal(t, file, "")
			return
		}
		if len(list.People) == 0 || len(list.Notes) == 0 {
			t.Errorf("neither read nor refused: %q", list)
		}
		for _, p := range list.People {
			if name, err := names.Name(p.Name); err != nil || name != p.Name {
				t.Errorf("bad name %q: %v", p.Name, err)
			}
			if _, err := guests.ReadEmail(p.Email); err != nil && p.Email != "" {
				t.Error(err)
			}
		}
	})
}
