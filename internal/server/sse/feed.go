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

	"bunco/internal/live"
	"bunco/internal/server/buffers"
	"bunco/internal/worker/panics"
)

var hashSeed = maphash.MakeSeed()

// A feed is a stream and its readers. While it has any, one goroutine looks at
// each change and sends it to them all.
type feed struct {
	Stream
	emptied chan struct{}

	// mu is held from a look until it is sent, so that no older view follows a newer.
	mu      sync.Mutex
	readers []*reader
	running bool
}

func newFeed(s Stream) *feed { return &feed{Stream: s, emptied: make(chan struct{}, 1)} }

func (f *feed) serve(w http.ResponseWriter, r *http.Request, to Reader) error {
	rd, err := f.join(w, r, to)
	if rd == nil {
		to.Left()
		return err
	}
	rd.out.hold(func() {
		f.leave(rd)
		rd.finish()
		to.Left()
	})
	return nil
}

// join sends a new reader its first view. There is none if it is refused, or wants only the headers.
func (f *feed) join(w http.ResponseWriter, r *http.Request, to Reader) (*reader, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := buffers.Borrow()
	defer buffers.Return(b)
	view, changed, err := f.look(b, to.Allowed)
	if err != nil {
		return nil, err
	}
	h := w.Header()
	h.Set("Content-Type", "text/event-stream")
	h.Set("Cache-Control", "no-store, no-transform") // a proxy that compresses would hold events back
	h.Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil, nil //nolint:nilnil // The headers are the whole answer.
	}
	rd := &reader{out: open(w, r), allowed: to.Allowed}
	f.readers = append(f.readers, rd)
	show(view, rd)
	if !f.running {
		f.running = true
		go f.run(changed, keeperOf(r).log)
	}
	return rd, nil
}

func (f *feed) leave(rd *reader) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.readers = slices.DeleteFunc(f.readers, func(other *reader) bool { return other == rd })
	if len(f.readers) == 0 {
		select {
		case f.emptied <- struct{}{}:
		default: // it has been told already
		}
	}
}

func (f *feed) run(changed live.Changed, log *slog.Logger) {
	beats := time.NewTicker(HeartbeatEvery)
	defer beats.Stop()
	for more := true; more; {
		changed.Wait(f.emptied, beats.C, f.beat)
		changed, more = f.update(log)
	}
}

func (f *feed) beat() {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := buffers.Borrow()
	defer buffers.Return(b)
	beat := &parcel{message: frame(b, func() { b.WriteString(f.Heartbeat) })}
	for _, rd := range f.readers {
		rd.send(beat, false)
	}
}

// update shows the view to every reader, and reports whether any are left.
func (f *feed) update(log *slog.Logger) (changed live.Changed, more bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.readers) > 0 {
		b := buffers.Borrow()
		defer buffers.Return(b)
		var view message
		var err error
		if view, changed, err = f.look(b, f.dropRefused); err == nil {
			show(view, f.readers...)
		} else {
			f.fail(err, log)
		}
	}
	f.running = len(f.readers) > 0
	return changed, f.running
}

var errNobody = errors.New("no reader is left")

func (f *feed) dropRefused(v live.View) error {
	f.readers = slices.DeleteFunc(f.readers, func(rd *reader) bool {
		refused := rd.allowed(v) != nil
		if refused {
			rd.out.hangUp()
		}
		return refused
	})
	if len(f.readers) == 0 {
		return errNobody
	}
	return nil
}

// fail ends every stream. A reader who asks again is told why.
func (f *feed) fail(err error, log *slog.Logger) {
	if errors.Is(err, panics.ErrPanic) {
		log.Error("a stream failed", "error", err)
	}
	for _, rd := range f.readers {
		rd.out.hangUp()
	}
	f.readers = nil
}

// look makes an event of the view in b, unless check refuses.
func (f *feed) look(b *bytes.Buffer, check func(live.View) error) (_ message, changed live.Changed, err error) {
	defer panics.Contain(&err)
	var write func(*bytes.Buffer) error
	readErr := f.Of.Read(func(v live.View) {
		if err = check(v); err == nil {
			write, changed, err = f.Look(v)
		}
	})
	if err := cmp.Or(readErr, err); err != nil {
		return nil, changed, err
	}
	view := buffers.Borrow()
	defer buffers.Return(view)
	if err := write(view); err != nil {
		return nil, changed, err
	}
	return viewEvent(b, f.Name, view.Bytes()), changed, nil
}

// show sends a view to those who do not have it already.
func show(view message, readers ...*reader) {
	hash, p := maphash.Bytes(hashSeed, view), &parcel{message: view}
	for _, rd := range readers {
		if rd.shown != hash {
			rd.shown = hash
			rd.send(p, true)
		}
	}
}
