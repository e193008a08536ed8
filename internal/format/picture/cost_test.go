package picture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"bunco/internal/format/picture"
	"bunco/internal/refusal"
	"bunco/test/testmemory"
)

// claimingPNG is a small PNG whose header claims more.
func claimingPNG(t *testing.T, width, height uint32, depth, interlaced byte) []byte {
	t.Helper()
	file := encoded(t, "png", marked(8, 8))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	file[24], file[28] = depth, interlaced
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

// claimingJPEG is a small JPEG whose frame header claims more.
func claimingJPEG(t *testing.T, width, height uint16, marker byte) []byte {
	t.Helper()
	file := encoded(t, "jpeg", marked(8, 8))
	before, frame, _ := bytes.Cut(file, []byte{0xff, 0xc0})
	file[len(before)+1] = marker
	binary.BigEndian.PutUint16(frame[3:], height)
	binary.BigEndian.PutUint16(frame[5:], width)
	return file
}

func TestNoKindOfPictureTakesTooMuchMemory(t *testing.T) {
	const damaged = "damaged" // so it was let through to the decoder, which found too few pixels
	adobe := func(file []byte) []byte {
		return slices.Concat(file[:2], []byte("\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"), file[2:])
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"a phone's photo":           {claimingJPEG(t, 5712, 4284, 0xc0), damaged},
		"a progressive photo":       {claimingJPEG(t, 4032, 3024, 0xc2), damaged},
		"a large progressive photo": {claimingJPEG(t, 5000, 5000, 0xc2), "13 megapixels"},
		"an RGB photo":              {adobe(claimingJPEG(t, 5000, 5000, 0xc0)), "19 megapixels"},
		"the largest PNG":           {claimingPNG(t, 5000, 5000, 8, 0), damaged},
		"a PNG of 16 bits":          {claimingPNG(t, 5000, 5000, 16, 0), "13 megapixels"},
		"an interlaced PNG":         {claimingPNG(t, 5000, 5000, 8, 1), "13 megapixels"},
		"a PNG of one row":          {claimingPNG(t, 25_000_000, 1, 8, 0), "5 megapixels"},
	} {
		t.Run(name, func(t *testing.T) {
			testmemory.Within(t, testmemory.Cap, func() {
				for range 3 {
					if _, err := picture.Read(t.Context(), c.file); err == nil || !strings.Contains(err.Error(), c.want) {
						t.Fatalf("got %v, want %q", err, c.want)
					}
				}
			})
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, format := range []string{"jpeg", "png", "gif"} {
		f.Add(encoded(f, format, marked(6, 4)))
	}
	f.Add(withEXIF(encoded(f, "jpeg", marked(6, 4)), 6))
	f.Add([]byte("RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := picture.Read(t.Context(), file)
		if err != nil {
			if refusal.From(err).Reason == refusal.Internal {
				t.Fatal(err)
			}
			return
		}
		if size, err := jpeg.DecodeConfig(bytes.NewReader(p.JPEG)); err != nil || max(size.Width, size.Height) > picture.MaxSide {
			t.Errorf("it kept %+v (%v)", size, err)
		}
	})
}
