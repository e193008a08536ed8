// Package textfile reads text as editors and spreadsheets save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte order mark, and decodes the UTF-16 that one announces.
// Anything else passes through as it is.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode returns a small file as UTF-8 with plain line ends. Text that is
// neither UTF-8 nor UTF-16 is taken for Windows-1252, which is what
// Notepad and Excel write when not told otherwise.
func Decode(file []byte) ([]byte, error) {
	marked := io.MultiReader(strings.NewReader(missingMark(file)), bytes.NewReader(file))
	text, err := io.ReadAll(NewReader(marked))
	if err == nil && !utf8.Valid(text) {
		text, err = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	if err != nil {
		return nil, fmt.Errorf("decode text: %w", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// The byte order marks of UTF-16.
const littleEndian, bigEndian = "\xff\xfe", "\xfe\xff"

func hasMark(file []byte) bool {
	return bytes.HasPrefix(file, []byte(littleEndian)) || bytes.HasPrefix(file, []byte(bigEndian))
}

// missingMark returns the mark that UTF-16 without one should have had. In any
// script, its spaces, commas and line ends each have a zero byte on the same side.
func missingMark(file []byte) string {
	if hasMark(file) || len(file)%2 != 0 || bytes.IndexByte(bytes.TrimRight(file, "\x00"), 0) < 0 {
		return ""
	}
	ascii := func(b byte) bool { return b >= '\t' && b < utf8.RuneSelf }
	var little, big int
	for i := 0; i < len(file); i += 2 {
		switch {
		case ascii(file[i]) && file[i+1] == 0:
			little++
		case file[i] == 0 && ascii(file[i+1]):
			big++
		}
	}
	switch zeros := max(little, big); {
	case zeros < 2 || zeros < len(file)/64: // stray zero bytes in some other encoding
	case little > big:
		return littleEndian
	case big > little:
		return bigEndian
	}
	return ""
}
