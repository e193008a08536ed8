package roster

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"bunco/internal/refusal"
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

// checkArchive refuses a zip file that is not a sound workbook of a sensible size.
func checkArchive(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return damaged()
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasSuffix(part.Name, name) })
	}
	if !has("workbook.xml") {
		for _, format := range otherArchives {
			if has(format.part) {
				return wrongFormat(format.what)
			}
		}
		return wrongFormat("a zip file")
	}
	left := uint64(maxUnzipped)
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return tooBig()
		}
		left -= part.UncompressedSize64
	}
	for _, part := range archive.File {
		if err := checkPart(part); err != nil {
			return err
		}
	}
	return nil
}

// checkPart covers two gaps in excelize. It takes broken XML for the end of a
// sheet, which would drop the guests below, and it builds a whole row or a
// whole table of styles or strings before we can see how large that is.
func checkPart(part *zip.File) error {
	const maxElements, maxString = 500_000, 256 << 10
	content, err := part.Open()
	if err != nil {
		return damaged()
	}
	defer content.Close()
	var elements, values int
	var inRows bool
	var stringStart int64
	for decoder := xml.NewDecoder(content); ; {
		token, err := decoder.Token()
		if err != nil {
			return endOfPart(part.Name, err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			switch t.Name.Local {
			case "sheetData":
				inRows = true
			case "row":
				values = 0
			case "v":
				values++
			case "si":
				stringStart = decoder.InputOffset()
			}
			if !inRows {
				elements++
			}
			if elements > maxElements || inRows && values > maxColumns {
				return tooBig()
			}
		case xml.EndElement:
			inRows = inRows && t.Name.Local != "sheetData"
			if t.Name.Local == "si" && decoder.InputOffset()-stringStart > maxString {
				return tooBig()
			}
		}
	}
}

// endOfPart lets pictures and the like be something other than XML.
func endOfPart(name string, err error) error {
	holdsCells := strings.Contains(name, "worksheets/sheet") || strings.Contains(name, "sharedStrings")
	if holdsCells && !errors.Is(err, io.EOF) {
		return damaged()
	}
	return nil
}
