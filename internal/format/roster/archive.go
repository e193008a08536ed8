package roster

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"bunco/internal/refusal"
	"bunco/internal/text/textfile"
)

// otherArchives are the zip files that are not xlsx, and a part that gives each away.
var otherArchives = []struct{ part, what string }{
	{"content.xml", "an OpenDocument file (.ods, .odt)"},
	{".iwa", "an Apple Numbers or Pages file"},
	{"word/document.xml", "a Word document"},
	{"xl/workbook.bin", "a binary Excel workbook (.xlsb)"},
}

func damaged() error {
	return refusal.Malformed.Say("That spreadsheet is damaged. Open it and save it again, as .xlsx or CSV.")
}

func tooBig() error {
	return refusal.TooLarge.Say("That spreadsheet holds too much to read. Please copy just the guests into a new one.")
}

// A part's XML is held to these before it is parsed any further. No spreadsheet program comes near them.
const (
	maxDepth      = 32
	maxAttributes = 100
	maxToken      = 256 << 10 // a tag, or a cell's text with every character escaped
	maxParts      = 5000
)

// An archive is the parts of a workbook, by their names in lower case.
type archive map[string]*zip.File

// openArchive refuses a zip file that is not a workbook of a sensible size.
func openArchive(file []byte) (archive, error) {
	if bytes.Count(file, []byte("PK\x01\x02")) > maxParts {
		return nil, tooBig()
	}
	zipped, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, damaged()
	}
	has := func(name string) bool {
		return slices.ContainsFunc(zipped.File, func(part *zip.File) bool { return strings.HasSuffix(part.Name, name) })
	}
	if !has("workbook.xml") {
		for _, format := range otherArchives {
			if has(format.part) {
				return nil, wrongFormat(format.what)
			}
		}
		return nil, wrongFormat("a zip file")
	}
	parts, left := archive{}, uint64(maxUnzipped)
	for _, part := range zipped.File {
		if part.UncompressedSize64 > left { // package zip holds a part to its word
			return nil, tooBig()
		}
		left -= part.UncompressedSize64
		parts[partName(part.Name)] = part
	}
	return parts, nil
}

func partName(name string) string {
	return path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
}

// walk calls visit with each token of a part's XML. A part can be walked only once, or a few bytes could ask for it without end.
func (a archive) walk(name string, visit func(xml.Token) error) error {
	part := a[name]
	if delete(a, name); part == nil {
		return damaged()
	}
	content, err := part.Open()
	if err != nil {
		return damaged()
	}
	defer content.Close()
	source := &tokenSource{Reader: bufio.NewReader(textfile.NewReader(content))}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = source.decodeAs
	for depth := 0; ; source.taken = 0 {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case source.taken > maxToken:
			return tooBig()
		case err != nil: // taking it for the end would drop the guests below
			return damaged()
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; depth > maxDepth || len(t.Attr) > maxAttributes {
				return refusal.TooLarge.Say("That spreadsheet is too intricate to read. Please copy just the guests into a new one.")
			}
		case xml.EndElement:
			depth--
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

// A tokenSource stops a token that is too long, which package xml would otherwise build whole.
type tokenSource struct {
	*bufio.Reader
	taken   int
	recoded bool
}

func (s *tokenSource) ReadByte() (byte, error) {
	if s.taken++; s.taken > maxToken {
		return 0, io.ErrShortBuffer
	}
	return s.Reader.ReadByte()
}

// decodeAs reads the rest in the encoding that the part declares. UTF-16 has been decoded already.
func (s *tokenSource) decodeAs(label string, _ io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf") {
		return s, nil
	}
	if s.recoded {
		return nil, damaged()
	}
	decoded, err := charset.NewReaderLabel(label, s.Reader)
	s.Reader, s.recoded = bufio.NewReader(decoded), true
	return s, err
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// A link is what a relationship leads to.
type link struct{ kind, part string }

// linksOf returns a part's relationships by their ids. The archive's own are those of "/".
func (a archive) linksOf(name string) (map[string]link, error) {
	folder, file := path.Split(name)
	links := map[string]link{}
	return links, a.walk(folder+"_rels/"+file+".rels", func(token xml.Token) error {
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "Relationship" {
			target := attribute(e, "Target")
			if !strings.HasPrefix(target, "/") {
				target = folder + target
			}
			if len(links) == maxParts {
				return tooBig()
			}
			links[attribute(e, "Id")] = link{path.Base(attribute(e, "Type")), partName(target)}
		}
		return nil
	})
}

// partOfKind returns the part that some link of a kind leads to, or else the usual one.
func partOfKind(links map[string]link, kind, usual string) string {
	for _, id := range slices.Sorted(maps.Keys(links)) {
		if links[id].kind == kind {
			return links[id].part
		}
	}
	return usual
}
