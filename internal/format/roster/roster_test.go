package roster_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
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
	if got := brief(list.People); err != nil || !slices.Equal(got, brief(want)) {
		t.Errorf("got %q, %v; want %q", got, err, brief(want))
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
		t.Errorf("got %.60q, %v; want a refusal with %q", brief(list.People), err, want)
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
	for _, c := range []struct{ name, text, want string }{
		{"lines", "Ann\n\n  Bea  Smith \n", "Ann / Bea Smith"},
		{"markers", "1. Ann\n2) Bea\n- Cy\n• Di\n[x] Ed\n10 Flo\n11.\n", "Ann / Bea / Cy / Di / Ed / Flo"},
		{"stars", "* Ann\n*Bea\n**Cy**", "Ann / Bea / Cy"},
		{"bullets from Word", "•\tAnn\n•\tBea", "Ann / Bea"},
		{"scripts", "王芳\nمريم\nОльга\nप्रिया\n🎲 Jo", "王芳 / مريم / Ольга / प्रिया / Jo"},
		{"names like other things", "Ann List\nGuest\nSum Lee\nMay\nPat Rolls\nTotally Jo", "Ann List / ?Guest / Sum Lee / May / Pat Rolls / Totally Jo"},
		{"nicknames", "Ann \"Nan\" Lee\n\"Bee\" Smith", `Ann "Nan" Lee / "Bee" Smith`},
		{"suffix", "Cy Young, Jr.\nAnn", "Cy Young, Jr. / Ann"},
		{"subheadings", "Playing:\nAnn\nSubs\nBea\nTotal: 2", "Ann|||yes / Bea"},
		{"addresses anyhow", "Ann ann@x.org\nBea (bea@x.org)\nCy - cy@x.org\nDi, di@x.org\ned@x.org Ed\nFlo",
			"Ann|ann@x.org / Bea|bea@x.org / Cy|cy@x.org / Di|di@x.org / Ed|ed@x.org / Flo"},
		{"only addresses", "ann.lee@x.org\nbea+b@x.org\nqz77@x.org", "Ann Lee|ann.lee@x.org / Bea|bea+b@x.org / ?Qz"},
		{"dishes after names", "Ann - apple pie\nBea bea@x.org samosas\nCy - Marie", "Ann||apple pie / Bea|bea@x.org|samosas / ?Cy"},
		{"namesakes", "Ann\nann", "Ann / ?ann"},
		{"one person or two", "Ann Lee\nRose, Mary\nCy Fox", "Ann Lee / ?Mary Rose / Cy Fox"},

		{"To line", `To: "O'Neil, Ann" <ann@example.org>; bea@example.org, Cy <cy@example.org>`,
			"Ann O'Neil|ann@example.org / Bea|bea@example.org / Cy|cy@example.org"},
		{"no label", "Ann <ann@x.org>, 'Bea' <bea@x.org>,", "Ann|ann@x.org / Bea|bea@x.org"},
		{"bare addresses", "ann@x.org, bea@x.org", "Ann|ann@x.org / Bea|bea@x.org"},
		{"Outlook", "Lee, Ann <ann@x.org>; Fox, Di <di@x.org>; Cy", "Ann Lee|ann@x.org / Di Fox|di@x.org / Cy"},
		{"whole head, wrapped", "From: Mo <mo@x.org>\nTo: Ann <ann@x.org>, Bea\n Smith <bea@x.org>\nCc: cy@x.org\nSubject: Dice",
			"Ann|ann@x.org / Bea Smith|bea@x.org / Cy|cy@x.org"},

		{"other headings", "Food,Contact,Player\nPie,ann@x.org,Ann", "Ann|ann@x.org|Pie"},
		{"unknown headings", "Osoba,Adres\nAnn,ann@x.org", "?Osoba / Ann|ann@x.org"},
		{"last name first", "Surname;FirstName\nLee;Ann\n;Bea", "Ann Lee / Bea"},
		{"German", "Name;Vorname\nMüller;Zoë", "Zoë Müller"},
		{"whole and halves", "Name,First,Last\nAnn Lee,Ann,Lee\n,Bea,Fox", "Ann Lee / Bea Fox"},
		{"pairs", "Player 1,Player 2\nAnn,Bea", "Ann / Bea"},
		{"counts and answers", "Name,Guests,Member,Bringing a guest?\nAnn,2,yes,no", "Ann"},
		{"one column with commas", "Name\nLee, Ann\n\"Fox, Di\"", "Ann Lee / Di Fox"},
		{"Markdown", "| Name | Dish |\n|---|---|\n| Ann | Pie |", "Ann||Pie"},
		{"line end in a cell", "Name,Dish\nAnn,\"Pie\n\"\"hot\"\"\"\n,Rolls", `Ann||Pie "hot"`},
		{"bad address", "Name,Email\nAnn,ann@x\nBea,n/a", "?Ann / Bea"},
		{"two addresses", "Name,Email\nAnn,mailto:a@x.org; b@x.org", "Ann|a@x.org"},
		{"someone else's address", "Name,Email,Invited by\nAnn,,mo@x.org", "Ann"},
		{"no header, halves", "1\tAnn\tLee\tann@x.org\n2\tBea\tFox\t", "Ann Lee|ann@x.org / Bea Fox"},
		{"no header, dish first", "Apple pie,Ann\nSalad,Bea", "Ann||Apple pie / Bea||Salad"},
		{"no header, answers", "Ann,Member\nBea,Guest", "Ann / Bea"},

		{"unquoted comma", "Name,Dish\nLee, Ann,Pie", "?Lee"},
		{"unclosed quote", "Name,Dish\n\"Ann,Pie\nBea,\"Rolls\"", `?"Ann / Bea||Rolls`},
		{"slipped cells", "Name,Email,Dish\nLee,Ann,ann@x.org", "?Lee"},
		{"formula error", "Name,Dish\n#REF!,Pie", "?#REF"},
		{"long dish", "Name,Dish\nAnn," + strings.Repeat("a", 3000), "?Ann"},
		{"unknown reply", "Name,RSVP\nAnn,yes\nBea,ask Cy", "Ann|||yes / ?Bea"},
		{"two replies", "Name,Email,RSVP\nAnn,a@x.org,yes\nAnn,A@x.org,no", "?Ann"},
		{"Cyrillic", encode(t, charmap.Windows1251, "Ann\nОльга"), "Ann / ?Îëüãà"},
		{"old Mac", encode(t, charmap.Macintosh, "José"), "?JosŽ"},
	} {
		t.Run(c.name, func(t *testing.T) {
			list, err := roster.Read([]byte(c.text))
			if got := strings.Join(brief(list.People), " / "); got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func TestDetailsAreKept(t *testing.T) {
	want := guests.Listed{Name: "Ann Lee", Phone: "555-0101", Note: "+1", Guests: 1, Paid: true}
	for line, text := range map[int]string{1: "Ann Lee +1 555-0101 (paid)", 3: "Name,Cell,Notes,Paid\n\nAnn Lee,555-0101,+1,$5"} {
		list, err := roster.Read([]byte(text))
		must(t, err)
		if p := list.People[0]; !p.Listed.Equal(want) || p.Line != line || !strings.Contains(p.Text, "555-0101") {
			t.Errorf("got %+v from %q", p, text)
		}
	}
}

func TestTheHostNamesTheColumns(t *testing.T) {
	asked, err := roster.Read(load(t, samples+"refused/two-name-columns.csv"))
	if err == nil || len(asked.Columns) != 3 || asked.Columns[1] != (roster.Column{Heading: "Name", Sample: "Bea Smith", Role: "name"}) {
		t.Fatalf("got %+v, %v", asked, err)
	}
	for want, roles := range map[string][]roster.Role{
		"Bea Smith||Pie / Di Fox||Rolls":             {"", "name", "dish"},
		"Ann O'Neil / Bea Smith / Cy Young / Di Fox": {"name", "name", ""},
	} {
		list, err := roster.ReadColumns(asked.Table, roles)
		if got := strings.Join(brief(list.People), " / "); got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	for _, roles := range [][]roster.Role{nil, {"", "", "dish"}, {"name", "", "age"}} {
		if _, err := roster.ReadColumns(asked.Table, roles); !refusal.Malformed.Is(err) {
			t.Errorf("%q: got %v", roles, err)
		}
	}
}

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"Ann Lee Bea Fox":  "Ann Lee|||no / Bea Fox|bea@x.org||no",
		"Pat and Lee Moss": "Pat Moss|bea@x.org||no / Lee Moss|||no",
		"Ann, Bea/Cy 2":    "Ann|||no / Bea|bea@x.org||no / ?Cy 2",
		"Ann":              "?Ann",
	} {
		p := roster.Person{Listed: guests.Listed{Name: name, Email: "bea@x.org", Reply: guests.SaidNo}, Doubt: "Several?"}
		if got := strings.Join(brief(roster.Split(p)), " / "); got != want {
			t.Errorf("%q: got %q; want %q", name, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", " \n,,\n", "No names"},
		{"only headings", "Name,Email\n", "No names"},
		{"only numbers", "1,2\n3,4", "No names"},
		{"prose", "It was a dark night, and the dice were loud.\nNobody at the head table knew the score, so we began again.", "sentences"},
		{"record", `{"type":"roll"}`, "record"},
		{"picture", "\x89PNG\r\n", "a picture"},
		{"cut card", "BEGIN:VCARD\nFN:Ann\nBEGIN:VCARD\nFN:Bea\nEND:VCARD", "line 1 is damaged"},
		{"no heading for names", "Email,Dish\nann@x.org,Pie", "none is for names"},
		{"sorted headings", "Ann,ann@x.org\nName,Email\nZoe,zoe@x.org", "above the headings in row 2"},
		{"two tables", "Name,Dish\nAnn,Pie\nDish,Name\nRolls,Bea", "Row 3"},
		{"wide", "Name\tDish\nAnn" + strings.Repeat("\t1", 300), "columns"},
		{"all separators", strings.Repeat("Ann - ", 130_000), "too long"},
		{"large", strings.Repeat("\n", roster.MaxFile+1), "over 4 MB"},
		{"xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"},
		{"PDF", "%PDF-1.7", "a PDF"},
		{"web page", "<html><table>", "web page"},
		{"binary", "ab\x00\x01\x02", "other kind of file"},
		{"stray zero", "Ann\nBe\x00a\nCy\n", "Row 2 has something in it that is not text"},
	} {
		t.Run(c.name, func(t *testing.T) { wantRefusal(t, []byte(c.text), c.want) })
	}
}

// longList writes a line for each of n people, from a format that takes a name and a number.
func longList(head, format string, n int) []byte {
	file := []byte(head)
	for i := range n {
		surname := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(i))
		file = fmt.Appendf(file, format, names.Sample(i%26)+" Z"+surname, i)
	}
	return file
}

func TestTheLongestList(t *testing.T) {
	file := longList("Name,Email\n", "%s,p%d@x.org\n", guests.Max)
	if list, err := roster.Read(file); len(list.People) != guests.Max {
		t.Errorf("got %d people, %v", len(list.People), err)
	}
	wantRefusal(t, append(file, "One More,"...), "at most 10000 people")
}

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct{ name, head, format string }{
		{"table", "Name,Email,RSVP,Dish\n", "%s,p%d@x.org,yes,Pie\n"},
		{"typed", "", "%[2]d. %[1]s <p%[2]d@x.org> - apple pie\n"},
		{"cards", "", "BEGIN:VCARD\nFN:%s\nEMAIL:p%d@x.org\nEND:VCARD\n"},
	} {
		for _, n := range []int{500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				file := longList(c.head, c.format, n)
				for b.Loop() {
					if list, err := roster.Read(file); len(list.People) != n {
						b.Fatalf("got %d people, %v", len(list.People), err)
					}
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range sampleFiles(f) {
		f.Add(load(f, path))
	}
	f.Add([]byte("To: \"Lee, Ann\" <ann@x.org>; bea@x.org, Cy\n <cy@x.org>"))
	f.Add([]byte("Guests:\n1. Ann - pie\n2. Bea, Jr. (bea@x.org)"))
	for _, file := range txtar.Parse(load(f, lists+"more.txtar")).Files {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		list, err := roster.Read(file)
		if err != nil {
			wantRefusal(t, file, "")
			return
		}
		if len(list.People) == 0 {
			t.Error("neither read nor refused")
		}
		for _, p := range list.People {
			roster.Split(p)
			if p.Doubt != "" {
				continue
			}
			if name, err := names.Name(p.Name); err != nil || name != p.Name {
				t.Errorf("bad name %q: %v", p.Name, err)
			}
			if _, err := guests.ReadEmail(p.Email); err != nil && p.Email != "" {
				t.Error(err)
			}
		}
	})
}
