package sse

import (
	"sync"
	"time"

	"bunco/internal/live"
)

// closeTimeout is how long a client has for what is still being written when its stream ends.
const closeTimeout = time.Second

// writeTimeout is how long a client may take over one event before it is dropped.
var writeTimeout = 30 * time.Second

// A subscriber is one client of a feed. Sending to it never blocks.
type subscriber struct {
	allowed func(live.View) error
	cancel  func() // ends the stream
	shown   uint64 // a hash of the latest view that it was sent; guarded by the feed's mu
	writer  sync.WaitGroup

	mu      sync.Mutex
	out     transport // nil until start
	writing bool      // the writer goroutine is running, or has failed
	next    chunk     // the newest view that could not be sent yet
}

// start sends the first view, and then any that has come since.
func (s *subscriber) start(out transport, first chunk) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out = out
	s.startWriter(first, 0)
}

// send writes what it can at once, and leaves the rest to a goroutine. If one is
// writing already, a view replaces any that is waiting, and a heartbeat is dropped.
func (s *subscriber) send(m *message, isView bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writing || s.out == nil {
		if isView {
			s.next = m.retain()
		}
		return
	}
	if written := s.out.tryWrite(m.chunk); written < len(m.chunk) {
		s.startWriter(m.retain(), written)
	}
}

// startWriter needs mu.
func (s *subscriber) startWriter(c chunk, written int) {
	s.writing = true
	s.setTimeout(writeTimeout)
	s.writer.Go(func() {
		for ; c != nil; c, written = s.takeNext(), 0 {
			if s.out.write(c, written) != nil {
				s.cancel()
				return
			}
		}
	})
}

func (s *subscriber) takeNext() chunk {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.next
	s.next, s.writing = nil, next != nil
	if s.writing {
		s.setTimeout(writeTimeout)
	} else {
		_ = s.out.SetWriteDeadline(time.Time{})
	}
	return next
}

// stop waits for the write in progress. The subscriber must have been removed from its feed.
func (s *subscriber) stop() {
	s.mu.Lock()
	s.next = nil
	if s.writing {
		s.setTimeout(closeTimeout)
	}
	s.mu.Unlock()
	s.writer.Wait()
}

func (s *subscriber) setTimeout(d time.Duration) {
	_ = s.out.SetWriteDeadline(time.Now().Add(d)) // not every ResponseWriter has deadlines
}
