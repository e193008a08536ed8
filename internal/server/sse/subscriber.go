package sse

import (
	"sync"
	"time"

	"bunco/internal/live"
	"bunco/internal/server/limit"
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
	unsent  *limit.Unsent
	from    string

	mu      sync.Mutex
	out     transport // nil until start
	writing bool      // the writer goroutine is running, or has failed
	next    heldChunk // the newest view that could not be sent yet
}

// A heldChunk counts against the memory for answers until it is written or dropped.
type heldChunk struct {
	chunk
	*limit.Hold
}

func (s *subscriber) hold(c chunk) heldChunk {
	return heldChunk{c, s.unsent.Hold(s.from, c, func() { go s.cutOff() })}
}

// cutOff ends the stream at once, to free its memory.
func (s *subscriber) cutOff() {
	s.cancel()
	s.abandon(0)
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
			s.next.Release()
			s.next = s.hold(m.retain())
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
	held := s.hold(c)
	s.writer.Go(func() {
		for ; held.chunk != nil; held, written = s.takeNext(), 0 {
			err := s.out.write(held.chunk, written)
			if held.Release(); err != nil {
				s.cancel()
				return
			}
		}
	})
}

func (s *subscriber) takeNext() heldChunk {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.next
	s.next, s.writing = heldChunk{}, next.chunk != nil
	if s.writing {
		s.setTimeout(writeTimeout)
	} else {
		_ = s.out.SetWriteDeadline(time.Time{})
	}
	return next
}

// stop waits for the write in progress. The subscriber must have been removed from its feed.
func (s *subscriber) stop() {
	s.abandon(closeTimeout)
	s.writer.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writing = false // so that a late cutOff leaves the response alone
}

// abandon drops the view that is waiting, and gives the write in progress some time to end.
func (s *subscriber) abandon(timeout time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next.Release()
	if s.next = (heldChunk{}); s.writing {
		s.setTimeout(timeout)
	}
}

func (s *subscriber) setTimeout(d time.Duration) {
	_ = s.out.SetWriteDeadline(time.Now().Add(d)) // not every ResponseWriter has deadlines
}
