package roster

import (
	"io"
	"mime/quotedprintable"
	"strings"

	"github.com/emersion/go-vcard"

	"bunco/internal/refusal"
	"bunco/internal/text/lazy"
	"bunco/internal/text/textfile"
)

var (
	cardStart = lazy.Compile(`(?im)^BEGIN:VCARD`)
	// Package vcard knows neither the quoted-printable values nor the bare parameters of version 2.1.
	printable  = lazy.Compile(`(?im)^([^:\n]*QUOTED-PRINTABLE[^:\n]*:)((?:.*=\n)*.*)`)
	parameters = lazy.Compile(`(?m)^([\w.-]+);(?:"[^"\n]*"|[^:\n])*:`)
	trailing   = lazy.Compile(`(?m)[ \t]+$`)
	// Its own unfolding takes quadratic time on a photo.
	unfold = strings.NewReplacer("\n ", "", "\n\t", "")
)

// readCards makes a person of each contact card.
func readCards(text string) (List, error) {
	rd := reader{style: style{inCell: true}}
	starts := append(cardStart.FindAllStringIndex(text, maxRows), []int{len(text)})
	line := 1 + strings.Count(text[:starts[0][0]], "\n")
	for i, start := range starts[:len(starts)-1] {
		source := text[start[0]:starts[i+1][0]]
		plain := parameters.ReplaceAllString(unfold.Replace(printable.ReplaceAllStringFunc(source, decodePrintable)), "$1:")
		card, err := vcard.NewDecoder(strings.NewReader(trailing.ReplaceAllString(plain, ""))).Decode()
		if err != nil {
			return List{}, refusal.Malformed.Say("The contact card at line %d is damaged or cut short. Please export the contacts again.", line)
		}
		name := tidy(card.Value(vcard.FieldFormattedName))
		if n := card.Name(); name == "" && n != nil {
			name = joinName("", n.GivenName, n.AdditionalName, n.FamilyName)
		}
		r := row{number: line, cells: []string{name, tidy(card.Value(vcard.FieldEmail)), strings.TrimPrefix(tidy(card.Value(vcard.FieldTelephone)), "tel:")}}
		p := r.person()
		p.Name, p.Email, p.Phone, p.Note = name, r.cell(1), r.cell(2), tidy(card.Value(vcard.FieldNote))
		if !rd.add(rd.parse(p)) {
			rd.skipped = append(rd.skipped, r)
		}
		line += strings.Count(source, "\n")
	}
	return rd.finish()
}

// decodePrintable leaves a line that it cannot decode as it is, for the last check to doubt.
func decodePrintable(line string) string {
	key, value, _ := strings.Cut(line, ":")
	raw, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(value)))
	if err == nil {
		raw, err = textfile.Decode(raw)
	}
	if err != nil {
		return line
	}
	return key + ":" + tidy(string(raw))
}
