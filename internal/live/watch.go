package live

import (
	"container/list"
	"math/rand/v2"
	"slices"
	"time"
)

// A watch waits for one view to go out of date. It has no goroutine, since a hall has
// thousands. Its methods need the lock of its signals, unless they take it.
type watch struct {
	Changed
	look   func() // nil once the watch is over
	rested time.Time
	timer  *time.Timer
	places []place
}

// A place is where a watch stands in an audience.
type place struct {
	in *list.List
	at *list.Element
}

// Then calls look once, on another goroutine, when it is time to look again. That may
// be at once, if the event has changed since the view. Stop does not wait for a look.
func (c Changed) Then(look func()) (stop func()) {
	s := c.signals
	if s == nil {
		return func() {}
	}
	w := &watch{Changed: c, look: look, places: make([]place, 0, 3)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.After > 0 {
		w.setTimer(c.After)
	}
	if c.background != 0 {
		w.rested = time.Now().Add(c.rest)
		*w.crowd()++
	}
	for t := range w.topics {
		if a := s.audience(t); a.latest > c.seen {
			w.hear(t)
		} else if w.look != nil {
			w.places = append(w.places, place{&a.watches, a.watches.PushBack(w)})
		}
	}
	return w.stop
}

// topics yields all that the watch follows.
func (w *watch) topics(yield func(topic) bool) {
	for i, t := range w.urgent {
		if (i == 0 || t != roomTopic) && !yield(t) {
			return
		}
	}
	if w.background != 0 {
		yield(topic(w.background))
	}
}

func (w *watch) crowd() *int { return &w.signals.crowds[w.background-Anything] }

func (w *watch) hear(t topic) {
	if w.look == nil || slices.Contains(w.urgent[:], t) {
		w.fire()
		return
	}
	w.setTimer(max(time.Until(w.rested), stagger(*w.crowd())))
}

// stagger spreads a crowd's looks over a millisecond each, so that they hold up nobody's roll.
func stagger(crowd int) time.Duration {
	return rand.N(min(time.Duration(crowd)*time.Millisecond, 2*time.Second)) //nolint:gosec // It is only a delay.
}

func (w *watch) setTimer(after time.Duration) {
	if w.timer != nil {
		w.timer.Reset(after)
		return
	}
	w.timer = time.AfterFunc(after, func() {
		w.signals.mu.Lock()
		defer w.signals.mu.Unlock()
		w.fire()
	})
}

func (w *watch) fire() {
	if w.look != nil {
		w.signals.looks.Go(w.look)
		w.end()
	}
}

func (w *watch) stop() {
	w.signals.mu.Lock()
	defer w.signals.mu.Unlock()
	if w.look != nil {
		w.end()
	}
}

func (w *watch) end() {
	w.look = nil
	for _, p := range w.places {
		p.in.Remove(p.at) // which does nothing if it has left
	}
	if w.background != 0 {
		*w.crowd()--
	}
	if w.timer != nil {
		w.timer.Stop()
	}
}
