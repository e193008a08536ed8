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
	// HeartbeatEvery is how often an idle stream shows that it is alive.
	HeartbeatEvery = 10 * time.Second
	writeTimeout   = 30 * time.Second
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
}

var (
	// A hall has thousands of streams, of which few are writing at any moment.
	buffers  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	hashSeed = maphash.MakeSeed()
)

// Serve streams until the reader leaves or Look fails. It returns an error only
// if nothing has been sent, so that the caller can still answer with it.
func (s Stream) Serve(w http.ResponseWriter, r *http.Request) error {
	c := connection{Stream: s, w: w, control: http.NewResponseController(w)}
	beats := time.NewTicker(HeartbeatEvery)
	defer beats.Stop()
	c.allowTime()
	beat := func() bool {
		c.allowTime()
		return c.send([]byte(c.Heartbeat)) == nil
	}
	for {
		changed, err := c.sendView()
		if err != nil && !c.begun {
			return err
		}
		if err != nil || r.Method == http.MethodHead || !changed.Wait(r.Context().Done(), beats.C, beat) {
			return nil
		}
	}
}

type connection struct {
	Stream
	w       http.ResponseWriter
	control *http.ResponseController
	begun   bool
	last    uint64 // a hash of the view last sent
}

func (c *connection) sendView() (live.Changed, error) {
	view, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(view)
	view.Reset()
	changed, err := c.Look(view)
	hash := maphash.Bytes(hashSeed, view.Bytes())
	if err != nil || c.begun && hash == c.last {
		return changed, err
	}
	if !c.begun {
		h := c.w.Header()
		h.Set("Content-Type", "text/event-stream")
		h.Set("Cache-Control", "no-store")
		h.Set("X-Accel-Buffering", "no")
	}
	c.begun, c.last = true, hash

	frame, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(frame)
	frame.Reset()
	frame.WriteString("event: ")
	frame.WriteString(c.Event)
	frame.WriteByte('\n')
	for text := range bytes.SplitSeq(view.Bytes(), []byte("\n")) {
		for line := range bytes.SplitSeq(text, []byte("\r")) {
			if len(line) > 0 {
				frame.WriteString("data: ")
				frame.Write(line)
				frame.WriteByte('\n')
			}
		}
	}
	frame.WriteByte('\n')
	return changed, c.send(frame.Bytes())
}

// allowTime puts off the moment when a reader who takes nothing is dropped.
func (c *connection) allowTime() {
	_ = c.control.SetWriteDeadline(time.Now().Add(HeartbeatEvery + writeTimeout)) // not every writer has one
}

func (c *connection) send(frame []byte) error {
	if _, err := c.w.Write(frame); err != nil {
		return err
	}
	return c.control.Flush()
}
