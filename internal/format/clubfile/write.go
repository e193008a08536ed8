package clubfile

import (
	"archive/zip"
	"bytes"
	"cmp"

	"github.com/go-json-experiment/json"

	"bunco/internal/format/eventfile"
)

// Bytes returns the file. It refuses to make one that is too large to open.
func (f *File) Bytes() ([]byte, error) {
	l := list{Format: Format, Saved: f.Saved.UTC(), Club: f.Club.Snapshot()}
	for _, n := range f.Nights {
		l.Events = append(l.Events, tieOf(n))
	}
	text, err := json.Marshal(l, json.Deterministic(true))
	if err = cmp.Or(err, checkList(text)); err != nil {
		return nil, err
	}

	var file bytes.Buffer
	archive, added, unpacked := zip.NewWriter(&file), map[string]bool{}, int64(len(text))
	add := func(name string, method uint16, content []byte) error {
		if added[name] || len(content) == 0 {
			return nil
		}
		added[name] = true
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: l.Saved})
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	}
	err = add(listName, zip.Deflate, text)
	for _, n := range f.Nights {
		if unpacked += eventfile.Unpacked(n.Event); unpacked > MaxUnpacked || len(n.Event) > eventfile.MaxFile {
			return nil, errTooLarge()
		}
		err = cmp.Or(err, add(nightName(n.Tie.Night), zip.Store, n.Event), add(pictureName(n.Picture.ID), zip.Store, n.Picture.JPEG))
	}
	if err = cmp.Or(err, archive.Close()); file.Len() > MaxFile {
		return nil, errTooLarge()
	}
	return file.Bytes(), err
}
