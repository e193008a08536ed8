package paste_test

import (
	"regexp"
	"strings"
	"testing"

	"bunco/internal/format/paste"
	"bunco/internal/refusal"
)

// FuzzRead holds that a refusal names a line, and that what is shown is what is saved.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"Ann Lee: 4 4 2\r\nZoë: ⚀⚁⚂", "**@Ann:** 1-2-3, 4-5-6\nEve Ash\t111\nEve Ash: 222", "Zoë for Ann: １１１\nEve: 123", "ann: 112 113 114 115 116 112 113 114 115 116 112",
	} {
		f.Add(seed)
	}
	naming := regexp.MustCompile(`^(Line \d+, |Paste some rolls first|Please paste at most)`)
	f.Fuzz(func(t *testing.T, text string) {
		g := twoTables(t)
		_, err := paste.Read(g, text)
		if table := g.Current().Table(1); table.Points != [2]int{} || table.Holder() != "a" {
			t.Fatalf("reading changed the table to %+v", table)
		}
		if err != nil {
			if refusal.From(err).Reason == refusal.Internal || !naming.MatchString(err.Error()) {
				t.Fatalf("%q names no line", err)
			}
			return
		}
		p, saved := save(t, g, text)
		if n := len(strings.Fields(saved)); n != len(p.Rolls) || n != len(p.Lines) {
			t.Fatalf("%d rolls on %d lines were saved as %s", len(p.Rolls), len(p.Lines), saved)
		}
	})
}

func TestAPasteHasAtMostAMegabyte(t *testing.T) {
	text := "Ann: 442" + strings.Repeat(" ", 1<<20-8)
	save(t, twoTables(t), text)
	if _, err := paste.Read(twoTables(t), text+" "); !refusal.TooLarge.Is(err) {
		t.Errorf("a byte more got %v", err)
	}
}
