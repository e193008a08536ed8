package eventfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/guests"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
	"bunco/internal/text/textfile"
)

// maxLine bounds the lines before the record, which has a limit of its own.
const maxLine = 256 << 10

// A File is an event that has passed every check.
type File struct {
	Event
	Record record.Pages
	Game   *game.State // as the record leaves it
}

// Read checks a file as if all of it had been typed, and plays its record again.
// Anyone may have written it. Every error is a refusal.
func Read(ctx context.Context, content []byte, maxEntries int) (*File, error) {
	f, err := read(ctx, content, maxEntries)
	if err != nil && ctx.Err() != nil {
		return nil, refusal.TooLarge.Say("This file is taking too long to check.")
	}
	return f, err
}

// untilDone fails once its context has ended.
type untilDone struct {
	ctx  context.Context
	text io.Reader
}

func (r untilDone) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.text.Read(p)
}

func read(ctx context.Context, content []byte, maxEntries int) (*File, error) {
	if len(content) > MaxFile {
		return nil, refusal.TooLarge.Say("An event’s file can have at most %d MB.", MaxFile>>20)
	}
	text, err := unpack(content)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReaderSize(textfile.NewReader(untilDone{ctx, text}), maxLine)
	h, err := readHeader(lines, min(maxEntries, maxRecordEntries))
	if err != nil {
		return nil, err
	}
	f := &File{}
	if f.Event, err = h.event(); err != nil {
		return nil, err
	}
	if f.Look.Picture, err = readPicture(ctx, lines, h.Look.PictureLines); err != nil {
		return nil, inPart(err, "The picture")
	}
	if f.Guests, err = readGuests(lines, h); err != nil {
		return nil, err
	}
	if err := h.Pasting.readInto(&f.Event); err != nil {
		return nil, inPart(err, "The forum handles")
	}
	if f.Messages, err = readMessages(lines, h); err != nil {
		return nil, err
	}
	if err := f.replay(ctx, lines, h.Entries, maxEntries); err != nil {
		return nil, err
	}
	if err := f.checkConsistent(); err != nil {
		return nil, err
	}
	return f, nil
}

// unpack also takes a file that a browser or a curious host has unpacked.
func unpack(content []byte) (io.Reader, error) {
	if !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return bytes.NewReader(content), nil
	}
	// Read to the checksum at the end first, or damage would be reported as a bad line.
	text, err := gzip.NewReader(bytes.NewReader(content))
	if err == nil {
		_, err = io.CopyN(io.Discard, text, MaxUnpacked+1)
		if err == nil {
			return nil, refusal.TooLarge.Say("This file unpacks to more than %d MB, which is the most.", MaxUnpacked>>20)
		}
	}
	if !errors.Is(err, io.EOF) || text.Reset(bytes.NewReader(content)) != nil {
		return nil, errDamaged()
	}
	return text, nil
}

// Unpacked returns how many bytes Read would go through. It stops counting once that is more than MaxUnpacked.
func Unpacked(content []byte) int64 {
	text, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return int64(len(content))
	}
	size, _ := io.CopyN(io.Discard, text, MaxUnpacked+1) // Read says what is wrong
	return size
}

func errDamaged() error {
	return refusal.Unreadable.Say("This file is damaged, or part of it is missing. Please download it again.")
}

func readHeader(lines *bufio.Reader, maxEntries int) (h header, err error) {
	line, err := nextLine(lines)
	// The version is read alone, since a newer file may differ in anything else.
	var mark struct {
		Format int    `json:"bunco_event"`
		Type   string `json:"type"`
	}
	switch readable := err == nil && json.Unmarshal(line, &mark) == nil; {
	case bytes.HasPrefix(line, []byte("SQLite format")):
		return h, refusal.Unreadable.Say("This is a backup of a whole server, not one event’s file. The command “bunco restore” opens it.")
	case bytes.HasPrefix(line, []byte("PK\x03\x04")):
		return h, refusal.Unreadable.Say("This is not an event’s file. If it is a club’s, open it on the site’s home page, or send it to /api/v1/club-files.")
	case !readable && bytes.Contains(line, []byte(`"bunco_event"`)):
		return h, errDamaged()
	case !readable || mark.Format < 1 && mark.Type != "event":
		return h, refusal.Unreadable.Say("This is not an event’s file. Its name should end in “.bunco”, and a host gets it from “Move this event”.")
	case mark.Format < 1:
		return h, refusal.Unreadable.Say("This is only the record of play. For the whole event, download its file from “Move this event”.")
	case mark.Format > Format:
		return h, refusal.Malformed.Say("This file is from a newer release of Bunco (format %d; this one reads up to %d). Please update Bunco here, and open it again.", mark.Format, Format)
	}
	switch err := decode(line, &h); {
	case err != nil:
		return h, inPart(err, "The file’s first line")
	case h.Guests > guests.Max:
		return h, refusal.TooLarge.Say("An event takes at most %d people.", guests.Max)
	case h.Messages > thread.MaxMessages:
		return h, refusal.TooLarge.Say("An event keeps at most %d messages.", thread.MaxMessages)
	case h.Entries > maxEntries:
		return h, refusal.TooLarge.Say("An event’s record has at most %d lines.", maxEntries)
	case min(h.Guests, h.Messages, h.Entries) < 0:
		return h, errDamaged()
	}
	return h, nil
}

// nextLine skips blank lines, as the record does. The line is valid until the next call.
func nextLine(lines *bufio.Reader) ([]byte, error) {
	for {
		line, err := lines.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return line, refusal.TooLarge.Say("This line is longer than %d KB.", maxLine>>10)
		case len(line) > 0:
			return line, nil
		case err != nil:
			return nil, errDamaged()
		}
	}
}

// decode refuses a field that it does not know, which would otherwise be lost.
func decode[T any](line []byte, v *T) error {
	return tagged.Explain(json.Unmarshal(line, v, json.RejectUnknownMembers(true)), "")
}

func readLine[T any](lines *bufio.Reader) (v T, err error) {
	line, err := nextLine(lines)
	if err == nil {
		err = decode(line, &v)
	}
	return v, err
}

// inPart says which part of the file is at fault.
func inPart(err error, part string, args ...any) error {
	if err == nil {
		return nil
	}
	return refusal.From(err).Say(part+": %v", append(args, err)...)
}

// checkTime refuses a time that is missing, or too far off to count from.
func checkTime(at time.Time) error {
	if at.Year() < 1900 || at.Year() > 9000 {
		return refusal.Malformed.Say("Its time is missing, or cannot be right.")
	}
	return nil
}
