package clubfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/go-json-experiment/json"

	"bunco/internal/club"
	"bunco/internal/event/look"
	"bunco/internal/format/eventfile"
	"bunco/internal/format/picture"
	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
)

// maxParts leaves room for what a computer adds to a zip, beside a file and a picture for every night.
const maxParts = 8 * club.MaxNights

// Read takes a file apart. Anyone may have written it, so [club.Restore] must still check the club,
// and [eventfile.Read] each night. Every error is a refusal.
func Read(ctx context.Context, content []byte) (*File, error) {
	switch {
	case len(content) > MaxFile:
		return nil, refusal.TooLarge.Say("A club’s file can have at most %d MB.", MaxFile>>20)
	case !Is(content):
		return nil, errNotOurs()
	case bytes.Count(content, []byte("PK\x01\x02")) > maxParts: // each would take memory, before any could be refused
		return nil, errNotOurs()
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errDamaged()
	}
	r := reader{parts: map[string]*zip.File{}, pictures: map[string]look.Picture{}, room: maxList + 2*MaxFile}
	for _, part := range archive.File {
		if r.parts[part.Name] != nil {
			return nil, errDamaged()
		}
		r.parts[part.Name] = part
	}
	l, err := r.list()
	if err != nil {
		return nil, err
	}
	f := &File{Saved: l.Saved, Club: l.Club}
	for _, t := range l.Events {
		n, err := r.night(ctx, t)
		if err != nil {
			return nil, refusal.From(err).Say("The night %.20q: %v", t.Night, err)
		}
		f.Nights = append(f.Nights, n)
	}
	return f, nil
}

func errNotOurs() error {
	return refusal.Unreadable.Say("This is not a club’s file. Its name should end in “.bunco”, and the club’s organiser can download it.")
}

func errDamaged() error {
	return refusal.Unreadable.Say("This file is damaged, or part of it is missing. Please download it again.")
}

type reader struct {
	parts    map[string]*zip.File // that have not been read
	pictures map[string]look.Picture
	room     int // for more bytes in memory
	unpacked int64
}

// take reads a part, once. It counts the bytes as they come, whatever size the zip claims.
func (r *reader) take(name string, most int) ([]byte, error) {
	part := r.parts[name]
	if delete(r.parts, name); part == nil {
		return nil, errDamaged()
	}
	packed, err := part.Open()
	if err != nil {
		return nil, errDamaged()
	}
	defer packed.Close()
	content, err := io.ReadAll(io.LimitReader(packed, int64(most)+1))
	switch r.room -= len(content); {
	case len(content) > most || r.room < 0:
		return nil, errTooLarge()
	case err != nil:
		return nil, errDamaged()
	}
	return content, nil
}

func (r *reader) list() (l list, err error) {
	if r.parts[listName] == nil {
		return l, errNotOurs()
	}
	text, err := r.take(listName, maxList)
	if err = cmp.Or(err, checkList(text)); err != nil {
		return l, err
	}
	text, r.unpacked = bytes.TrimPrefix(text, []byte("\ufeff")), int64(len(text))
	// The version is read alone, since a newer file may differ in anything else.
	var mark struct {
		Format int `json:"bunco_club"`
	}
	switch {
	case json.Unmarshal(text, &mark) != nil:
		return l, errDamaged()
	case mark.Format < 1:
		return l, errNotOurs()
	case mark.Format > Format:
		return l, refusal.Malformed.Say("This file is from a newer release of Bunco (format %d; this one reads up to %d). Please update Bunco here, and open it again.", mark.Format, Format)
	}
	// A field that is not known would otherwise be lost.
	err = json.Unmarshal(text, &l, json.RejectUnknownMembers(true))
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return l, refusal.Malformed.Say("%s, at %.100s: %v", listName, wrong.JSONPointer, tagged.Explain(err, ""))
	}
	return l, tagged.Explain(err, "")
}

func (r *reader) night(ctx context.Context, t tie) (n Night, err error) {
	n.Tie = t.clubTie()
	if n.Event, err = r.take(nightName(t.Night), eventfile.MaxFile); err != nil {
		return n, err
	}
	if r.unpacked += eventfile.Unpacked(n.Event); r.unpacked > MaxUnpacked {
		return n, errTooLarge()
	}
	if n.Picture = r.pictures[t.Picture]; t.Picture == "" || n.Picture.Exists() {
		return n, nil
	}
	file, err := r.take(pictureName(t.Picture), picture.MaxFile)
	if err != nil {
		return n, err
	}
	if n.Picture, err = picture.Read(ctx, file); ctx.Err() != nil {
		return n, refusal.TooLarge.Say("It is taking too long to check.")
	}
	r.pictures[t.Picture], r.room = n.Picture, r.room+len(file)-len(n.Picture.JPEG)
	return n, err
}
