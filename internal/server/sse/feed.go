package sse

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"io"
	"log/slog"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/buffers"
	"bunco/internal/server/limit"
	"bunco/internal/worker/panics"
)

var hashSeed = maphash.MakeSeed()

// A feed is a stream and its subscribers. While it has any, it renders each change
// once and sends it to them all. Between changes it has no goroutine.
type feed struct {
	Stream
	request *http.Request // of its only reader, or nil if it is shared

	// mu is held from rendering a view until it is sent, so that no older view follows a newer.
	mu          sync.Mutex
	subscribers []*subscriber
	onChange    func()
	unwatch     func()
	beat        *time.Timer
}

func newFeed(s Stream) *feed {
	f := &feed{Stream: s, unwatch: func() {}}
	f.beat = time.AfterFunc(HeartbeatEvery, f.heartbeat)
	f.beat.Stop()
	return f
}

func (f *feed) serve(w http.ResponseWriter, r *http.Request, to Reader) error {
	server := serverOf(r)
	ctx, cancel := context.WithCancel(server.running)
	sub := &subscriber{allowed: to.Allowed, cancel: cancel, unsent: &f.Answers.Unsent, from: limit.Address(r)}
	leave := func() {
		cancel()
		f.remove(sub)
		sub.stop()
		to.Left()
	}
	stop := context.AfterFunc(r.Context(), cancel) // the first view may have to wait
	first, err := f.add(ctx, sub, server.log)
	if stop(); err != nil {
		leave()
		return err
	}
	h := w.Header()
	h.Set("Content-Type", "text/event-stream")
	h.Set("Cache-Control", "no-store, no-transform") // a proxy that compresses would hold events back
	h.Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		leave()
		return nil
	}
	if conn := server.hijack(w, r); conn != nil {
		sub.start(conn, first)
		go conn.run(ctx, leave)
		return nil
	}
	sub.start(response{http.NewResponseController(w), w}, first)
	select {
	case <-ctx.Done():
	case <-r.Context().Done():
	}
	leave()
	return nil
}

// add returns a new subscriber's first view, unless it is refused.
func (f *feed) add(ctx context.Context, sub *subscriber, log *slog.Logger) (chunk, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := buffers.Borrow()
	defer buffers.Return(b)
	view, changed, err := f.render(ctx, b, sub.allowed)
	if err != nil {
		return nil, err
	}
	sub.shown = maphash.Bytes(hashSeed, view.chunk)
	f.subscribers = append(f.subscribers, sub)
	if len(f.subscribers) == 1 {
		f.onChange = func() { f.update(ctx, log) }
		f.watch(changed)
		f.beat.Reset(HeartbeatEvery)
	}
	return view.retain(), nil
}

func (f *feed) remove(sub *subscriber) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.subscribers = slices.DeleteFunc(f.subscribers, func(other *subscriber) bool { return other == sub })
	if len(f.subscribers) == 0 {
		f.unwatch()
		f.beat.Stop()
	}
}

// watch needs mu.
func (f *feed) watch(changed live.Changed) {
	f.unwatch()
	f.unwatch = changed.Then(f.onChange)
}

func (f *feed) heartbeat() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.subscribers) == 0 {
		return
	}
	b := buffers.Borrow()
	defer buffers.Return(b)
	m := newMessage(b, []byte(f.Heartbeat))
	for _, sub := range f.subscribers {
		sub.send(m, false)
	}
	f.beat.Reset(HeartbeatEvery)
}

// update sends the view to every subscriber, and waits for the next.
func (f *feed) update(ctx context.Context, log *slog.Logger) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.subscribers) == 0 {
		return
	}
	b := buffers.Borrow()
	defer buffers.Return(b)
	view, changed, err := f.render(ctx, b, f.dropRefused)
	if err != nil {
		f.fail(err, log)
		return
	}
	f.broadcast(view)
	f.watch(changed)
}

var errNoSubscribers = errors.New("no subscriber is left")

func (f *feed) dropRefused(v live.View) error {
	f.subscribers = slices.DeleteFunc(f.subscribers, func(sub *subscriber) bool {
		refused := sub.allowed(v) != nil
		if refused {
			sub.cancel()
		}
		return refused
	})
	if len(f.subscribers) == 0 {
		return errNoSubscribers
	}
	return nil
}

// fail ends every stream. A client that reconnects is told why.
func (f *feed) fail(err error, log *slog.Logger) {
	if errors.Is(err, panics.ErrPanic) {
		log.Error("a stream failed", "error", err)
	}
	for _, sub := range f.subscribers {
		sub.cancel()
	}
	f.subscribers = nil
}

// longestView is several times the longest page that a hall follows.
const longestView = 4 << 20

// render makes a message of the view in b, unless check refuses. A reader who has a
// feed to herself waits her turn for a long view, until ctx ends.
func (f *feed) render(ctx context.Context, b *bytes.Buffer, check func(live.View) error) (view *message, changed live.Changed, err error) {
	if f.request == nil {
		return f.renderTo(capped{b, math.MaxInt}, check)
	}
	err = f.Answers.Fit(ctx, f.request, longestView, func(most int) (err error) {
		b.Reset()
		view, changed, err = f.renderTo(capped{b, most}, check)
		return err
	})
	if errors.Is(err, limit.ErrLong) {
		err = refusal.TooLarge.Say("This page is too long to stream. The most is %d MB.", longestView>>20)
	}
	return view, changed, err
}

func (f *feed) renderTo(out capped, check func(live.View) error) (_ *message, changed live.Changed, err error) {
	defer panics.Contain(&err)
	var write func(io.Writer) error
	readErr := f.Of.Read(func(v live.View) {
		if err = check(v); err == nil {
			write, changed, err = f.Look(v)
		}
	})
	if err := cmp.Or(readErr, err); err != nil {
		return nil, changed, err
	}
	if err := write(out); err != nil {
		return nil, changed, err
	}
	event := buffers.Borrow()
	defer buffers.Return(event)
	writeEvent(event, f.Name, out.buffer.Bytes())
	return newMessage(out.buffer, event.Bytes()), changed, nil
}

// broadcast sends a view to the subscribers that do not have it already.
func (f *feed) broadcast(view *message) {
	hash := maphash.Bytes(hashSeed, view.chunk)
	for _, sub := range f.subscribers {
		if sub.shown != hash {
			sub.shown = hash
			sub.send(view, true)
		}
	}
}
