package live

import (
	"sync"
	"time"

	"bunco/internal/game"
)

// A topic is a table's number, or one of these.
type topic int

const (
	roomTopic topic = -iota
	guestsTopic
	anyTopic
)

// signals wakes those who wait, by closing a channel that they share. There is
// no list of subscribers to keep, and a slow one holds up nobody.
type signals struct {
	mu      sync.Mutex
	waiting map[topic]chan struct{}
}

func (s *signals) on(t topic) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.waiting = map[topic]chan struct{}{}
	}
	if s.waiting[t] == nil {
		s.waiting[t] = make(chan struct{})
	}
	return s.waiting[t]
}

func (s *signals) send(play game.Changes, guests bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wake := func(t topic) {
		if c := s.waiting[t]; c != nil {
			close(c)
			delete(s.waiting, t)
		}
	}
	wake(anyTopic)
	if play.Room {
		wake(roomTopic)
	}
	if guests {
		wake(guestsTopic)
	}
	for _, table := range play.Tables {
		wake(topic(table))
	}
}

// Changed tells when a view is out of date: one of its channels closes.
type Changed struct {
	On [3]<-chan struct{}
	// Rest is how long to leave between looks, so that busy views are merged.
	Rest time.Duration
	// By is when it goes out of date of its own accord, if it does.
	By time.Time
}

// TablesChanged follows the room and two tables, which may be the same.
func (v View) TablesChanged(one, other int) Changed {
	return Changed{On: [3]<-chan struct{}{v.event.signals.on(roomTopic), v.event.signals.on(topic(one)), v.event.signals.on(topic(other))}}
}

// RoomChanged follows the guest list and what concerns everyone, but not each roll.
func (v View) RoomChanged() Changed {
	return Changed{On: [3]<-chan struct{}{v.event.signals.on(roomTopic), v.event.signals.on(guestsTopic)}, Rest: v.rest()}
}

// AnyChanged follows everything.
func (v View) AnyChanged() Changed {
	return Changed{On: [3]<-chan struct{}{v.event.signals.on(anyTopic)}, Rest: v.rest()}
}

// rest grows with the room, from twenty looks a second to two.
func (v View) rest() time.Duration {
	return min(50*time.Millisecond+time.Duration(len(v.Guests.All))*time.Millisecond, 500*time.Millisecond)
}
