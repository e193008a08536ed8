// Package look is how an event's pages are decorated.
package look

import (
	"slices"

	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A Look is what the host has chosen. The zero Look is the party theme, with no picture.
type Look struct {
	Theme   Theme   `json:"theme,omitzero" enum:"party,spring,summer,autumn,winter,pink,plain" doc:"If left out, party."`
	Picture Picture `json:"picture,omitzero"`
}

// Again returns what carries over to the next event by itself. The picture has to be copied in the store.
func (l Look) Again() Look { return Look{Theme: l.Theme} }

// A Theme is a palette with its artwork.
type Theme string

// Party is the theme of an event whose host has chosen none.
const Party Theme = "party"

// Themes lists them all, in the order that they are offered.
func Themes() []Theme {
	return []Theme{Party, "spring", "summer", "autumn", "winter", "pink", "plain"}
}

// OrParty returns the theme that shows.
func (t Theme) OrParty() Theme {
	if t == "" {
		return Party
	}
	return t
}

// Check refuses a theme that there is not.
func (t Theme) Check() error {
	if slices.Contains(Themes(), t) {
		return nil
	}
	var names []string
	for _, theme := range Themes() {
		names = append(names, string(theme))
	}
	return refusal.Malformed.Say("The theme is “%.20s”, but must be %s.", t, rules.List(names, "or"))
}

// A Picture is the host's own, as it is shown.
type Picture struct {
	ID     string `json:"id" doc:"Changes whenever the picture does."`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// JPEG is filled only on the way to the store or to a file. An event in memory does not hold it.
	JPEG []byte `json:"-"`
}

// Exists reports whether there is a picture.
func (p Picture) Exists() bool { return p.ID != "" }
