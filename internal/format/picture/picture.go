// Package picture turns a host's photo or logo into the one picture that an event
// keeps: upright, small, and with nothing in it but its pixels.
package picture

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	_ "image/gif" // registers its decoder
	"image/jpeg"
	_ "image/png" // likewise
	"runtime/debug"
	"time"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // likewise

	"bunco/internal/event/look"
	"bunco/internal/refusal"
	"bunco/internal/worker/lean"
	"bunco/internal/worker/panics"
)

const (
	// MaxFile is the largest upload, in bytes.
	MaxFile = 15 << 20
	// MaxPixels takes a phone's photo at its usual setting, which is 12 or 24 megapixels.
	MaxPixels = 25_000_000
	// MaxSide is the longer side of what is kept, which is enough for a TV or a printed page.
	MaxSide = 1400

	quality         = 82
	longestWait     = 20 * time.Second
	longestDecoding = time.Minute
)

// decoding admits one picture at a time, since a small file can fill much memory.
var decoding = make(chan struct{}, 1)

// Read takes a JPEG, PNG, WebP or GIF from anyone. Of an animated GIF it keeps the first frame.
func Read(ctx context.Context, file []byte) (p look.Picture, err error) {
	defer panics.Contain(&err)
	memory, err := checkHeader(file)
	if err != nil {
		return p, err
	}
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-ctx.Done():
		return p, ctx.Err()
	case <-time.After(longestWait):
		return p, refusal.TooSoon.Say("The server is busy with other pictures. Please try again in a moment.").After(5 * time.Second)
	}
	if memory > maxMemory/8 {
		// The collector would let one picture's pixels lie beside the next one's.
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
		lean.Begin()
		defer lean.End()
	}
	ctx, cancel := context.WithTimeout(ctx, longestDecoding)
	defer cancel()
	return prepare(ctx, file)
}

func prepare(ctx context.Context, file []byte) (p look.Picture, err error) {
	original, format, err := image.Decode(timedReader{ctx, bytes.NewReader(file)})
	if ctx.Err() != nil {
		return p, refusal.TooLarge.Say("That picture takes too long to read. Please choose a smaller copy, or a screenshot of it.")
	}
	if err != nil || original.Bounds().Empty() {
		return p, refusal.Unreadable.Say("That picture is damaged, or of a kind that we can’t read. Please take a screenshot of it, and choose that.")
	}
	small := shrink(original, orientationOf(file, format))
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, small, &jpeg.Options{Quality: quality}); err != nil {
		return p, err
	}
	return Describe(encoded.Bytes())
}

// Describe is for a JPEG that Read has made.
func Describe(kept []byte) (look.Picture, error) {
	size, err := jpeg.DecodeConfig(bytes.NewReader(kept))
	sum := sha256.Sum256(kept)
	return look.Picture{ID: hex.EncodeToString(sum[:8]), Width: size.Width, Height: size.Height, JPEG: kept}, err
}

// checkHeader refuses what it can without decoding any pixels, and returns the memory that those will take.
func checkHeader(file []byte) (memory float64, err error) {
	const kinds = "Please choose a JPEG, PNG, WebP or GIF."
	switch {
	case len(file) == 0:
		return 0, refusal.Malformed.Say("Please choose a picture first.")
	case len(file) > MaxFile:
		return 0, refusal.TooLarge.Say("A picture can have at most %d MB. Please choose a smaller copy, or a screenshot of it.", MaxFile>>20)
	case isHEIC(file):
		return 0, refusal.Unreadable.Say("That is a HEIC photo, which we can’t read. %s A screenshot of the photo will do.", kinds)
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case err != nil:
		return 0, refusal.Unreadable.Say("That file is not a picture that we can read. %s", kinds)
	case float64(size.Width)*float64(size.Height) > MaxPixels:
		return 0, refusal.TooLarge.Say("That picture is %d by %d pixels, and the most is %d megapixels. Please choose a smaller copy, or a screenshot of it.",
			size.Width, size.Height, MaxPixels/1_000_000)
	}
	if memory = memoryFor(file, format, size); memory > maxMemory {
		return 0, refusal.TooLarge.Say("That picture is %d by %d pixels, and the most for one saved in that way is %d megapixels. "+
			"Please choose a smaller copy, or a screenshot of it.", size.Width, size.Height, int(float64(size.Width*size.Height)*maxMemory/memory/1_000_000))
	}
	return memory, nil
}

// isHEIC knows the brands that phones write at the start of the file.
func isHEIC(file []byte) bool {
	switch string(file[min(4, len(file)):min(12, len(file))]) {
	case "ftypheic", "ftypheix", "ftyphevc", "ftypmif1", "ftypmsf1":
		return true
	}
	return false
}

// shrink turns and scales in one pass, which needs no buffer. What was transparent becomes white.
func shrink(original image.Image, o orientation) *image.RGBA {
	from := original.Bounds()
	size := o.upright(from.Size())
	if longer := max(size.X, size.Y); longer > MaxSide {
		size = image.Pt(max(size.X*MaxSide/longer, 1), max(size.Y*MaxSide/longer, 1))
	}
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(small, small.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Transform(small, o.matrix(from, size), original, from, draw.Over, nil)
	return small
}
