package dice

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"bunco/internal/refusal"
)

// ReadFaces reads dice as people type them: "4 4 2", "442", "4,4,2" or "⚃⚃⚁".
func ReadFaces(typed string) ([]Face, error) {
	var faces []Face
	for _, r := range width.Narrow.String(typed) {
		switch {
		case r >= '1' && r <= '6':
			faces = append(faces, Face(r-'0'))
		case r >= '⚀' && r <= '⚅':
			faces = append(faces, Face(r-'⚀'+1))
		case unicode.IsDigit(r):
			return nil, refusal.Malformed.Say("A die shows 1 to 6, not %c.", r)
		case !unicode.IsSpace(r) && !unicode.IsPunct(r) && !strings.ContainsRune("+|🎲\ufe0f", r):
			return nil, refusal.Malformed.Say("“%.30s” is not dice. Type what they show, such as 4 4 2.", strings.TrimSpace(typed))
		}
	}
	return faces, nil
}

// ReadExactly is ReadFaces for a known number of dice.
func ReadExactly(n int, typed string) ([]Face, error) {
	faces, err := ReadFaces(typed)
	if err == nil && len(faces) != n {
		err = refusal.Malformed.Say("Please type %d dice, not %d.", n, len(faces))
	}
	return faces, err
}
