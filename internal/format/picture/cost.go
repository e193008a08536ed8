package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/color"
)

// maxMemory is the most that decoding may take. That is MaxPixels of any kind that a phone saves.
const maxMemory = 100 << 20

// memoryFor is about how many bytes Go's decoders need for a picture.
func memoryFor(file []byte, format string, size image.Config) float64 {
	pixels := float64(size.Width) * float64(size.Height)
	switch format {
	case "jpeg":
		return pixels * jpegCost(file, size)
	case "png":
		const depth, colours, interlaced, paletted = 24, 25, 28, 3 // places in the header, which has been checked
		cost := 4.0
		if file[depth] == 16 {
			cost = 8
		} else if file[colours] == paletted {
			cost = 1
		}
		if file[interlaced] != 0 {
			cost *= 2
		}
		return pixels*cost + 16*float64(size.Width) // and two rows as they are stored
	case "webp":
		return pixels * 6 // a lossless one, which may be unpacked from a palette
	}
	return pixels * 2
}

// jpegCost is in bytes a pixel. It takes the costliest frame header of the picture's size, wherever
// that stands, so that it need not agree with the decoder on which one counts.
func jpegCost(file []byte, size image.Config) (cost float64) {
	const progressive = 0xc2
	for _, marker := range []byte{0xc0, 0xc1, progressive} {
		for rest, found := file, true; found; {
			_, rest, found = bytes.Cut(rest, []byte{0xff, marker})
			samples := samplesOf(rest, size)
			if marker == progressive {
				samples *= 5 // each is kept as a coefficient of four bytes too
			}
			cost = max(cost, samples)
		}
	}
	// These are copied once they are decoded. Only the decoder can tell RGB from YCbCr, since Adobe's marker may come last.
	if size.ColorModel == color.CMYKModel || size.ColorModel == color.RGBAModel || isAdobeRGB(file) {
		cost += 4
	}
	return cost
}

// samplesOf reads from a frame header how many samples there are for a pixel, or 0 if it is not this picture's.
func samplesOf(header []byte, size image.Config) float64 {
	const height, width, count, components = 3, 5, 7, 8
	if len(header) < components || len(header) < components+3*int(header[count]) || header[count] > 4 ||
		int(binary.BigEndian.Uint16(header[height:])) != size.Height || int(binary.BigEndian.Uint16(header[width:])) != size.Width {
		return 0
	}
	all, most := 0, 1
	for i := range int(header[count]) {
		factors := int(header[components+3*i+1])
		samples := (factors >> 4) * (factors & 15)
		all, most = all+samples, max(most, samples)
	}
	return float64(all) / float64(most)
}

func isAdobeRGB(file []byte) bool {
	const transform = 6 // after the version and flags
	for rest, found := file, true; found; {
		if _, rest, found = bytes.Cut(rest, []byte("Adobe")); len(rest) > transform && rest[transform] == 0 && rest[0] == 0 {
			return true
		}
	}
	return false
}

// A timedReader stops a decoder once ctx ends. It gives little at a time, since a few
// bytes of a progressive JPEG can ask for another pass over every pixel.
type timedReader struct {
	ctx  context.Context
	file *bytes.Reader
}

func (r timedReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.file.Read(p[:min(len(p), 256)])
}
