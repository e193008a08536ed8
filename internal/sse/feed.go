package sse

import (
	"bytes"
	"cmp"
	"errors"
	"hash/maphash"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"bunco/internal/buffers"
	"bunco/internal/live"
	"bunco/internal/panics"
)

// farewell is how long a reader has for what is still being written when its stream ends.
const farewell = time.Second

// longestWrite is how long a reader may take over one event before it is dropped.
var longestWrite = 30 * time.Second

var hashSeed = maphash.MakeSeed()

// A feed is a stream and its readers. While it has any, one goroutine looks at
// each change and writes it to them all, and never waits for one.
type feed struct {
	Stream
	poked chan struct{}

	// mu is held from a look until it is sent, so that no older view follows a newer.
	mu      sync.Mutex
	readers []*reader
	running bool
}

type reader struct {
	Reader
	outlet
	writing sync.WaitGroup

	// These need the feed's mu.
	shown  uint64 // a hash of the view last sent
	busy   bool   // the rest of an event is being written
	behind bool   // it was busy at a look
	over   bool
}

func newFeed(s Stream) *feed { return &feed{Stream: s, poked: make(chan struct{}, 1)} }

func (f *feed) serve(w http.ResponseWriter, r *http.Request, to Reader) error {
	rd := &reader{Reader: to}
	if err := f.join(w, r, rd); err != nil || rd.outlet == nil {
		to.Left()
		return err
	}
	rd.hold(func() { f.leave(rd) })
	return nil
}

// join sends a reader its first view. It gives the reader no outlet if it is refused, or wants only the headers.
func (f *feed) join(w http.ResponseWriter, r *http.Request, rd *reader) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	event := buffers.Borrow()
	defer buffers.Return(event)
	var refused error
	changed, err := f.look(event, func(v live.View) bool {
		refused = rd.Allowed(v)
		return refused == nil
	})
	if err = cmp.Or(err, refused); err != nil {
		return err
	}
	h := w.Header()
	h.Set("Content-Type", "text/event-stream")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}
	rd.outlet = open(w, r)
	f.readers = append(f.readers, rd)
	f.show(event.Bytes(), rd)
	if !f.running {
		f.running = true
		go f.run(changed, keeperOf(r).log)
	}
	return nil
}

func (f *feed) leave(rd *reader) {
	defer rd.Left()
	f.mu.Lock()
	f.readers = slices.DeleteFunc(f.readers, func(other *reader) bool { return other == rd })
	if rd.over = true; len(f.readers) == 0 {
		f.poke()
	}
	f.mu.Unlock()
	_ = rd.SetWriteDeadline(time.Now().Add(farewell)) // not every writer has one
	rd.writing.Wait()
}

func (f *feed) poke() {
	select {
	case f.poked <- struct{}{}:
	default: // it will look again anyway
	}
}

func (f *feed) run(changed live.Changed, log *slog.Logger) {
	beats := time.NewTicker(HeartbeatEvery)
	defer beats.Stop()
	for more := true; more; {
		changed.Wait(f.poked, beats.C, f.beat)
		changed, more = f.update(log)
	}
}

func (f *feed) beat() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, rd := range f.readers {
		f.send([]byte(f.Heartbeat), rd)
	}
	return true
}

// update shows the view to each reader who can take it, and reports whether any readers are left.
func (f *feed) update(log *slog.Logger) (changed live.Changed, more bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	wanted := false
	for _, rd := range f.readers {
		rd.behind = rd.busy
		wanted = wanted || rd.ready()
	}
	if wanted {
		event := buffers.Borrow()
		defer buffers.Return(event)
		var err error
		if changed, err = f.look(event, f.dropRefused); err == nil {
			f.show(event.Bytes(), f.readers...)
		} else {
			f.fail(err, log)
		}
	}
	f.running = slices.ContainsFunc(f.readers, func(rd *reader) bool { return !rd.over })
	return changed, f.running
}

// fail ends every stream. A reader who asks again is told why.
func (f *feed) fail(err error, log *slog.Logger) {
	if errors.Is(err, panics.ErrPanic) {
		log.Error("a stream failed", "error", err)
	}
	for _, rd := range f.readers {
		rd.drop()
	}
}

// dropRefused reports whether anyone is left to show the view to.
func (f *feed) dropRefused(v live.View) (wanted bool) {
	for _, rd := range f.readers {
		if rd.Allowed(v) != nil {
			rd.drop()
		}
		wanted = wanted || rd.ready()
	}
	return wanted
}

// look writes the view as an event, if it is wanted.
func (f *feed) look(event *bytes.Buffer, wanted func(live.View) bool) (changed live.Changed, err error) {
	defer panics.Contain(&err)
	view := buffers.Borrow()
	defer buffers.Return(view)
	unread := f.Of.Read(func(v live.View) {
		if wanted(v) {
			changed, err = f.Look(v, view)
		}
	})
	writeEvent(event, f.Name, view.Bytes())
	return changed, cmp.Or(unread, err)
}

// show sends a view to those who do not have it already.
func (f *feed) show(event []byte, readers ...*reader) {
	hash := maphash.Bytes(hashSeed, event)
	for _, rd := range readers {
		if rd.ready() && rd.shown != hash {
			rd.shown = hash
			f.send(event, rd)
		}
	}
}

// send leaves what a reader cannot take at once to a goroutine of its own.
func (f *feed) send(event []byte, rd *reader) {
	if !rd.ready() {
		return
	}
	rest := rd.offer(event)
	if len(rest) == 0 {
		return
	}
	rd.busy = true
	_ = rd.SetWriteDeadline(time.Now().Add(longestWrite)) // not every writer has one
	rd.writing.Go(func() {
		err := rd.write(rest)
		f.mu.Lock()
		defer f.mu.Unlock()
		if rd.busy = false; err != nil || rd.over {
			rd.drop()
			return
		}
		_ = rd.SetWriteDeadline(time.Time{})
		if rd.behind {
			f.poke()
		}
	})
}

func (rd *reader) ready() bool { return !rd.busy && !rd.over }

func (rd *reader) drop() {
	rd.over = true
	rd.hangUp()
}
