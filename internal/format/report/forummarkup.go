package report

import (
	"strings"

	"bunco/internal/event/poststyle"
	"bunco/internal/text/lazy"
	"bunco/internal/text/names"
)

// A Post is a heading and some paragraphs, for copying into a forum or a chat.
type Post struct {
	Kind       PostKind
	Table      int    // whose thread it is for, or 0 for the game's own
	Thread     string // that table's name
	Due        bool   // it fits this moment
	Title      string
	Paragraphs [][]Line
}

// A Line has a lead in bold, then whom it calls by their handles, and then the rest. Any may be empty.
type Line struct {
	Lead     string
	Mentions []string
	Text     string
}

// paragraph adds some lines, if there are any.
func (p *Post) paragraph(lines ...Line) {
	if len(lines) > 0 {
		p.Paragraphs = append(p.Paragraphs, lines)
	}
}

// A dialect is how one markup is written.
type dialect struct {
	escape       func(string) string
	bold, unbold string
	bullet       string // for a markup that would run a paragraph's lines together
}

func dialectOf(m poststyle.Markup) dialect {
	switch m {
	case poststyle.Markdown:
		return dialect{escapeMarkdown, "**", "**", "- "}
	case poststyle.Plain:
		return dialect{escape: lookAlike}
	default:
		return dialect{escape: lookAlike, bold: "[b]", unbold: "[/b]"}
	}
}

// Text writes the post, so that nothing that people typed can be taken for markup.
func (p Post) Text(m poststyle.Markup) string {
	d := dialectOf(m)
	var b strings.Builder
	b.WriteString(d.line(Line{Lead: p.Title}) + "\n")
	for _, lines := range p.Paragraphs {
		b.WriteString("\n")
		for _, l := range lines {
			if len(lines) > 1 {
				b.WriteString(d.bullet)
			}
			b.WriteString(d.line(l) + "\n")
		}
	}
	return b.String()
}

func (d dialect) text(s string) string { return d.escape(names.OneLine(s)) }

func (d dialect) line(l Line) string {
	var parts []string
	if l.Lead != "" {
		parts = append(parts, d.bold+d.text(l.Lead)+d.unbold)
	}
	for _, handle := range l.Mentions {
		parts = append(parts, d.mention(handle))
	}
	if l.Text != "" {
		parts = append(parts, d.text(l.Text))
	}
	return strings.Join(parts, " ")
}

var (
	// plainHandle needs no escape, which would stop a forum from finding its owner.
	plainHandle = lazy.Compile(`^[\pL\pN][\pL\pM\pN]*([_.’' -]+[\pL\pN][\pL\pM\pN]*)*$`)
	// crowd is a handle that would call a whole group.
	crowd = lazy.Compile(`(?i)^(everyone|here|trust_level_|(all|channel|room|staff|admins|moderators|mods)( |$))`)
)

// Mention returns a handle with its @, or without if that would call a whole group.
func Mention(handle string) string {
	handle = names.OneLine(handle)
	if bare := strings.TrimLeft(handle, "@ "); bare != "" && !crowd.MatchString(bare) {
		return "@" + bare
	}
	return strings.ReplaceAll(handle, "@", "＠")
}

func (d dialect) mention(handle string) string {
	bare, calls := strings.CutPrefix(Mention(handle), "@")
	switch {
	case !calls:
		return d.text(bare)
	case plainHandle.MatchString(bare) && !strings.Contains(bare, " _") && !strings.Contains(bare, "_ "):
		return "@" + bare
	}
	return "@" + d.text(bare)
}

// Neither BBCode nor plain text has an escape that every forum knows, and many forums read Markdown in both.
var (
	fullWidth      = strings.NewReplacer("[", "［", "]", "］", "<", "＜", ">", "＞", "@", "＠", "*", "＊", "`", "｀", "~", "～", "||", "｜｜")
	edgeUnderscore = lazy.Compile(`\b_+|_+\b`)
)

// lookAlike writes markup in its full-width forms, which mean nothing to a forum.
func lookAlike(s string) string {
	return edgeUnderscore.ReplaceAllStringFunc(fullWidth.Replace(s), func(run string) string { return strings.Repeat("＿", len(run)) })
}

// markup is whatever can start emphasis, a link, HTML or an emoji. A time of day is matched only so as to be left alone.
var markup = lazy.Compile(`\d:\d\d [ap]m|[\\` + "`" + `*_\[\]<>|~&!#$^=+{}]|:\S|\.\pL`)

// escapeMarkdown puts a backslash before markup. That does not stop a mention everywhere, so an @ is made full-width.
func escapeMarkdown(s string) string {
	return markup.ReplaceAllStringFunc(strings.ReplaceAll(s, "@", "＠"), func(found string) string {
		switch rest := found[1:]; {
		case found[0] >= '0' && found[0] <= '9':
			return found
		case markup.MatchString(rest) || rest == ":":
			return `\` + found[:1] + `\` + rest
		}
		return `\` + found
	})
}
