package qrcode_test

import (
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"

	"rsc.io/qr"

	"bunco/internal/server/qrcode"
)

const (
	link   = "http://192.168.1.20:2121/j/BCDFGHJK"
	border = 4
)

// squares returns the dark squares of the link's code, and its side, border included.
func squares(t *testing.T, level qr.Level) (map[image.Point]bool, int) {
	code, err := qr.Encode(link, level)
	if err != nil {
		t.Fatal(err)
	}
	dark := map[image.Point]bool{}
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				dark[image.Pt(x+border, y+border)] = true
			}
		}
	}
	return dark, code.Size + 2*border
}

func TestThePathCoversTheDarkSquares(t *testing.T) {
	path, side, err := qrcode.Path(link)
	if err != nil {
		t.Fatal(err)
	}
	got := map[image.Point]bool{}
	for run := range strings.SplitSeq(strings.TrimSuffix(path, "z"), "z") {
		var x, y, across, back int
		if _, err := fmt.Sscanf(run, "M%d %dh%dv1h-%d", &x, &y, &across, &back); err != nil || across != back {
			t.Fatalf("%q is not a rectangle: %v", run, err)
		}
		for i := range across {
			got[image.Pt(x+i, y)] = true
		}
	}
	if want, wantSide := squares(t, qr.M); !maps.Equal(got, want) || side != wantSide {
		t.Errorf("the path, %d a side, is not the code: %s", side, path)
	}
}

func TestTheTextShowsTheDarkSquares(t *testing.T) {
	text, err := qrcode.Text(link, false)
	if err != nil {
		t.Fatal(err)
	}
	got := map[image.Point]bool{}
	for row, line := range strings.Split(text, "\n") {
		for x, block := range []rune(strings.TrimPrefix(line, "  ")) {
			for half, blocks := range []string{"▀█", "▄█"} {
				if strings.ContainsRune(blocks, block) {
					got[image.Pt(x, 2*row+half)] = true
				}
			}
		}
	}
	if want, _ := squares(t, qr.L); !maps.Equal(got, want) {
		t.Errorf("this is not the code:\n%s", text)
	}
	coloured, err := qrcode.Text(link, true)
	if err != nil || coloured == text || strings.NewReplacer("\x1b[30;107m", "", "\x1b[0m\n", "\n").Replace(coloured) != text {
		t.Errorf("in colour (%v):\n%q", err, coloured)
	}
}

func TestTooMuchTextIsAnError(t *testing.T) {
	long := strings.Repeat("x", 5000)
	_, _, pathErr := qrcode.Path(long)
	if _, textErr := qrcode.Text(long, false); pathErr == nil || textErr == nil {
		t.Errorf("got %v and %v, want two errors", pathErr, textErr)
	}
}
