package access

import (
	"crypto/rand"
	"strings"
	"unicode"
)

// A Code is a secret short enough to read out across a room.
type Code string

// Consonants only: they spell no words, and none looks like a digit.
const codeLetters = "BCDFGHJKLMNPQRSTVWXZ"

// NewCode returns a random code of n letters.
func NewCode(n int) Code {
	code := make([]byte, 0, n)
	for b := make([]byte, 1); len(code) < n; {
		rand.Read(b)
		if i := int(b[0] % 32); i < len(codeLetters) {
			code = append(code, codeLetters[i])
		}
	}
	return Code(code)
}

// ReadCode takes a code as it was typed: in either case, with spaces or dashes.
func ReadCode(typed string) Code {
	return Code(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed))
}

// Spaced writes the code in groups of four.
func (c Code) Spaced() string {
	if len(c) <= 4 {
		return string(c)
	}
	return string(c[:4]) + " " + c[4:].Spaced()
}
