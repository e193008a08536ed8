// Package typedin reads amounts, dates and times as people type them. What
// could mean two things is refused, never guessed.
package typedin

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"bunco/internal/refusal"
)

// tidy undoes what keyboards and pasting add: capitals, wide digits, odd
// spaces and dashes, curly apostrophes and invisible marks.
func tidy(text string) string {
	text = strings.Map(func(c rune) rune {
		switch {
		case unicode.Is(unicode.Cf, c):
			return -1
		case unicode.Is(unicode.Pd, c), c == '−':
			return '-'
		case c == '’':
			return '\''
		}
		return unicode.ToLower(c)
	}, width.Fold.String(text))
	return strings.Join(strings.Fields(text), " ")
}

// refuse begins its sentence with what was typed, cut short if need be.
func refuse(text, format string, args ...any) error {
	const most = 40
	shown := []rune(strings.Join(strings.Fields(text), " "))
	if len(shown) > most {
		shown = append(shown[:most], '…')
	}
	return refusal.Malformed.Say("%q %s", string(shown), fmt.Sprintf(format, args...))
}

// number reads digits that a pattern has already matched. It returns 0 for none, and the largest int on overflow.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
