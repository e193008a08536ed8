// Package textfile reads text as editors and spreadsheets save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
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
// neither UTF-8 nor marked as UTF-16 is taken for Windows-1252, which is what
// Notepad and Excel write when not told otherwise.
func Decode(file []byte) ([]byte, error) {
	text, err := io.ReadAll(NewReader(bytes.NewReader(file)))
	if err == nil && !utf8.Valid(text) {
		text, err = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	if err != nil {
		return nil, fmt.Errorf("decode text: %w", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}
