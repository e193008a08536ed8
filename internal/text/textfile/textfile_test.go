package textfile_test

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"bunco/internal/text/textfile"
)

func FuzzDecode(f *testing.F) {
	for _, file := range []string{"Zoë\r\nAnn\r", "\ufeffZoë", "Zo\xeb\x81", "\xff\xfeZ\x00o\x00\xeb\x00\r", "\x00A\x00,\xd8\x00\x00\n"} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if text, err := textfile.Decode(file); err != nil || !utf8.Valid(text) || bytes.Contains(text, []byte("\r")) {
			t.Errorf("got %q, %v", text, err)
		}
	})
}
