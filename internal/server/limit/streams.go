package limit

import (
	"net/http"
	"sync"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

// Streams counts the open streams. Each limit is lower than the one before, so that
// nobody can take them all.
type Streams struct {
	Server, Address, Event int
	SharedLink             int // the host's, a big screen's or the one for watching
	OwnLink                int // a player's or a table's

	mu        sync.Mutex
	open      int
	addresses counter[string]
	events    counter[access.EventID]
	links     counter[link]
}

type link struct {
	event access.EventID
	who   access.Identity
}

// Enter counts a stream until leave is called, if there is room for it.
func (s *Streams) Enter(r *http.Request, event access.EventID, who access.Identity) (leave func(), err error) {
	from, by := Address(r), link{event, who}
	if full := s.enter(from, by); full != "" {
		return nil, refusal.TooSoon.Say("Too many pages are open %s. Please close some, or try again soon.", full).After(10 * time.Second)
	}
	c := connOf(r) // and not the request, which a stream need not keep
	c.countStream(1)
	return func() {
		c.countStream(-1)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.count(from, by, -1)
	}, nil
}

// Open says how many streams there are.
func (s *Streams) Open() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open
}

// enter counts a stream, or says where there are too many.
func (s *Streams) enter(from string, by link) (full string) {
	perLink := s.SharedLink
	if by.who.Role == access.Player || by.who.Role == access.Pad {
		perLink = s.OwnLink
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.links[by] >= perLink:
		return "with this link"
	case s.events[by.event] >= s.Event:
		return "for this event"
	case s.addresses[from] >= s.Address:
		return "on this network"
	case s.open >= s.Server:
		return "on this server"
	}
	s.count(from, by, 1)
	return ""
}

func (s *Streams) count(from string, by link, n int) {
	s.open += n
	s.addresses.add(from, n)
	s.events.add(by.event, n)
	s.links.add(by, n)
}
