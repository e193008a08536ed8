package live

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"bunco/internal/bunco/game"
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

// Pack is for the host, since the file has every guest's address.
func (e *Event) Pack(by Caller) (Packed, error) {
	p := Packed{from: e}
	err := e.ReadAs(by, func(v View) error {
		if err := by.Actor().MustHost(); err != nil {
			return err
		}
		row := v.data.row
		p.entries, p.upTo = v.Game.Length, v.data.head.Revision
		p.event = eventfile.Event{
			Saved: v.data.env(e.service.timeOfDay()).Now, Plan: row.Plan, Signups: row.Signups, Capacity: row.Capacity,
			Invitation: row.Invitation, Wanted: row.Wanted, Pot: row.Pot, CheckIn: row.CheckIn, Ceremony: row.Ceremony,
		}
		for _, g := range v.Guests.All {
			p.event.Guests = append(p.event.Guests, *g)
		}
		for _, m := range v.Threads.Messages {
			p.event.Messages = append(p.event.Messages, *m)
		}
		return eventfile.CanMove(v.Game)
	})
	return p, err
}

// FileName is the event's title, as far as any disk will take it.
func (p Packed) FileName() string {
	words := strings.FieldsFunc(p.event.Plan.Title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if len(words) == 0 {
		return "event.bunco"
	}
	return fmt.Sprintf("%.50s.bunco", strings.Join(words, "-"))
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
		return c, refusal.TooSoon.Say("Another event’s file is being opened just now. Please try again in a moment.").After(5 * time.Second)
	}
	defer s.unpacking.Unlock()
	defer panics.Contain(&err)
	ctx, cancel := context.WithTimeout(ctx, longestCheck)
	defer cancel()
	f, err := eventfile.Read(ctx, content, s.longest.entries)
	if err != nil {
		return c, err
	}
	row := s.newRow(f.Plan)
	row.Signups, row.Capacity, row.CheckIn, row.Ceremony = f.Signups, f.Capacity, f.CheckIn, f.Ceremony
	row.Invitation, row.Wanted, row.Pot = f.Invitation, f.Wanted, f.Pot
	if revealed := f.Game.Seed; revealed != nil {
		row.Seed = *revealed
	}
	t := s.begin(newData(&store.Rows{Event: row, Guests: f.Guests}))
	t.game, t.change.Lines, t.change.Guests, t.change.Messages = f.Game, f.Record, f.Guests, f.Messages
	c = t.inaugurate(access.NewToken())
	t.settle()
	// The journey does not count against a round's timer. Once paused, there is no deadline to store.
	if _, ticking := t.game.NextDeadline(game.Changes{Room: true}); ticking {
		t.env.Now = f.Saved
		if _, err := t.playOut(c.Host, game.Pause{}); err != nil {
			return Created{}, err
		}
	}
	c.Event, err = s.saveNew(t)
	return c, err
}
