// Package sse streams a changing view as server-sent events. A slow reader
// gets only the newest view, and holds up nobody.
package sse

import (
	"io"
	"net/http"
	"sync"
	"time"

	"bunco/internal/live"
	"bunco/internal/server/limit"
)

// HeartbeatEvery is how often a stream shows that it is alive.
const HeartbeatEvery = 10 * time.Second

// Heartbeats. A page's script cannot see a comment, so it gets a named event.
const (
	Comment = ": alive\n\n"
	Named   = "event: alive\ndata:\n\n"
)

// A Stream is one view of an event.
type Stream struct {
	Of        *live.Event
	Name      string
	Heartbeat string
	Answers   *limit.Answers
	// Look runs under the event's lock. It copies what it needs of the view, and says how
	// to tell when that is out of date. The copy is rendered by write, outside the lock.
	Look func(live.View) (write func(io.Writer) error, changed live.Changed, err error)
}

// A Reader is whoever asked for a stream.
type Reader struct {
	// Allowed is checked before every view, since a link may be cancelled while its stream is open.
	Allowed func(live.View) error
	// Left is called once, when the stream is over or has failed to start.
	Left func()
}

// Serve streams until the reader leaves or is refused, and may go on after it
// has returned. If it returns an error nothing has been sent, so the caller can
// still answer with it.
func (s Stream) Serve(w http.ResponseWriter, r *http.Request, to Reader) error {
	f := newFeed(s)
	f.request = r
	return f.serve(w, r, to)
}

// Shared serves streams that show all their readers the same. Each change is
// rendered once for all who ask with one key. The zero value is ready to use.
type Shared[Key comparable] struct {
	mu    sync.Mutex
	feeds map[Key]*sharedFeed
}

type sharedFeed struct {
	*feed
	refs int
}

// Serve is [Stream.Serve], with the stream of whoever came first with this key.
func (all *Shared[Key]) Serve(w http.ResponseWriter, r *http.Request, key Key, s Stream, to Reader) error {
	return all.acquire(key, s).serve(w, r, Reader{to.Allowed, func() {
		all.release(key)
		to.Left()
	}})
}

func (all *Shared[Key]) acquire(key Key, s Stream) *feed {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.feeds == nil {
		all.feeds = map[Key]*sharedFeed{}
	}
	if all.feeds[key] == nil {
		all.feeds[key] = &sharedFeed{feed: newFeed(s)}
	}
	all.feeds[key].refs++
	return all.feeds[key].feed
}

func (all *Shared[Key]) release(key Key) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.feeds[key].refs--; all.feeds[key].refs == 0 {
		delete(all.feeds, key)
	}
}
