package static

import (
	"bytes"
	"regexp"

	"bunco/internal/event/look"
)

// ThemeSheet returns the name of the style sheet with a theme's palette and artwork.
func ThemeSheet(theme look.Theme) string { return "theme-" + string(theme.OrParty()) + ".css" }

// finishThemes adds to each palette the rules that name its artwork. They are one file, since older
// Safari does not read a url() in a custom property from the style sheet's folder. It also
// makes only-swatches.css, in which each theme applies only inside an element of its class.
func (b bundle) finishThemes() {
	const art = "theme-art.css"
	for _, theme := range look.Themes() {
		sheet := b.files[ThemeSheet(theme)]
		sheet.plain = append(sheet.plain, bytes.ReplaceAll(b.files[art].plain, []byte("THEME"), []byte(theme))...)
		b.add("only-swatches.css", bytes.ReplaceAll(sheet.plain, []byte(":root"), []byte(".theme-"+theme)))
	}
	delete(b.files, art)
}

var headerColour = regexp.MustCompile(`--plum: (#[0-9a-f]+)`)

// HeaderColour returns the colour of a theme's header, for the browser's own bars.
func HeaderColour(theme look.Theme) string {
	return string(headerColour.FindSubmatch(assets().files[ThemeSheet(theme)].plain)[1])
}
