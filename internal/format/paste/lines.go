package paste

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"bunco/internal/text/lazy"
	"bunco/internal/text/names"
)

// A line is one line of a paste that is not blank, without its markup.
type line struct {
	number int
	text   string
	shown  string // as it was pasted
	quoted bool
}

// unseenDie stands for a picture of a die that does not say what it shows.
const unseenDie = "▢"

var (
	quoteTag   = lazy.Compile(`(?i)\[(/?)quote\b[^\]]{0,300}\]`)
	pictureTag = lazy.Compile(`(?i)\[img\b[^\]]{0,80}\]([^\[]{0,500})\[/img\]|!\[([^\]]{0,80})\]\(([^)]{0,500})\)`)
	styleTag   = lazy.Compile(`(?i)\[/?(?:b|i|u|color|size|font|url|user|center|left|right|list|code|spoiler|indent|\*)(?:=[^\]]{0,300})?\]`)
	dieSmiley  = lazy.Compile(`(?i):(?:(?:die|dice|d6)[-_]?([1-6])|(one|two|three|four|five|six)):`)
	// pictureName is what some forums give as a picture's alternative text, and so what is copied.
	pictureName = lazy.Compile(`(?i)\[image: ([^\]]{1,60})\]|\b((?:dic?e|d6)[\w-]{0,20}\.(?:gif|png|jpe?g|webp))`)
	dieTag      = lazy.Compile(`(?i)\[dic?e\]([1-6])\[/dic?e\]`)
	struckOut   = lazy.Compile(`(?i)~~[^~]{1,200}~~|\[(?:s|strike)\][^\[]{0,200}\[/(?:s|strike)\]`)
	// Discord's headings can be copied with no space after the name.
	gluedDay = lazy.Compile(`(\pL|\d)((?:Today|Yesterday) at \d)`)
	// Discourse's bot sets its dice off as a quote.
	botQuote = lazy.Compile(`^>\s*(?:🎲|:game_die:)`)
)

func linesOf(text string) []line {
	var lines []line
	number, depth := 0, 0
	add := func(part, shown string) {
		if part = plain(part); part != "" {
			quoted := depth > 0 || part[0] == '>' && !botQuote.MatchString(part)
			lines = append(lines, line{number, strings.TrimLeft(part, "> "), shown, quoted})
		}
	}
	for raw := range strings.Lines(text) {
		number++
		at := 0
		if strings.Contains(raw, "[") {
			for _, tag := range quoteTag.FindAllStringSubmatchIndex(raw, -1) {
				add(raw[at:tag[0]], raw)
				if at = tag[1]; tag[2] == tag[3] {
					depth++
				} else {
					depth = max(depth-1, 0)
				}
			}
		}
		add(raw[at:], raw)
	}
	return lines
}

// plain takes the markup and the invisible characters out of a line.
func plain(text string) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\ufe0f' || unicode.Is(unicode.Cf, r):
			return -1
		case r == '\ufffc':
			return []rune(unseenDie)[0]
		case r == '\u20e3' || r != '\t' && unicode.IsSpace(r): // the first frames a digit as a key
			return ' '
		}
		return r
	}, width.Fold.String(text)))
	if strings.Contains(text, "[") {
		text = pictureTag.ReplaceAllStringFunc(text, func(tag string) string {
			m := pictureTag.FindStringSubmatch(tag)
			return picture{alt: m[2], source: m[1] + m[3]}.text()
		})
		text = dieTag.ReplaceAllString(styleTag.ReplaceAllString(text, ""), " $1 ")
	}
	if strings.ContainsAny(text, "[.") && !strings.Contains(text, "://") {
		text = pictureName.ReplaceAllStringFunc(text, func(name string) string {
			m := pictureName.FindStringSubmatch(name)
			return picture{alt: m[1], source: m[1] + m[2]}.text()
		})
	}
	if strings.ContainsAny(text, "~[") {
		text = struckOut.ReplaceAllString(text, " ")
	}
	if strings.Contains(text, "day at ") {
		text = gluedDay.ReplaceAllString(text, "$1 $2")
	}
	if strings.Count(text, ":") > 1 {
		text = dieSmiley.ReplaceAllStringFunc(strings.ReplaceAll(text, ":game_die:", "🎲"), func(code string) string {
			m := dieSmiley.FindStringSubmatch(code)
			return " " + m[1] + numberWords[strings.ToLower(m[2])] + " "
		})
	}
	return strings.TrimSpace(text)
}

// excerpt is as much of a line as a message has room for.
func (l line) excerpt() string {
	const most = 100
	text := []rune(names.OneLine(strings.ToValidUTF8(l.shown[:min(len(l.shown), 8*most)], "")))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

// A wordSet holds words in lower case.
type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func (s wordSet) hasAll(words []string) bool {
	for _, word := range words {
		if !s[word] {
			return false
		}
	}
	return true
}

func (s wordSet) hasAny(words []string) bool {
	for _, word := range words {
		if s[word] {
			return true
		}
	}
	return false
}
