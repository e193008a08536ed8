package live

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bunco/internal/bunco/game"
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

// signals wakes those who wait, by closing a channel that they share. There is
// no list of subscribers to keep, and a slow one holds up nobody.
type signals struct {
	mu      sync.Mutex
	waiting map[topic]chan struct{}
	crowds  [HeadTable - Anything + 1]atomic.Int32 // how many streams follow each background
}

func (s *signals) on(t topic) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.waiting[t]
	if c == nil {
		if s.waiting == nil {
			s.waiting = map[topic]chan struct{}{}
		}
		c = make(chan struct{})
		s.waiting[t] = c
	}
	return c
}

func (s *signals) send(play game.Changes, guests bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wake := func(t topic, changed bool) {
		if c := s.waiting[t]; changed && c != nil {
			close(c)
			delete(s.waiting, t)
		}
	}
	wake(roomTopic, play.Room)
	wake(topic(GuestList), guests)
	wake(topic(Cards), play.Cards)
	wake(topic(Anything), true)
	for _, table := range play.Tables {
		wake(topic(table), true)
	}
}

// Changed tells when a view is out of date.
type Changed struct {
	// After is how soon it goes out of date of its own accord, if it does.
	After time.Duration

	urgent     [4]<-chan struct{} // the room, and some tables
	background <-chan struct{}
	kind       Background
	rest       time.Duration // between looks at the background
	signals    *signals
}

// TablesChanged follows some tables, and what concerns everyone.
func (v View) TablesChanged(tables ...int) Changed {
	c := Changed{signals: &v.event.signals}
	// From twenty looks a second to four, as the room grows.
	c.rest = min(50*time.Millisecond+time.Duration(len(v.Guests.All))*time.Millisecond, 250*time.Millisecond)
	following := c.urgent[:0]
	for _, t := range append([]int{int(roomTopic)}, tables...) {
		if on := c.signals.on(topic(t)); !slices.Contains(following, on) {
			following = append(following, on)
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

// And follows some background too. Like the View, it is good only inside [Event.Read].
func (c Changed) And(kind Background) Changed {
	if c.background != nil && c.kind != kind {
		kind = Anything
	}
	c.kind, c.background = kind, c.signals.on(topic(kind))
	return c
}

// Wait returns true when it is time to look again, or false if done comes first.
// Meanwhile it calls beat for each of beats.
func (c Changed) Wait(done <-chan struct{}, beats <-chan time.Time, beat func()) bool {
	var due <-chan time.Time
	if c.After > 0 {
		due = time.After(c.After)
	}
	var crowd *atomic.Int32
	var rested time.Time
	if c.background != nil {
		crowd, rested = &c.signals.crowds[c.kind-Anything], time.Now().Add(c.rest)
		crowd.Add(1)
		defer crowd.Add(-1)
	}
	for {
		select {
		case <-done:
			return false
		case <-beats:
			beat()
			continue
		case <-c.background:
			c.background, due = nil, time.After(max(time.Until(rested), stagger(crowd.Load())))
			continue
		case <-due:
		case <-c.urgent[0]:
		case <-c.urgent[1]:
		case <-c.urgent[2]:
		case <-c.urgent[3]:
		}
		return true
	}
}

// stagger spreads a crowd's looks over a millisecond each, so that they hold up nobody's roll.
func stagger(crowd int32) time.Duration {
	return rand.N(min(time.Duration(crowd)*time.Millisecond, 2*time.Second)) //nolint:gosec // It is only a delay.
}
