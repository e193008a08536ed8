// Package sse streams a changing view as server-sent events. A slow reader
// gets only the newest view.
package sse

import (
	"bytes"
	"hash/maphash"
	"net/http"
	"sync"
	"time"

	"bunco/internal/live"
)

const (
	// HeartbeatEvery is how often a stream shows that it is alive.
	HeartbeatEvery = 10 * time.Second
	// patience is how long a reader may take nothing before it is dropped.
	patience = 30 * time.Second
)

// Heartbeats. A page's script cannot see a comment, so it gets a named event.
const (
	Comment = ": alive\n\n"
	Named   = "event: alive\ndata:\n\n"
)

// A Stream is one kind of view.
type Stream struct {
	Event     string
	Heartbeat string
	// Look writes the view, and says how to tell when it is out of date.
	Look func(*bytes.Buffer) (live.Changed, error)
	// Ended is called once, when the stream is over or has failed to start.
	Ended func()
}

var (
	// A hall has thousands of streams, of which few are writing at any moment.
	buffers  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	hashSeed = maphash.MakeSeed()
)

func borrow() *bytes.Buffer {
	b, _ := buffers.Get().(*bytes.Buffer)
	b.Reset()
	return b
}

// Serve streams until the reader leaves or Look fails, and may go on after it
// has returned. If it returns an error nothing has been sent, so the caller can
// still answer with it.
func (s Stream) Serve(w http.ResponseWriter, r *http.Request) error {
	view := borrow()
	changed, err := s.Look(view)
	if err != nil {
		s.Ended()
		return err
	}
	h := w.Header()
	h.Set("Content-Type", "text/event-stream")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Accel-Buffering", "no")
	f := &follower{Stream: s}
	if r.Method == http.MethodHead {
		s.Ended()
	} else if !detach(w, r, func(out outlet, gone <-chan struct{}) { f.follow(out, gone, view, changed) }) {
		f.follow(response{w, http.NewResponseController(w)}, lifeOf(r).Done(), view, changed)
	}
	return nil
}

// An outlet is where a stream's events go.
type outlet interface {
	send(event []byte) error
	SetWriteDeadline(time.Time) error
}

type response struct {
	w http.ResponseWriter
	*http.ResponseController
}

func (r response) send(event []byte) error {
	if _, err := r.w.Write(event); err != nil {
		return err
	}
	return r.Flush()
}

type follower struct {
	Stream
	last uint64 // a hash of the view last sent
}

func (f *follower) follow(out outlet, gone <-chan struct{}, view *bytes.Buffer, changed live.Changed) {
	defer f.Ended()
	beats := time.NewTicker(HeartbeatEvery)
	defer beats.Stop()
	allowTime := func() { _ = out.SetWriteDeadline(time.Now().Add(HeartbeatEvery + patience)) } // not every writer has one
	allowTime()
	beat := func() bool {
		allowTime()
		return out.send([]byte(f.Heartbeat)) == nil
	}
	for f.show(out, view) == nil && changed.Wait(gone, beats.C, beat) {
		var err error
		view = borrow()
		if changed, err = f.Look(view); err != nil {
			return
		}
	}
}

// show sends a view unless the reader has it already, and gives back its buffer.
func (f *follower) show(out outlet, view *bytes.Buffer) error {
	defer buffers.Put(view)
	hash := maphash.Bytes(hashSeed, view.Bytes())
	if hash == f.last {
		return nil
	}
	f.last = hash
	event := borrow()
	defer buffers.Put(event)
	event.WriteString("event: ")
	event.WriteString(f.Event)
	for text := range bytes.SplitSeq(view.Bytes(), []byte("\n")) {
		for line := range bytes.SplitSeq(text, []byte("\r")) {
			if len(line) > 0 {
				event.WriteString("\ndata: ")
				event.Write(line)
			}
		}
	}
	event.WriteString("\n\n")
	return out.send(event.Bytes())
}
