package eventfile

import (
	"bufio"
	"context"
	"io"
	"slices"

	"bunco/internal/event/look"
	"bunco/internal/format/picture"
)

type decoration struct {
	Theme        string `json:"theme,omitzero"`
	PictureLines int    `json:"picture_lines,omitzero"` // which follow the first line
}

// A picturePart is some of the picture's bytes, since all of them would not fit in a line.
type picturePart struct {
	Bytes []byte `json:"picture"`
}

const picturePartSize = maxLine / 2

func decorationOf(l look.Look) decoration {
	return decoration{string(l.Theme), (len(l.Picture.JPEG) + picturePartSize - 1) / picturePartSize}
}

func (d decoration) look() (look.Look, error) {
	theme := look.Theme(d.Theme)
	if d.PictureLines < 0 {
		return look.Look{}, errDamaged()
	}
	return look.Look{Theme: theme}, theme.OrParty().Check()
}

func writePicture(w io.Writer, p look.Picture) error {
	for part := range slices.Chunk(p.JPEG, picturePartSize) {
		if err := writeLine(w, picturePart{part}); err != nil {
			return err
		}
	}
	return nil
}

// readPicture treats the picture as it would an upload, since anyone may have written the file.
func readPicture(ctx context.Context, lines *bufio.Reader, count int) (p look.Picture, err error) {
	if count == 0 {
		return p, nil
	}
	var file []byte
	for i := 0; i < count && len(file) <= picture.MaxFile; i++ {
		part, err := readLine[picturePart](lines)
		if err != nil {
			return p, err
		}
		if len(part.Bytes) == 0 {
			return p, errDamaged()
		}
		file = append(file, part.Bytes...)
	}
	return picture.Read(ctx, file)
}
