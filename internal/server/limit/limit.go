// Package limit keeps any one visitor from using up the server: its connections and streams,
// its memory for requests and answers, and its allowance of new events and mail.
package limit

import (
	"context"
	"net/http"
	"time"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/format/paste"
	"bunco/internal/format/roster"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/worker/lean"
)

// peoplePerEvent is how many people cost as much as one more new event.
const peoplePerEvent = 200

// A Set is the limits that the site and the API share.
type Set struct {
	Streams     *Streams
	Bodies      *Bodies
	Connections *Connections
	Answers     *Answers
	Readers     *Queue    // of guest lists and pastes
	Crowds      *Queue    // new events with many people
	Events      *Rate     // by address
	Confirms    *Rate     // requests to confirm an e-mail address, by the address that they come from
	JoinGuesses *Rate     // wrong codes, by address
	PadGuesses  *Rate     // by event, since a pad's code is short
	Password    *Password // for new events, if one is needed
	FileMemory  uint64    // for opening an event's or a club's file
}

// Standard returns the limits of docs/limits.md, with nothing used.
func Standard() *Set {
	const wrongCodes = "There have been too many wrong codes. Please wait a minute, and try again."
	return &Set{
		FileMemory:  120 << 20,
		JoinGuesses: NewRate(500, time.Second, wrongCodes),
		PadGuesses:  NewRate(50, time.Minute, wrongCodes),
		Streams:     &Streams{Server: 20_000, Address: 16_000, Event: 12_000, SharedLink: 10_000, OwnLink: 500},
		Bodies:      &Bodies{Server: 64 << 20, Address: 32 << 20, Queue: NewQueue("uploads", time.Minute)},
		Connections: &Connections{Server: 6000, Address: 4500},
		Answers:     newAnswers(),
		Readers:     NewQueue("lists", 20*time.Second),
		Crowds:      NewQueue("large events", 2*time.Minute),
		Events:      NewRate(2000, time.Second, "Too many events and guests have been added from here just now. Please wait a minute, and try again."),
		Confirms:    NewRate(5000, time.Minute, "Too many requests for e-mail have come from here. Please wait a minute, and try again."),
	}
}

// NewEvent runs create, unless the request lacks the password or its address has
// made too many events. Every way of making an event comes through here.
func (s *Set) NewEvent(r *http.Request, people int, create func() error) error {
	if err := s.Password.check(r); err != nil {
		return err
	}
	return s.Events.Spend(Address(r), 1+costOf(people), func() error { return s.withCrowd(r, people, create) })
}

// withCrowd has work wait its turn if it adds many people.
func (s *Set) withCrowd(r *http.Request, people int, work func() error) error {
	if people < peoplePerEvent {
		return work()
	}
	return s.Crowds.Take(r.Context(), Address(r), work)
}

// Unpack opens an event's file.
func (s *Set) Unpack(r *http.Request, events *live.Service, file []byte) (created live.Created, err error) {
	err = s.openFile(r, func(ctx context.Context) (err error) {
		created, err = events.Unpack(ctx, file)
		return err
	})
	return created, err
}

// openFile costs as much as the largest event, even if the file is refused, since who is
// in it is not known until the work is done. Nor is the memory that its game will take.
func (s *Set) openFile(r *http.Request, open func(context.Context) error) (err error) {
	if err := s.Password.check(r); err != nil {
		return err
	}
	if err := s.Events.Spend(Address(r), 1+costOf(guests.Max), func() error { return nil }); err != nil {
		return err
	}
	if lean.Guard(r.Context(), s.FileMemory, func(ctx context.Context) { err = open(ctx) }) && err != nil {
		return refusal.TooLarge.Say("That file takes more than %d MB of memory to open, which is the most. “bunco backup” can copy what is in it.", s.FileMemory>>20)
	}
	return err
}

// Do carries out a command, unless the request's address has sent too many like it.
func (s *Set) Do(r *http.Request, e *live.Event, by event.Caller, key string, command event.Command) (result event.Result, err error) {
	do := func() error {
		result, err = e.Do(by, key, command)
		return err
	}
	switch c := command.(type) {
	case event.Import: // or importing into an empty event would avoid the limit
		err = s.Events.Spend(Address(r), costOf(len(c.People)), func() error { return s.withCrowd(r, len(c.People), do) })
		return result, err
	case event.Subscribe:
		if c.Email != "" {
			err = s.Confirms.Spend(Address(r), 1, do)
			return result, err
		}
	}
	return e.Do(by, key, command)
}

// Again makes a new event like an earlier one, which costs as much as any other of its size.
func (s *Set) Again(r *http.Request, e *live.Event, by event.Caller, key, title string, reply guests.Reply) (created live.Created, err error) {
	var people int
	if err := e.Read(func(v live.View) { people = len(v.Guests.All) }); err != nil {
		return created, err
	}
	err = s.NewEvent(r, people, func() (err error) {
		created, err = e.Again(by, key, title, reply)
		return err
	})
	return created, err
}

// Create makes a new event.
func (s *Set) Create(r *http.Request, events *live.Service, plan event.Plan) (created live.Created, err error) {
	err = s.NewEvent(r, len(plan.Players), func() (err error) {
		created, err = events.Create(plan)
		return err
	})
	return created, err
}

// ByJoinCode finds an event, unless the request's address has tried too many wrong codes.
func (s *Set) ByJoinCode(r *http.Request, events *live.Service, code access.Code) (e *live.Event, err error) {
	err = s.JoinGuesses.Guess(Address(r), func() (err error) {
		e, err = events.ByJoinCode(r.Context(), code)
		return err
	})
	return e, err
}

// ReadList reads a guest list, when the server has room for that.
func (s *Set) ReadList(r *http.Request, file []byte) (list roster.List, err error) {
	err = s.Readers.Take(r.Context(), Address(r), func() (err error) {
		list, err = roster.Read(file)
		return err
	})
	return list, err
}

// ReadColumns reads a table again with the host's role for each column, when the server has room for that.
func (s *Set) ReadColumns(r *http.Request, table string, roles []roster.Role) (list roster.List, err error) {
	err = s.Readers.Take(r.Context(), Address(r), func() (err error) {
		list, err = roster.ReadColumns(table, roles)
		return err
	})
	return list, err
}

// ReadPaste finds the rolls in a paste. A long one waits until the server has room for that.
func (s *Set) ReadPaste(r *http.Request, text, html string, who *paste.Names) (page paste.Page, err error) {
	if len(text)+len(html) <= uncounted {
		return paste.Read(text, html, who)
	}
	err = s.Readers.Take(r.Context(), Address(r), func() (err error) {
		page, err = paste.Read(text, html, who)
		return err
	})
	return page, err
}

// costOf is capped, so that an oversized list is refused for its size rather than by the rate limit.
func costOf(people int) int { return min(people, guests.Max) / peoplePerEvent }

func errBusy(what string) error {
	return refusal.TooSoon.Say("The server is busy with other %s. Please try again in a moment.", what).After(5 * time.Second)
}
