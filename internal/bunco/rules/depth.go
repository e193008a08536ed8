package rules

import (
	"bytes"
	"regexp"

	"bunco/internal/refusal"
)

// maxDepth is several times what any setting needs: a prize's amounts are three deep.
const maxDepth = 8

// tomlMark finds strings, comments and punctuation. A string that is never closed
// runs to the end, so that no part of the text is searched twice.
var tomlMark = regexp.MustCompile(`(?s)"""(?:\\.?|[^\\])*?(?:"{3,5}|\z)|'''.*?(?:'{3,5}|\z)|"(?:\\[^\n]|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*|[][{}.,=\n]`)

// checkDepth refuses TOML whose keys or brackets go deep, which takes far more memory to parse than its size suggests.
func checkDepth(text []byte) error {
	var dots, brackets int
	for _, at := range tomlMark.FindAllIndex(text, -1) {
		switch text[at[0]] {
		case '.':
			dots++
		case '[', '{':
			brackets++
		case ']', '}':
			brackets = max(brackets-1, 0)
		case ',', '=', '\n':
			dots = 0
		}
		if max(dots, brackets) > maxDepth {
			line := 1 + bytes.Count(text[:at[0]], []byte("\n"))
			return refusal.BadRules.Say("line %d: this goes too deep to be a setting. A key can have at most %d dots, and a value %[2]d brackets inside one another.", line, maxDepth)
		}
	}
	return nil
}

// checkWidth refuses JSON with so many lists and objects that it would take many times its size to decode.
func checkWidth(text []byte) error {
	const most = 120_000 // which leaves room for prizes whose names are all brackets
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > most {
		return refusal.TooLarge.Say("These rules have too many parts to read.")
	}
	return nil
}
