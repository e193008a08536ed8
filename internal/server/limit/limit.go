// Package limit keeps any one visitor from using up the server: its streams,
// its memory for requests, and its patience for new events and mail.
package limit

import (
	"net/http"
	"time"

	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
)

// peoplePerEvent is how many people cost as much as one more new event.
const peoplePerEvent = 200

// A Set is the limits that the site and the API share.
type Set struct {
	Streams      *Streams
	Bodies       *Bodies
	Spreadsheets *Turns
	Events       *Rate     // by address
	Confirms     *Rate     // requests to confirm an e-mail address, by the address that they come from
	Password     *Password // for new events, if one is needed
}

// Standard returns the limits of docs/limits.md, with nothing used.
func Standard() *Set {
	return &Set{
		Streams:      &Streams{Server: 20_000, Address: 16_000, Event: 12_000, SharedLink: 10_000, OwnLink: 500},
		Bodies:       &Bodies{Server: 64 << 20, Address: 32 << 20},
		Spreadsheets: NewTurns(2, 20*time.Second),
		Events:       NewRate(2000, time.Second, "Too many events and guests have been added from here just now. Please wait a minute, and try again."),
		Confirms:     NewRate(5000, time.Minute, "Too many requests for e-mail have come from here. Please wait a minute, and try again."),
	}
}

// NewEvent runs create, unless the request lacks the password or its address has
// made too many events. Every way of making an event comes through here.
func (s *Set) NewEvent(r *http.Request, people int, create func() error) error {
	if err := s.Password.check(r); err != nil {
		return err
	}
	return s.Events.Spend(Address(r), 1+costOf(people), create)
}

// Unpack opens an event's file. Who is in it is not known until the work is done,
// so it costs as much as the largest event, even if it is refused.
func (s *Set) Unpack(r *http.Request, events *live.Service, file []byte) (live.Created, error) {
	if err := s.NewEvent(r, guests.Max, func() error { return nil }); err != nil {
		return live.Created{}, err
	}
	return events.Unpack(r.Context(), file)
}

// Do carries out an action, unless the request's address has sent too many like it.
func (s *Set) Do(r *http.Request, e *live.Event, by live.Caller, key string, action live.Action) (answer live.Answer, err error) {
	do := func() error {
		answer, err = e.Do(by, key, action)
		return err
	}
	switch a := action.(type) {
	case live.Import: // or an empty event could be filled for nothing
		err = s.Events.Spend(Address(r), costOf(len(a.People)), do)
		return answer, err
	case live.Subscribe:
		if a.Email != "" {
			err = s.Confirms.Spend(Address(r), 1, do)
			return answer, err
		}
	}
	return e.Do(by, key, action)
}

// costOf leaves a list that is too long for any event to be refused as that.
func costOf(people int) int { return min(people, guests.Max) / peoplePerEvent }

func errBusy(what string) error {
	return refusal.TooSoon.Say("The server is busy with other %s. Please try again in a moment.", what).After(5 * time.Second)
}
