package names

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"bunco/internal/refusal"
)

// Line returns one line of text that may be empty, or says that it is too long.
func Line(what, typed string, limit int) (string, error) {
	return limited(what, OneLine(strings.ToValidUTF8(typed, "\ufffd")), limit)
}

var blankLines = regexp.MustCompile(`\n{3,}`)

// Paragraphs is Line for text that keeps its line ends.
func Paragraphs(what, typed string, limit int) (string, error) {
	lines := strings.Split(strings.ToValidUTF8(typed, "\ufffd"), "\n")
	for i := range lines {
		lines[i] = OneLine(lines[i])
	}
	return limited(what, blankLines.ReplaceAllString(strings.TrimSpace(strings.Join(lines, "\n")), "\n\n"), limit)
}

func limited(what, text string, limit int) (string, error) {
	if n := utf8.RuneCountInString(text); n > limit {
		return "", refusal.Malformed.Say("That %s has %d characters. The most is %d.", what, n, limit)
	}
	return text, nil
}
