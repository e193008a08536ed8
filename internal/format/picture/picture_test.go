package picture_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"bunco/internal/format/picture"
	"bunco/internal/refusal"
)

// marked is blue, with its top left quarter red.
func marked(width, height int) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	return m
}

func encoded(t testing.TB, format string, m image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	var err error
	switch format {
	case "jpeg":
		err = jpeg.Encode(&file, m, nil)
	case "png":
		err = png.Encode(&file, m)
	default:
		err = gif.Encode(&file, m, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const place = "45.5017N 73.5673W"

// withEXIF gives a JPEG an orientation, and says in the same segment where it was taken.
func withEXIF(file []byte, orientation byte) []byte {
	exif := slices.Concat([]byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), []byte{orientation}, make([]byte, 6), []byte(place))
	return slices.Concat(file[:2], binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(len(exif)+2)), exif, file[2:])
}

func kept(t *testing.T, file []byte) image.Image {
	t.Helper()
	p, err := picture.Read(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	m, err := jpeg.Decode(bytes.NewReader(p.JPEG))
	if err != nil || m.Bounds() != image.Rect(0, 0, p.Width, p.Height) {
		t.Fatalf("it is not a JPEG of %d by %d (%v)", p.Width, p.Height, err)
	}
	if bytes.Contains(p.JPEG, []byte(place)) || bytes.Contains(p.JPEG, []byte("Exif")) {
		t.Error("it still says where it was taken")
	}
	return m
}

// redCorners names the corners that are red.
func redCorners(m image.Image) (red string) {
	right, bottom := m.Bounds().Dx()-1, m.Bounds().Dy()-1
	for name, at := range map[string]image.Point{"top left": {}, "top right": {X: right}, "bottom left": {Y: bottom}, "bottom right": {X: right, Y: bottom}} {
		if r, _, b, _ := m.At(at.X, at.Y).RGBA(); r > 2*b {
			red += name
		}
	}
	return red
}

func TestAPhotoIsTurnedTheRightWayUp(t *testing.T) {
	photo := encoded(t, "jpeg", marked(80, 40))
	// Where the first stored pixel belongs, for each value of the tag.
	for tag, want := range []string{"top left", "top left", "top right", "bottom right", "bottom left", "top left", "top right", "bottom right", "bottom left", "top left"} {
		m := kept(t, withEXIF(photo, byte(tag)))
		if got, tall := redCorners(m), m.Bounds().Dy() == 80; got != want || tall != (tag >= 5 && tag <= 8) {
			t.Errorf("with orientation %d it is %v, and red at the %s, want the %s", tag, m.Bounds(), got, want)
		}
	}
}

func TestEachKindIsScaledDownAndNeverUp(t *testing.T) {
	for _, c := range []struct {
		format     string
		size, want image.Point
	}{
		{"jpeg", image.Pt(1500, 3000), image.Pt(700, 1400)},
		{"png", image.Pt(5000, 2), image.Pt(1400, 1)},
		{"gif", image.Pt(30, 20), image.Pt(30, 20)},
	} {
		if got := kept(t, encoded(t, c.format, marked(c.size.X, c.size.Y))).Bounds().Size(); got != c.want {
			t.Errorf("a %s of %v becomes %v, want %v", c.format, c.size, got, c.want)
		}
	}
}

func TestWhatIsTransparentBecomesWhite(t *testing.T) {
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==") // one clear pixel
	for _, file := range [][]byte{encoded(t, "png", image.NewNRGBA(image.Rect(0, 0, 9, 9))), webp} {
		if got := color.GrayModel.Convert(kept(t, file).At(0, 0)); got != (color.Gray{Y: 255}) {
			t.Errorf("it is %v", got)
		}
	}
}

func TestWhatCannotBeUsedIsRefusedWithAReason(t *testing.T) {
	photo := encoded(t, "jpeg", marked(800, 400))
	// Only its header is there, so decoding it would call it damaged.
	huge := []byte("GIF89a\x88\x13\x89\x13\x00\x00\x00")
	for want, file := range map[string][]byte{
		"choose a picture first": nil,
		"at most 15 MB":          append(photo, make([]byte, picture.MaxFile)...),
		"5000 by 5001 pixels":    huge,
		"HEIC":                   []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"),
		"JPEG, PNG, WebP or GIF": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`),
		"damaged":                photo[:len(photo)/2],
	} {
		if _, err := picture.Read(t.Context(), file); err == nil || refusal.Internal.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}
