package live

import (
	"container/list"
	"slices"
	"sync"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/worker/pool"
)

// A topic is a table's number, or one of the constants here.
type topic int

const roomTopic topic = 0

// A Background is news that can wait a moment, since a whole hall may follow it.
type Background topic

// The kinds of background.
const (
	HeadTable Background = 1
	GuestList Background = -iota
	Cards                // anyone's totals, and so any table finishing
	Anything
)

// signals tells those who watch an event what has changed.
type signals struct {
	looks *pool.Pool

	mu     sync.Mutex
	sent   uint64 // how many changes there have been
	topics map[topic]*audience
	crowds [HeadTable - Anything + 1]int // how many watches follow each background
}

// An audience is the watches that have yet to hear of a topic's next change.
type audience struct {
	latest  uint64    // the last change that concerned it
	watches list.List // oldest first, which keeps a table's phones together
}

// audience needs mu.
func (s *signals) audience(t topic) *audience {
	if s.topics[t] == nil {
		if s.topics == nil {
			s.topics = map[topic]*audience{}
		}
		s.topics[t] = &audience{}
	}
	return s.topics[t]
}

func (s *signals) send(play game.Changes, guests bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent++
	tell := func(t topic, changed bool) {
		if changed {
			a := s.audience(t)
			a.latest = s.sent
			for a.watches.Len() > 0 {
				w, _ := a.watches.Remove(a.watches.Front()).(*watch)
				w.hear(t)
			}
		}
	}
	for _, table := range play.Tables {
		tell(topic(table), true)
	}
	tell(roomTopic, play.Room)
	tell(topic(GuestList), guests)
	tell(topic(Cards), play.Cards)
	tell(topic(Anything), true)
}

// Changed tells when a view is out of date. The zero value follows nothing.
type Changed struct {
	// After is how soon it goes out of date of its own accord, if it does.
	After time.Duration

	signals    *signals
	seen       uint64     // how many changes the view has
	urgent     [4]topic   // some tables, and the room in every place that is left
	background Background // or 0
	rest       time.Duration
}

// TablesChanged follows some tables, and what concerns everyone.
func (v View) TablesChanged(tables ...int) Changed {
	s := &v.event.signals
	s.mu.Lock()
	c := Changed{signals: s, seen: s.sent}
	s.mu.Unlock()
	// From twenty looks a second at the background to four, as the room grows.
	c.rest = min(50*time.Millisecond+time.Duration(len(v.Guests.All))*time.Millisecond, 250*time.Millisecond)
	following := c.urgent[:1]
	for _, t := range tables {
		if !slices.Contains(following, topic(t)) {
			following = append(following, topic(t))
		}
	}
	if len(following) > len(c.urgent) {
		return c.And(Anything)
	}
	return c
}

// RoomChanged follows the guest list and what concerns everyone, but not each roll.
func (v View) RoomChanged() Changed { return v.TablesChanged().And(GuestList) }

// AnyChanged follows everything.
func (v View) AnyChanged() Changed { return v.TablesChanged().And(Anything) }

// And follows some background too.
func (c Changed) And(kind Background) Changed {
	if c.background != 0 && c.background != kind {
		kind = Anything
	}
	c.background = kind
	return c
}
