package ui

import (
	"fmt"
	"time"

	"github.com/a-h/templ"

	"bunco/internal/server/qrcode"
	"bunco/internal/server/web/static"
)

var iconCache partCache[string]

// Icon draws one of the symbols in icons.svg.
func Icon(name string) templ.Component {
	return iconCache.get(name, func() templ.Component { return drawIcon(name) })
}

func iconURL(name string) string { return static.URL("icons.svg") + "#" + name }

type qrDrawing struct{ viewBox, path string }

func drawQR(url string) (qrDrawing, bool) {
	path, side, err := qrcode.Path(url)
	return qrDrawing{fmt.Sprintf("0 0 %d %[1]d", side), path}, err == nil
}

// Deadline turns the engine's answer into a time that is zero if there is none.
func Deadline(at time.Time, set bool) time.Time {
	if !set {
		return time.Time{}
	}
	return at
}
