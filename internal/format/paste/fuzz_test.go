package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/format/paste"
	"bunco/internal/refusal"
)

// FuzzRead holds that reading changes nothing, that what is shown is what is saved,
// and that a paste with no doubt saves no roll a second time.
func FuzzRead(f *testing.F) {
	for _, c := range pages(f) {
		f.Add(string(c.Data))
	}
	f.Add("**@Nora:** 1-2-3, 4-5-6\nEve Ash\t111\nBea for Nora: １１１\nNora: ⚀⚁⚂")
	f.Fuzz(func(t *testing.T, text string) {
		g := twoTables(t, plain)
		p, err := plan(g, text, nil)
		if table := g.Current().Table(1); table.Points != [2]int{} || table.Holder() != "a" {
			t.Fatalf("reading changed the table to %+v", table)
		}
		if err != nil {
			if refusal.From(err).Reason == refusal.Internal {
				t.Fatal(err)
			}
			return
		}
		counted := paste.Answers{}
		for _, row := range p.Rows {
			counted[row.Key] = paste.Answer{Count: true}
		}
		if _, err := plan(g, text, counted); err != nil {
			t.Fatal(err)
		}
		commit(t, g, p)
		if again, _ := plan(g, text, nil); p.Certain() == nil && again.Certain() == nil && len(again.Rolls) > 0 {
			t.Fatalf("pasted again, it saves %v", again.Rolls)
		}
	})
}

// BenchmarkRead shows that time grows in line with length.
func BenchmarkRead(b *testing.B) {
	post := "Nora Quill\nWell-known member\nNov 1, 2026\n#12\n" + strings.Repeat("What a lovely evening for it, and good luck to all 12 of us.\n", 8) + "1 4 2\nLike Reply\n"
	for _, kind := range []struct{ name, unit string }{
		{"thread", post},
		{"html", "<div>" + strings.ReplaceAll(post, "\n", "<br>") + "</div>"},
		{"nested", "<div><blockquote><br>"},
		{"short-lines", "a 1\n"},
		{"one-line", "for 1 (2) "},
	} {
		for _, size := range []int{paste.MaxText / 10, paste.MaxText - 100} {
			text := "<br>"[:4*strings.Count(kind.unit[:1], "<")] + "Eve Ash: 2 3 4\n" + strings.Repeat(kind.unit, size/len(kind.unit))
			b.Run(fmt.Sprintf("%s/%dKB", kind.name, size>>10), func(b *testing.B) {
				g := twoTables(b, plain)
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					_, err := plan(g, text, nil)
					must(b, err)
				}
			})
		}
	}
}
