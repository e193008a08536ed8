// Package names tidies what people type as a name or a title, and tells apart
// people who share one.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"bunco/internal/refusal"
)

// The longest name and title, in characters.
const (
	MaxName  = 100
	MaxTitle = 200
)

// Name returns a person's name on one line, or says why it cannot be one.
func Name(typed string) (string, error) { return required("name", typed, MaxName) }

// Title is Name for an event's title.
func Title(typed string) (string, error) { return required("title", typed, MaxTitle) }

func required(what, typed string, limit int) (string, error) {
	if !utf8.ValidString(typed) {
		return "", refusal.Malformed.Say("That %s is not readable text (UTF-8).", what)
	}
	line := OneLine(typed)
	if !strings.ContainsFunc(line, visible) {
		return "", refusal.Malformed.Say("Please give a %s.", what)
	}
	return limited(what, line, limit)
}

func visible(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }

// OneLine drops stray spaces, and the control characters with which text could
// rearrange the page or the terminal around it.
func OneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == ' ' }), " ")
}

// Key is the same for names that look alike: case, accents and width aside.
func Key(name string) string {
	bare := strings.Map(func(r rune) rune {
		const firstAccent, lastAccent = 0x300, 0x36f
		if r >= firstAccent && r <= lastAccent || unicode.Is(unicode.Cf, r) {
			return -1
		}
		if r == '’' || r == '‘' {
			return '\''
		}
		return r
	}, norm.NFKD.String(name))
	return cases.Fold().String(bare)
}

// Labels hands out a different label to each person. The first Ann is "Ann"
// and the second "Ann (2)". The zero value is ready to use.
type Labels struct {
	// next holds the labels taken, each with the number to try for the next person of that name.
	next map[string]int
}

// For returns the label of the next person, who has this name.
func (l *Labels) For(name string) string {
	label, key := name, Key(name)
	for taken := key; l.next[taken] != 0; taken = Key(label) {
		label = fmt.Sprintf("%s (%d)", name, l.next[key])
		l.next[key]++
	}
	l.Take(label)
	return label
}

// Take marks a label as given already.
func (l *Labels) Take(label string) {
	if l.next == nil {
		l.next = map[string]int{}
	}
	l.next[Key(label)] = 2
}

// Release lets a label be given again.
func (l *Labels) Release(label string) { delete(l.next, Key(label)) }

// InSentence keeps a right-to-left name from reordering the words beside it.
func InSentence(name string) string {
	rightToLeft := strings.ContainsFunc(name, func(r rune) bool {
		if r < utf8.RuneSelf {
			return false
		}
		p, _ := bidi.LookupRune(r)
		return p.Class() == bidi.R || p.Class() == bidi.AL
	})
	if rightToLeft {
		return "\u2068" + name + "\u2069"
	}
	return name
}
