package picture

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
	"golang.org/x/image/math/f64"
)

// An orientation is how to turn a picture the right way up: swap its axes, and then mirror it.
type orientation struct{ swap, mirrorX, mirrorY bool }

// orientations are by the value of EXIF's Orientation tag. Any other leaves the picture as it is.
var orientations = map[uint16]orientation{
	2: {mirrorX: true},
	3: {mirrorX: true, mirrorY: true},
	4: {mirrorY: true},
	5: {swap: true},
	6: {swap: true, mirrorX: true},
	7: {swap: true, mirrorX: true, mirrorY: true},
	8: {swap: true, mirrorY: true},
}

var formatsWithEXIF = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP}

func orientationOf(file []byte, format string) (o orientation) {
	kind, hasEXIF := formatsWithEXIF[format]
	if !hasEXIF {
		return o
	}
	// A browser too shows a picture as it is if its EXIF cannot be read.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(file), ImageFormat: kind, Sources: imagemeta.EXIF,
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, ok := tag.Value.(uint16); ok && tag.Tag == "Orientation" {
				o = orientations[value]
				return imagemeta.ErrStopWalking
			}
			return nil
		},
	})
	return o
}

func (o orientation) upright(size image.Point) image.Point {
	if o.swap {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// matrix maps the stored pixels onto an upright picture of some size.
func (o orientation) matrix(from image.Rectangle, to image.Point) f64.Aff3 {
	across := [3]float64{1 / float64(from.Dx()), 0, -float64(from.Min.X) / float64(from.Dx())}
	down := [3]float64{0, 1 / float64(from.Dy()), -float64(from.Min.Y) / float64(from.Dy())}
	if o.swap {
		across, down = down, across
	}
	x, y := stretch(across, to.X, o.mirrorX), stretch(down, to.Y, o.mirrorY)
	return f64.Aff3{x[0], x[1], x[2], y[0], y[1], y[2]}
}

// stretch takes a row of a matrix that gives 0 to 1, and makes it give 0 to length, or length to 0.
func stretch(row [3]float64, length int, mirror bool) [3]float64 {
	if mirror {
		row = [3]float64{-row[0], -row[1], 1 - row[2]}
	}
	n := float64(length)
	return [3]float64{row[0] * n, row[1] * n, row[2] * n}
}
