package sse

import (
	"slices"
	"sync"
	"time"

	"bunco/internal/live"
)

// farewell is how long a reader has for what is still being written when its stream ends.
const farewell = time.Second

// longestWrite is how long a reader may take over one event before it is dropped.
var longestWrite = 30 * time.Second

// A reader is one connection to a feed. Sending to it never waits.
type reader struct {
	out     outlet
	allowed func(live.View) error
	shown   uint64 // a hash of the latest view that it was sent. It needs the feed's mu
	writer  sync.WaitGroup

	mu   sync.Mutex
	busy bool    // the writer has an event in hand, or has failed
	next message // the newest that came meanwhile
}

// A parcel is an event in a borrowed buffer. The readers that need it for longer share one copy.
type parcel struct{ message, copied message }

func (p *parcel) keep() message {
	if p.copied == nil {
		p.copied = slices.Clone(p.message)
	}
	return p.copied
}

// send leaves what cannot be written at once to a goroutine. If that is busy,
// only an event that matters waits for it, in place of any earlier one.
func (rd *reader) send(p *parcel, matters bool) {
	rd.mu.Lock()
	defer rd.mu.Unlock()
	if rd.busy {
		if matters {
			rd.next = p.keep()
		}
		return
	}
	if taken := rd.out.offer(p.message); taken < len(p.message) {
		rd.busy = true
		rd.allow(longestWrite)
		e := p.keep()
		rd.writer.Go(func() { rd.write(e, taken) })
	}
}

func (rd *reader) write(e message, taken int) {
	for ; e != nil; e, taken = rd.takeNext(), 0 {
		if rd.out.write(e, taken) != nil {
			rd.out.hangUp()
			return
		}
	}
}

func (rd *reader) takeNext() (e message) {
	rd.mu.Lock()
	defer rd.mu.Unlock()
	if e, rd.next = rd.next, nil; e != nil {
		rd.allow(longestWrite)
	} else {
		rd.busy = false
		_ = rd.out.SetWriteDeadline(time.Time{})
	}
	return e
}

// finish waits for the event in hand. The feed must have let the reader go.
func (rd *reader) finish() {
	rd.mu.Lock()
	if rd.next = nil; rd.busy {
		rd.allow(farewell)
	}
	rd.mu.Unlock()
	rd.writer.Wait()
}

func (rd *reader) allow(d time.Duration) {
	_ = rd.out.SetWriteDeadline(time.Now().Add(d)) // not every writer has one
}
