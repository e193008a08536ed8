package typedin

import (
	"strings"
	"testing"
	"unicode/utf8"

	"bunco/internal/refusal"
)

// wantRefusals checks that each text is refused with the words it is listed under, and is quoted.
func wantRefusals(t *testing.T, cases map[string][]string, read func(string) error) {
	t.Helper()
	for words, texts := range cases {
		for _, text := range texts {
			err := read(text)
			if !refusal.Malformed.Is(err) || !strings.Contains(err.Error(), words) || !strings.Contains(err.Error(), text) {
				t.Errorf("%q: got %v, want a refusal that quotes it and says %q", text, err, words)
			}
		}
	}
}

func wantShortSentence(t *testing.T, err error) {
	t.Helper()
	if s := err.Error(); !refusal.Malformed.Is(err) || !utf8.ValidString(s) || len(s) > 600 || !strings.HasSuffix(s, ".") {
		t.Fatalf("not a refusal for a person to read: %q", s)
	}
}
