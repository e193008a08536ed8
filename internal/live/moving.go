package live

import (
	"cmp"
	"context"
	"io"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/format/eventfile"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// longestCheck stops a record that was made to be slow from holding up other people's files.
const longestCheck = time.Minute

// Packed is an event as it was at one moment, ready to be written as a file.
type Packed struct {
	from    *Event
	event   eventfile.Event
	entries int
	upTo    store.Revision
}

// Pack takes the event as it stands, for its host.
func (e *Event) Pack(by event.Caller) (p Packed, err error) {
	err = e.ReadAs(by, func(v View) (err error) {
		p, err = v.pack(by)
		return err
	})
	if err == nil {
		p.event.Look.Picture, err = e.wholePicture(context.Background())
	}
	return p, err
}

// pack leaves out the picture's bytes.
func (v View) pack(by event.Caller) (p Packed, err error) {
	p = Packed{from: v.event, entries: v.Game.Length, upTo: v.data.head.Revision}
	p.event, err = v.Snapshot(by, v.Now())
	return p, cmp.Or(err, eventfile.CanMove(v.Game))
}

// FileName is what to call the file.
func (p Packed) FileName() string { return eventfile.Name(p.event.Plan.Title) }

// Memory is about how many bytes it holds while it is being written.
func (p Packed) Memory() int {
	const compressor, perGuest, perMessage = 1 << 20, 600, 100
	return compressor + RecordMemory + len(p.event.Look.Picture.JPEG) + perGuest*len(p.event.Guests) + perMessage*len(p.event.Messages)
}

// Write writes the file. Play can go on meanwhile.
func (p Packed) Write(ctx context.Context, w io.Writer) error {
	return eventfile.Write(w, p.event, p.entries, func(w io.Writer) error {
		return p.from.writeRecordUpTo(ctx, w, p.upTo)
	})
}

// Unpack makes a new event from a file, with an id, links and a seed of its own.
// Its guests have no links yet.
func (s *Service) Unpack(ctx context.Context, content []byte) (c Created, err error) {
	if !s.unpacking.TryLock() {
		return c, errUnpacking()
	}
	defer s.unpacking.Unlock()
	defer panics.Contain(&err)
	ctx, cancel := context.WithTimeout(ctx, longestCheck)
	defer cancel()
	f, err := eventfile.Read(ctx, content, s.longest.Entries)
	if err != nil {
		return c, err
	}
	t, tokens, err := event.Restore(f.Event, f.Record, f.Game, newSecrets(access.NewEventID()), access.NewToken(), s.env())
	if err == nil {
		err = keepPicture(t, f.Look.Picture)
	}
	return s.saveNew(t, tokens, err)
}

func errUnpacking() error {
	return refusal.TooSoon.Say("Another file is being opened just now. Please try again in a moment.").After(5 * time.Second)
}
