// Package qrcode draws QR codes for a page and for a terminal.
package qrcode

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the blank border that a scanner needs, in squares.
const quietZone = 4

// Path returns an SVG path of the dark squares, and the side of the whole code.
func Path(text string) (path string, side int, err error) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return "", 0, err
	}
	var b strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			run := 0
			for code.Black(x+run, y) {
				run++
			}
			if run > 0 {
				fmt.Fprintf(&b, "M%d %dh%dv1h-%[3]dz", x+quietZone, y+quietZone, run)
				x += run
			}
		}
	}
	return b.String(), code.Size + 2*quietZone, nil
}

// Text draws the code with two squares to a character. With colour it is black
// on white, whatever the terminal's own colours are.
func Text(text string, colour bool) (string, error) {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return "", err
	}
	start, end := "", ""
	if colour {
		start, end = "\x1b[30;107m", "\x1b[0m"
	}
	blocks := map[[2]bool]rune{{false, false}: ' ', {true, false}: '▀', {false, true}: '▄', {true, true}: '█'}
	var b strings.Builder
	for y := -quietZone; y < code.Size+quietZone; y += 2 {
		b.WriteString("  " + start)
		for x := -quietZone; x < code.Size+quietZone; x++ {
			b.WriteRune(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		b.WriteString(end + "\n")
	}
	return b.String(), nil
}
