package ui

import (
	"hash/crc32"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"bunco/internal/bunco/record"
	"bunco/internal/event/invitation"
	"bunco/internal/event/look"
	"bunco/internal/server/api"
	"bunco/internal/server/web/static"
)

// Festive is the frame of a page that the theme fills from edge to edge.
const Festive Frame = "festive"

var themeCache partCache[look.Theme]

func themeLink(theme look.Theme) templ.Component {
	return themeCache.get(theme, func() templ.Component { return Stylesheet(static.ThemeSheet(theme)) })
}

// Art returns the address of one of the theme's drawings: its scene, garland, land or sprinkle.
func (b *Basics) Art(drawing string) string {
	return static.URL(string(b.Decor.Theme.OrParty()) + "-" + drawing + ".svg")
}

// PicturePath returns the address of the host's picture. It has the join code only
// if this page's own address does, since those who watch may not know that.
func (b *Basics) PicturePath() string {
	of := "/events/" + string(b.ID)
	if b.Request.PathValue("code") != "" {
		of = "/invitations/" + string(b.JoinCode)
	}
	return api.Prefix + of + "/picture?v=" + b.Decor.Picture.ID
}

// Sized is the class of a heading or a name that needs smaller letters once it is longer than most.
func Sized(text string, most int) templ.KeyValue[string, bool] {
	return templ.KV("long", utf8.RuneCountInString(text) > most)
}

// ShortWhen says the day and the time as a poster does: "Sat 6 March · 7:00 pm".
func ShortWhen(i invitation.Invitation) string {
	switch {
	case i.Starts.IsZero():
		return ""
	case i.Timed:
		return i.Local().Format("Mon 2 January · 3:04\u00a0pm")
	}
	return i.Local().Format("Monday 2 January")
}

// Hue is the class that gives someone the same colour on every page.
func Hue(id record.ID) string { return "hue-" + Number(int(crc32.ChecksumIEEE([]byte(id))%5)) }

// FirstName returns the first word of someone's label.
func FirstName(label string) string {
	first, _, _ := strings.Cut(label, " ")
	return first
}

func initial(label string) string {
	for _, r := range label {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return string(unicode.ToUpper(r))
		}
	}
	return "★"
}
