package discord

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"bunco/internal/event/news"
	"bunco/internal/text/names"
)

const (
	// maxMessage is Discord's limit. It does not say what a character is, so an emoji is counted as two.
	maxMessage = 2000
	// maxLine leaves room to escape every character, and to add a deadline.
	maxLine = 950
)

// markup is what can start Discord's formatting, a link, a mention, a timestamp or an emoji's
// code. Lists need no escape, since a line of news never starts with a person's text.
var markup = regexp.MustCompile("[\\\\*_~`|\\[\\]<>#@/]|:\\b|:[+-]")

// compose returns one message, and how many of the lines it holds. It never splits a line.
func compose(lines []news.Line) (content string, taken int) {
	var parts []string
	room := maxMessage + 1 // the last line has no break after it
	for _, l := range lines {
		text := markdown(l)
		if room -= length(text) + 1; room < 0 {
			break
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n"), len(parts)
}

func markdown(l news.Line) string {
	text := markup.ReplaceAllString(clip(names.OneLine(l.Text)), `\$0`)
	if l.Heading {
		text = "**" + text + "**"
	}
	if !l.Deadline.IsZero() { // which each reader sees in their own time zone
		text += fmt.Sprintf(" Until <t:%d:f>.", l.Deadline.Unix())
	}
	return text
}

func clip(text string) string {
	room := maxLine
	for i, r := range text {
		if room -= utf16.RuneLen(r); room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func length(text string) int { return len(utf16.Encode([]rune(text))) }
