package roster

import (
	"bytes"
	"strings"

	"bunco/internal/refusal"
	"bunco/internal/text/lazy"
	"bunco/internal/text/textfile"
)

// otherFormats are the files that hosts pick by mistake, and how each begins.
var otherFormats = []struct{ start, what string }{
	{"\xd0\xcf\x11\xe0", "an old Excel or Word file (.xls, .doc), or one with a password"},
	{"%PDF-", "a PDF"},
	{"\x89PNG", "a picture"},
	{"\xff\xd8\xff", "a picture"},
	{"GIF8", "a picture"},
	{"\x1f\x8b", "a compressed file"},
	{`{\rtf`, "a rich text document (.rtf)"},
	{"BEGIN:VCALENDAR", "a calendar (.ics)"},
}

var markup = lazy.Compile(`(?i)^\s*(<(\?xml|!doctype|html|table|meta)[\s>]|(\[\s*)?\{\s*")`)

func wrongFormat(what string) error {
	return refusal.Malformed.Say("That is %s, which cannot be read here. Save the list as .xlsx or CSV, or copy the names and paste them.", what)
}

// decode returns a text file as UTF-8 with plain line ends, and refuses any other file.
func decode(file []byte) (string, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(file, []byte(format.start)) {
			return "", wrongFormat(format.what)
		}
	}
	decoded, err := textfile.Decode(file)
	// DOS ends a file with Ctrl-Z, and some programs pad one with zeros.
	text := strings.TrimRight(string(decoded), "\x00\x1a")
	switch control := strings.IndexFunc(text, func(r rune) bool { return r < '\b' }); {
	case err != nil:
		return "", wrongFormat("some other kind of file")
	case control >= 0:
		return "", refusal.Malformed.Say("Row %d has something in it that is not text, so this is damaged or some other kind of file. "+
			"Save the list as .xlsx or CSV, or copy the names and paste them.", 1+strings.Count(text[:control], "\n"))
	case markup.MatchString(text):
		return "", wrongFormat("a web page, XML or JSON (such as a game’s record)")
	}
	return strings.NewReplacer("\u2028", "\n", "\u2029", "\n", "\u0085", "\n", "\v", "\n", "\f", "\n", "\ufeff", "").Replace(text), nil
}
