package report_test

import (
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/format/report"
)

func TestANameStaysTextOnAForum(t *testing.T) {
	for _, c := range []struct{ name, bbcode, markdown string }{
		{"Zoë O’Hara", "Zoë O’Hara", "Zoë O’Hara"},
		{"[/b][img]x[/img]", "［/b］［img］x［/img］", `\[/b\]\[img\]x\[/img\]`},
		{"<b>&amp;", "＜b＞&amp;", `\<b\>\&amp;`},
		{"**a_b`~|\\", "**a_b`~|\\", "\\*\\*a\\_b\\`\\~\\|\\\\"},
		{"@all :smile: ::x", "@all :smile: ::x", `\@all \:smile: \:\:x`},
		{"http://www.example.org", "http://www.example.org", `http\://www\.example\.org`},
		{"a\n# b", "a # b", `a \# b`},
	} {
		p := report.Post{Title: c.name, Lines: []report.Line{{Lead: c.name, Text: c.name}}}
		if got, want := p.BBCode(), strings.ReplaceAll("[b]N[/b]\n[list]\n[*][b]N[/b] N\n[/list]\n", "N", c.bbcode); got != want {
			t.Errorf("got BBCode %q, want %q", got, want)
		}
		if got, want := p.Markdown(), strings.ReplaceAll("**N**\n\n- **N** N\n", "N", c.markdown); got != want {
			t.Errorf("got Markdown %q, want %q", got, want)
		}
	}
}

func TestPostsFollowTheGame(t *testing.T) {
	g := game.New(record.Event{})
	after := func(facts []record.Fact, wants ...string) {
		t.Helper()
		for _, f := range facts {
			if err := g.Apply(record.Entry{At: time.Date(2026, 3, 6, 19, 0, 0, 0, time.UTC), Fact: f}); err != nil {
				t.Fatal(err)
			}
		}
		var text strings.Builder
		for _, p := range report.Posts(g, g.Results()) {
			text.WriteString(p.Markdown())
		}
		for _, want := range wants {
			if !strings.Contains(text.String(), want) {
				t.Errorf("the posts do not say %q:\n%s", want, &text)
			}
		}
	}
	after([]record.Fact{
		record.Event{Format: record.Format, Dice: rules.Typed, Rules: rules.Forum()},
		record.Player{ID: "a", Name: "*Ann*"}, record.Player{ID: "b", Name: "Bea"}, record.Player{ID: "c", Name: "Cy"}, record.Player{ID: "d", Name: "Di"},
		record.Round{Round: 1, Target: 1, Tables: []record.Seats{{"a", "b", "c", "d"}}},
		record.Roll{Table: 1, Player: "a", Dice: [3]dice.Face{1, 1, 2}},
	}, `\*Ann\* and Cy have 2, Bea and Di have 0`, `\*Ann\*’s turn, until Saturday 7 March, 19\:00 UTC`)
	after([]record.Fact{record.Roll{Table: 1, Player: "a", Dice: [3]dice.Face{1, 1, 1}}, record.End{}},
		`**\*Ann\*:** 1 win, 0 losses, 1 Bunco, 21 points, the Bear`, "**Payouts**", `**\*Ann\*:** 3,100`, "**Bea:** 900")
}
